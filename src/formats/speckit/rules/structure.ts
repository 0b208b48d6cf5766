import { nameOf } from '../../../core/paths.ts';
import type { Rule } from '../../../core/rule.ts';
import { nearest, quote } from '../../../core/words.ts';
import { isEnglish } from '../../../english/language.ts';
import type { MarkdownDocument, Section } from '../../../syntax/markdown/document.ts';
import { isSuccessCriterion } from '../read/items.ts';
import { type SpecKitModel, unlessTemplate } from '../read/model.ts';
import { findSection, isTemplateChapter, MANDATORY, type SectionName, wordsOf } from '../read/sections.ts';
import { specOf, TASKS, VALID_SPEC } from './examples.ts';

const LONGEST_STUB = 600;

/** What authors call the mandatory sections instead. */
const OTHER_NAMES: Record<SectionName, RegExp> = {
  'User Scenarios & Testing': /scenarios|stories|use cases/i,
  Requirements: /requirements/i,
  'Success Criteria': /success|acceptance criteria|outcomes|definition of done/i,
};

/** Stories and ids show that a section is there, whatever its heading says. */
function hasContentOf(name: SectionName, { stories, items }: SpecKitModel): boolean {
  if (name === 'User Scenarios & Testing') return stories.length > 0;
  return items.some((item) => isSuccessCriterion(item) === (name === 'Success Criteria'));
}

function statesNothing({ spec, stories, items, hasPrimaryStory }: SpecKitModel): boolean {
  const hasSection = (Object.keys(MANDATORY) as SectionName[]).some(
    (name) => spec && findSection(spec, name),
  );
  return stories.length + items.length === 0 && !hasPrimaryStory && !hasSection;
}

const noSpec: Rule<SpecKitModel> = {
  id: 'speckit/no-spec',
  level: 'error',
  summary:
    'A feature with a plan or tasks has a spec.md. It is an error if they name that file or its stories.',
  reason: 'The plan and the tasks are derived from it, and cannot be checked against anything else.',
  examples: { bad: TASKS, good: { ...TASKS, ...VALID_SPEC } },
  *check({ path, spec, documents, hasTraits, tasks }) {
    if (spec || !documents[0]) return;
    // A small change may be planned without a spec, or from the spec of another feature.
    const namesSpec = ({ prose }: MarkdownDocument): boolean =>
      prose.includes(`${nameOf(path)}/spec.md`) || /(?<![\w/.-])(?:\.\/)?spec\.md/.test(prose);
    const isCited = documents.some(namesSpec) || tasks.some(({ tags }) => tags.length > 0);
    // A plan written by hand was never derived from one.
    const isDerived = hasTraits || tasks.some(({ id }) => id);
    yield {
      file: documents[0].file,
      start: 0,
      message: 'Found no spec.md beside this file.',
      subject: 'spec.md',
      fix: 'Restore spec.md, or delete the whole feature folder.',
      certainty: !isDerived ? 'not-checked' : isCited ? undefined : 'doubtful',
    };
  },
};

const mandatorySection: Rule<SpecKitModel> = {
  id: 'speckit/mandatory-section',
  level: 'error',
  summary:
    'A spec has User Scenarios & Testing, Requirements and Success Criteria, each with content. Only a spec that follows the template is held to this.',
  reason: 'Spec Kit plans from the stories and requirements, and judges the result by the criteria.',
  examples: { bad: specOf({ criteria: '' }), good: VALID_SPEC },
  *check(model) {
    const { spec, isTranslated, followsTemplate } = model;
    // A spec with nothing to check has a rule of its own.
    if (!spec || statesNothing(model)) return;
    const { file, prose, sections } = spec;
    const unchecked: SectionName[] = [];
    const lacking = (Object.keys(MANDATORY) as SectionName[]).filter((name) => !hasContentOf(name, model));
    for (const name of lacking) {
      const section = findSection(spec, name);
      if (section) {
        if (/^(?!#).*[\p{L}\d]/mu.test(prose.slice(section.body.start, section.end))) continue;
        const problem = { file, start: section.start, subject: name, fix: 'Fill in the section.' };
        yield { ...problem, message: `Found nothing under "${name}".`, certainty: unlessTemplate(model) };
      } else if (followsTemplate && !isTranslated) {
        const isMisspelled = (each: Section): boolean =>
          !!nearest(name, [wordsOf(each).replace(/ \(.*/, '')], 0.2);
        // Any chapter that the template does not have could do this section's job.
        const hasOwnChapter = sections.some((each) => each.depth === 2 && !isTemplateChapter(each));
        const lookalike = sections.find(
          (each) => isMisspelled(each) || (each.depth === 2 && OTHER_NAMES[name].test(each.title)),
        );
        yield {
          file,
          start: lookalike?.start ?? 0,
          message: `Found no "${name}" section${lookalike ? `, but ${quote(lookalike.title)}` : ''}.`,
          subject: name,
          fix: `## ${name}`,
          // With two of the three gone, or a name of their own, the author has chosen another layout.
          certainty:
            lacking.length > 1 || (lookalike && !isMisspelled(lookalike))
              ? 'not-checked'
              : lookalike || hasOwnChapter
                ? 'doubtful'
                : undefined,
        };
      } else if (!(model.hasPrimaryStory && name === 'Success Criteria')) unchecked.push(name);
    }
    if (unchecked.length === 0) return;
    const why = isTranslated
      ? 'the headings are not in English'
      : "the spec does not follow Spec Kit's template";
    const message = `Did not look for ${unchecked.map(quote).join(' and ')}, because ${why}.`;
    yield { file, start: 0, message, subject: 'sections', certainty: 'not-checked' };
  },
};

const noStories: Rule<SpecKitModel> = {
  id: 'speckit/no-stories',
  level: 'warning',
  summary: 'A spec has at least one numbered user story.',
  reason: 'Tasks are grouped and tagged by story.',
  examples: { bad: specOf({ stories: 'Cooks want timers.' }), good: VALID_SPEC },
  *check(model) {
    const { spec, stories, tasks, taskList, isTranslated, hasPrimaryStory, followsTemplate } = model;
    if (!spec || stories.length > 0 || hasPrimaryStory) return;
    const section = findSection(spec, 'User Scenarios & Testing');
    const place = { file: spec.file, start: section?.start ?? 0, subject: 'stories' };
    const fix = '### User Story 1 - <title> (Priority: P1)';
    if (statesNothing(model)) {
      // An author's own layout is no fault. A stub is. One that may have lost its stories is told so once.
      const isStub =
        spec.prose.length < LONGEST_STUB && (model.hasTraits || isTranslated || taskList !== undefined);
      const isInUse =
        (isTranslated && taskList !== undefined && !/^\s*(?:[-*]|\d+\.) /m.test(spec.prose)) ||
        tasks.some(({ tags }) => tags.length > 0);
      const message =
        'Found no user story and no requirement id, so nothing in this spec can be checked or cited.';
      yield {
        ...place,
        message,
        fix,
        certainty: isStub ? 'doubtful' : 'not-checked',
        warnsIfNew: isInUse && !isStub,
      };
      return;
    }
    if (!section && !isTranslated) return;
    const isForeign =
      isTranslated || !isEnglish(section?.children.map((child) => child.title).join(' ') ?? '');
    if (isForeign || !(followsTemplate || tasks.some(({ tags }) => tags.length > 0))) {
      const why = isForeign ? 'the headings are not in English' : 'they have no numbered headings';
      yield { ...place, message: `User stories are not checked, because ${why}.`, certainty: 'not-checked' };
      return;
    }
    // Stories in some other shape may well be there.
    const text = spec.prose.slice(place.start, section?.end);
    const mayHaveStories = /\b(?:given|as (?:an?|the)|US-?\d+|story \d+)\b|^(?:###|[-*] |\d\. )/im.test(text);
    const message = 'Found no heading of the form "User Story 1 - Title".';
    yield { ...place, message, fix, certainty: mayHaveStories ? 'not-checked' : unlessTemplate(model) };
  },
};

export const structureRules: Rule<SpecKitModel>[] = [noSpec, mandatorySection, noStories];
