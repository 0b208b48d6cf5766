import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { PROMPT } from '../../../english/placeholders/words.ts';
import type { MainSpec } from '../read/main-spec.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { contentOf, hasSpaceAfterMarks, whyUnseen } from '../read/outline.ts';
import { requirementHeadings } from '../read/requirements.ts';
import { PURPOSE, requirement, specFile, specOf, VALID_SPEC } from './examples.ts';
import { onSpec } from './scope.ts';

const SHORTEST_PURPOSE = 50;
const STATE_THE_PURPOSE = 'Say in a sentence or two what the capability is for.';

const noPurpose: Rule<OpenSpecModel> = {
  id: 'openspec/no-purpose',
  level: 'error',
  summary: 'A main spec has a Purpose section with text in it.',
  reason: 'OpenSpec cannot list or show a spec without one.',
  examples: { bad: specFile(`## Requirements\n${requirement()}`), good: VALID_SPEC },
  check: onSpec(function* (spec) {
    const { file, purpose } = spec;
    if (purpose && contentOf(purpose) !== '') return;
    const message = purpose
      ? 'Found an empty Purpose section.'
      : `Found no "## Purpose" section.${whyUnseen(spec, /^purpose:?$/i)}`;
    const fix = purpose ? STATE_THE_PURPOSE : '## Purpose';
    yield { file, start: purpose?.start ?? 0, message, subject: 'Purpose', fix };
  }),
};

/** "Todo" also opens Spanish sentences and names lists, so it counts only in capitals or before punctuation. */
function placeholderOffset({ text, purpose }: MainSpec): number | undefined {
  if (!purpose) return undefined;
  const prose = text.slice(purpose.end, purpose.sectionEnd);
  const opening = prose.trimStart();
  const isMarked =
    /^(?:TBD|TODO)(?![\p{L}\p{N}\p{M}_])/u.test(opening) ||
    /^(?:TBD|TODO)[ \t]*(?:$|[\n:–—.,;()[\]{}-])/i.test(opening);
  if (isMarked) return purpose.sectionEnd - opening.length;
  const generated = prose.indexOf('TBD - created by archiving change ');
  const isWhole = generated >= 0 && prose.includes('. Update Purpose after archive.', generated);
  return isWhole ? purpose.end + generated : undefined;
}

/** Whether a sentence of the author's own follows the marker. A stand-in is short, gives an order, or speaks of itself. */
function statesPurpose(marked: string): boolean {
  const rest = marked.replace(/^\w+[\s:–—.,;(-]*/, '').trim();
  const isStandIn =
    /\b(?:purpose|archiv\w+|sync\w+ (?:from )?change|to be|later)\b/i.test(rest) || PROMPT.test(rest);
  return rest.length >= SHORTEST_PURPOSE && !isStandIn;
}

const purposePlaceholder: Rule<OpenSpecModel> = {
  id: 'openspec/purpose-placeholder',
  level: 'warning',
  summary: 'A Purpose is no TBD or TODO. Before a real sentence, the marker gets a note.',
  reason: 'Archiving writes a stand-in for a new capability, and no later change replaces it.',
  examples: { bad: specOf(requirement(), 'TBD'), good: VALID_SPEC },
  check: onSpec(function* (spec) {
    const start = placeholderOffset(spec);
    if (start === undefined) return;
    const isStated = statesPurpose(spec.text.slice(start, spec.purpose?.sectionEnd));
    yield {
      file: spec.file,
      start,
      message: isStated
        ? 'Found a Purpose that is still marked as unfinished.'
        : 'Found a placeholder where the Purpose should be.',
      subject: 'Purpose',
      fix: isStated ? 'Delete the marker, if the rest is right.' : STATE_THE_PURPOSE,
      isMinor: isStated,
      warnsIfNew: isStated,
    };
  }),
};

const shortPurpose: Rule<OpenSpecModel> = {
  id: 'openspec/short-purpose',
  level: 'info',
  warnsIfStrict: true,
  summary: `A Purpose has at least ${SHORTEST_PURPOSE} characters. Under --strict this is a warning.`,
  reason: "A few words only repeat the capability's name.",
  examples: { bad: specOf(requirement(), 'Timers.'), good: VALID_SPEC },
  check: onSpec(function* (spec) {
    const { file, purpose } = spec;
    const { length } = purpose ? contentOf(purpose) : '';
    if (length === 0 || length >= SHORTEST_PURPOSE || placeholderOffset(spec) !== undefined) return;
    const message = `Found a Purpose of ${length} characters; expected at least ${SHORTEST_PURPOSE}.`;
    yield { file, start: purpose?.start ?? 0, message, subject: 'Purpose', fix: STATE_THE_PURPOSE };
  }),
};

function deltaHeadings({ headings }: MainSpec): MainSpec['headings'] {
  return headings.filter(
    ({ depth, title }) => depth === 2 && /^(?:ADDED|MODIFIED|REMOVED|RENAMED)\s+Requirements$/i.test(title),
  );
}

const noRequirements: Rule<OpenSpecModel> = {
  id: 'openspec/no-requirements',
  level: 'error',
  summary: 'A main spec has a Requirements section with at least one requirement.',
  reason: 'A spec without requirements demands nothing.',
  examples: { bad: specFile(`## Purpose\n${PURPOSE}\n`), good: VALID_SPEC },
  check: onSpec(function* (spec) {
    const { file, requirementsHeading: heading } = spec;
    if (!heading) {
      // A delta heading in its place is a fault with a rule of its own.
      if (deltaHeadings(spec).length > 0) return;
      const message = `Found no "## Requirements" section.${whyUnseen(spec, /^requirements:?$/i)}`;
      yield { file, start: 0, message, subject: 'section', fix: '## Requirements' };
    } else if (heading.children.length === 0) {
      const message = `Found no requirement under Requirements.${whyUnseen(spec, /^requirement:/i)}`;
      yield { file, start: heading.start, message, subject: 'empty', fix: '### Requirement: <name>' };
    }
  }),
};

const deltaInSpec: Rule<OpenSpecModel> = {
  id: 'openspec/delta-in-spec',
  level: 'error',
  summary: 'A main spec has no ADDED, MODIFIED, REMOVED or RENAMED section.',
  reason: 'Such a heading ends the Requirements section, which hides every requirement below it.',
  examples: {
    bad: specOf(`${requirement()}\n## ADDED Requirements\n${requirement('Snooze')}`),
    good: VALID_SPEC,
  },
  check: onSpec((spec) =>
    deltaHeadings(spec).map(({ start, title }) => ({
      file: spec.file,
      start,
      message: `Found ${quote(`## ${title}`)} in a main spec; it belongs in a change.`,
      subject: title,
      cause: 'delta',
      fix: 'Keep the requirements that hold today under one "## Requirements" heading.',
    })),
  ),
};

const outsideRequirements: Rule<OpenSpecModel> = {
  id: 'openspec/outside-requirements',
  level: 'error',
  summary: 'Each requirement of a main spec stands under "## Requirements".',
  reason: 'OpenSpec sees no requirement elsewhere, and refuses to archive into such a spec.',
  examples: { bad: specOf(`${requirement()}\n## Later\n${requirement('Snooze')}`), good: VALID_SPEC },
  check: onSpec((spec) => {
    const { file, headings, requirementsPart: part } = spec;
    const deltas = deltaHeadings(spec);
    // A missing section has a rule of its own.
    if (!spec.requirementsHeading && deltas.length === 0) return [];
    return requirementHeadings(headings.filter(hasSpaceAfterMarks))
      .filter(({ start }) => !part || start < part.heading.start || start >= part.end)
      .filter(({ start }) => !deltas.some((delta) => delta.start < start && start < delta.sectionEnd))
      .map(({ start, name }) => ({
        file,
        start,
        message: `Found the requirement ${quote(name)} outside the "## Requirements" section.`,
        subject: name,
        cause: 'outside',
        fix: 'Move it under "## Requirements", before the next "##" heading.',
      }));
  }),
};

export const mainSpecRules: Rule<OpenSpecModel>[] = [
  noPurpose,
  purposePlaceholder,
  shortPurpose,
  noRequirements,
  deltaInSpec,
  outsideRequirements,
];
