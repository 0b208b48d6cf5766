import { groupBy, repeats } from '../../../core/collections.ts';
import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import type { Passage } from '../../../syntax/passage.ts';
import { endOf } from '../../../syntax/passage.ts';
import { keyOf } from '../read/ids.ts';
import { hasShall } from '../read/keywords.ts';
import type { EarsModel } from '../read/model.ts';
import { isHeading, partsWithin } from '../read/outline.ts';
import { type EarsRequirement, hasUnreadCriteria, nameOf } from '../read/requirements.ts';
import { OBJECTIVE_LABEL } from '../read/vocabulary.ts';
import { requirementText, specWith, VALID_SPEC, withFile } from './examples.ts';
import { scopeOf } from './syntax.ts';

const ID_OR_NUMBER = /[A-Z]{1,8}[-_]?\d|[A-Z]{1,8}(?:-[A-Z]{1,12}){1,3}-?\d|\d/.source;
const ENGLISH_TITLE = new RegExp(
  String.raw`^\P{L}*(?:req(?:uirement)?\b|user story|N?FR |US |${ID_OR_NUMBER})`,
  'iu',
);

export function demanding({ requirements }: EarsModel): EarsRequirement[] {
  return requirements.filter((requirement) => !requirement.isExempt);
}

export const noRequirements: Rule<EarsModel> = {
  id: 'ears/no-requirements',
  level: { strict: 'error', kiro: 'warning' },
  summary: 'A spec that is more than a stub states its requirements under numbered headings.',
  reason: 'Requirements in another shape cannot be checked, cited by tasks or traced to tests.',
  examples: { bad: withFile('requirements.md', '## Timer\n\n- THE Oven SHALL beep\n'), good: VALID_SPEC },
  *check({ file, state, source, taskList, isStrict }) {
    if (state !== 'absent' && state !== 'unknown') return;
    // The error on the links names the same cause.
    if (state === 'absent' && taskList?.links.some(({ isCertain, from }) => isCertain && !from?.family))
      return;
    // Outside the strict profile, an author's own layout is no fault until tasks cite EARS criteria that cannot be found.
    const isWanted =
      isStrict || (taskList?.links.some(({ isCertain }) => isCertain) && (!source || hasShall(source.prose)));
    const found = source ? 'no requirement heading' : 'no requirements.md beside this file';
    yield {
      file,
      start: 0,
      message: `Found ${found}, so no criterion is checked.`,
      subject: state,
      fix: 'In requirements.md, put each under "### Requirement 1: <title>" and "#### Acceptance Criteria".',
      certainty: !isWanted ? 'not-checked' : hasShall(source?.prose ?? '') ? undefined : 'doubtful',
    };
  },
};

export const title: Rule<EarsModel> = {
  id: 'ears/title',
  level: { strict: 'error', kiro: 'off' },
  summary:
    'A requirement has a numbered heading. In the strict profile it has a title too, and is in English.',
  reason: 'Tasks and tests cite the number, and people look for the title.',
  examples: { bad: specWith({ heading: '### Requirement 1' }), good: VALID_SPEC },
  *check(model) {
    for (const [index, requirement] of demanding(model).entries()) {
      const { part, id } = requirement;
      const isInEnglish = ENGLISH_TITLE.test(part.title);
      if (id && (!model.isStrict || (requirement.title !== '' && isInEnglish && isHeading(part)))) continue;
      const ownTitle = part === requirement.criteriaLabel ? '' : requirement.title;
      yield {
        file: model.file,
        start: part.start,
        message: `Found ${quote(part.title)}; expected a heading with ${id ? '"Requirement", its number' : 'a number'} and a title.`,
        subject: part.title,
        cause: model.isStrict ? undefined : 'headings',
        fix: `### Requirement ${id?.number ?? index + 1}: ${ownTitle || '<title>'}`,
      };
    }
  },
};

/** Whether anything but its story stands in it, which may do the job of criteria. */
function saysMore({ part, objective }: EarsRequirement): boolean {
  const isStory = (entry: Passage): boolean =>
    !!objective && entry.start < endOf(objective) && objective.start < endOf(entry);
  // Under a label in an unknown language, what was taken for the story may be the criteria.
  const isGuessed = !!objective?.label && !OBJECTIVE_LABEL.test(objective.label.text);
  return isGuessed || partsWithin(part).some(({ entries }) => !entries.every(isStory));
}

/** Scenarios are often written in a code block. */
function hasCode({ part }: EarsRequirement, { file, source }: EarsModel): boolean {
  const end = source?.sections.find(({ start, depth }) => start > part.start && depth <= part.depth)?.start;
  return /^[ \t]*(?:```|~~~)/m.test(file.text.slice(part.start, end));
}

export const noCriteria: Rule<EarsModel> = {
  id: 'ears/no-criteria',
  level: 'error',
  summary:
    'A requirement has at least one acceptance criterion. In the kiro profile this is an error only where it has nothing but its story, and most others have criteria.',
  reason: 'Without criteria, whoever builds the requirement decides what done means.',
  examples: { bad: specWith({ criteria: '' }), good: VALID_SPEC },
  *check(model) {
    // User stories may have criteria in a file whose NFRs have none.
    for (const family of groupBy(demanding(model), ({ id }) => id?.family).values()) {
      const lacking = family.filter(({ criteria }) => criteria.length === 0);
      const isSure = model.isStrict || (family.length - lacking.length) * 2 > family.length - 1;
      const isTheirStyle = !isSure && lacking.length === family.length && family.length > 1;
      for (const requirement of isTheirStyle ? lacking.slice(0, 1) : lacking) {
        const others = isTheirStyle ? ', nor in the requirements like it' : '';
        const isUnread = hasUnreadCriteria(requirement);
        const hasMore = saysMore(requirement);
        const isOtherShape =
          isUnread ||
          isTheirStyle ||
          hasCode(requirement, model) ||
          (hasMore && !(isSure && requirement.criteriaLabel));
        // A bare heading may only keep the place of a requirement that was moved, and "See above" may be all that is meant.
        const isOnlyStory = !hasMore && (requirement.objective ?? requirement.criteriaLabel) !== undefined;
        const certainty = model.isStrict || (isSure && isOnlyStory) ? undefined : 'doubtful';
        const form = isUnread ? 'as a list item' : 'outside comments and code blocks';
        yield {
          file: model.file,
          start: requirement.part.start,
          message: `Found no acceptance criterion in ${nameOf(requirement)}${others}; expected at least one, ${form}.`,
          subject: scopeOf({ requirement }),
          fix: 'Under "#### Acceptance Criteria", add: 1. WHEN <event> THE <system> SHALL <response>',
          cause: isSure ? undefined : 'no criteria',
          certainty: isOtherShape && !model.isStrict ? 'not-checked' : certainty,
        };
      }
    }
  },
};

export const criteriaHeading: Rule<EarsModel> = {
  id: 'ears/criteria-heading',
  level: { strict: 'error', kiro: 'off' },
  summary: 'Criteria stand under the heading "Acceptance Criteria".',
  reason: 'The heading tells what is demanded from the notes around it.',
  examples: { bad: specWith({ label: '' }), good: VALID_SPEC },
  *check(model) {
    for (const requirement of demanding(model)) {
      const { criteriaLabel: label, criteria } = requirement;
      if (!criteria[0] || (label && isHeading(label) && /acceptance criteria/i.test(label.title))) continue;
      const found = label
        ? `the ${isHeading(label) ? 'heading' : 'label'} ${quote(label.title)}`
        : 'no heading';
      yield {
        file: model.file,
        start: (label ?? criteria[0]).start,
        message: `Found ${found} above the criteria of ${nameOf(requirement)}; expected the heading "Acceptance Criteria".`,
        subject: scopeOf({ requirement }),
        fix: '#### Acceptance Criteria',
      };
    }
  },
};

const twoRequirements = (second: number): string =>
  `${requirementText()}\n${requirementText({ heading: `### Requirement ${second}: Light`, criteria: '1. THE Oven SHALL light up' })}`;

/** A heading in a later chapter may revise or translate the first, and one whose criteria count on continues it. */
function bothDefine(
  first: EarsRequirement,
  repeat: EarsRequirement,
  all: readonly EarsRequirement[],
): boolean {
  const isOneSeries = first.part.parent === repeat.part.parent || all[all.indexOf(repeat) - 1] === first;
  const numbers = new Set(first.criteria.map(({ number }) => number));
  const clashes =
    repeat.criteria.some(({ number }) => numbers.has(number)) || !!(first.objective && repeat.objective);
  return isOneSeries && clashes && !first.isExempt && !repeat.isExempt;
}

export const repeatedId: Rule<EarsModel> = {
  id: 'ears/repeated-id',
  level: 'error',
  summary: 'No two requirements, and no two criteria of a requirement, have the same number.',
  reason: 'A task or test that cites the number could mean either.',
  examples: {
    bad: withFile('requirements.md', twoRequirements(1)),
    good: withFile('requirements.md', twoRequirements(2)),
  },
  *check({ file, requirements, isStrict }) {
    const highest = requirements.reduce(
      (most, { id }) => Math.max(most, Number.parseInt(id?.number ?? '0', 10)),
      0,
    );
    for (const { first, repeat } of repeats(requirements, ({ id }) => id && keyOf(id))) {
      // Plain section numbers may start again under another heading.
      const restarts = first.part.parent !== repeat.part.parent && /^\d/.test(repeat.part.title);
      yield {
        file,
        start: repeat.part.start,
        message: `Found ${nameOf(repeat)} again; line ${file.lineAt(first.part.start)} already has that number.`,
        subject: repeat.part.title,
        fix: `Give it an unused number, such as ${highest + 1}, and update the tasks that cite it.`,
        certainty:
          restarts || !(isStrict || bothDefine(first, repeat, requirements)) ? 'doubtful' : undefined,
        isMinor: restarts && !isStrict,
      };
    }
    for (const requirement of requirements) {
      for (const { first, repeat } of repeats(requirement.criteria, ({ written }) => written)) {
        // Markdown counts a list for itself, so "1." on every item is a style, and a second "2." shows as 3.
        const isListNumber = !repeat.written?.includes('.');
        if (isListNumber && repeat.written === '1') break;
        yield {
          file,
          start: repeat.start,
          message: `Found criterion ${repeat.written} again; line ${file.lineAt(first.start)} already has that number.`,
          subject: `${scopeOf({ requirement })}: ${repeat.written}`,
          fix: 'Number the criteria in order, and update the tasks that cite them.',
          certainty: isListNumber ? 'doubtful' : undefined,
        };
      }
    }
  },
};
