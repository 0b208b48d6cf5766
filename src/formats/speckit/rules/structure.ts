import type { Rule } from '../../../core/rule.ts';
import { clip, nearest, quote } from '../../../core/words.ts';
import { isEnglish } from '../../../english/language.ts';
import type { SpecKitModel } from '../read/model.ts';
import { findSection, MANDATORY, type SectionName, wordsOf } from '../read/sections.ts';
import { SCENARIO, STORY_HEADING, specOf, TASKS, VALID_SPEC } from './examples.ts';

const noSpec: Rule<SpecKitModel> = {
  id: 'speckit/no-spec',
  level: 'error',
  summary: 'A feature with a plan or tasks has a spec.md.',
  reason: 'The plan and the tasks are derived from it, and cannot be checked against anything else.',
  examples: { bad: TASKS, good: { ...TASKS, ...VALID_SPEC } },
  check: ({ spec, documents }) =>
    (spec ? [] : documents.slice(0, 1)).map(({ file }) => ({
      file,
      start: 0,
      message: 'Found no spec.md beside this file.',
      subject: 'spec.md',
      fix: 'Restore spec.md, or delete the whole feature folder.',
    })),
};

const mandatorySection: Rule<SpecKitModel> = {
  id: 'speckit/mandatory-section',
  level: 'error',
  summary: 'A spec has User Scenarios & Testing, Requirements and Success Criteria, each with content.',
  reason: 'Spec Kit plans from the stories and requirements, and judges the result by the criteria.',
  examples: { bad: specOf({ criteria: '' }), good: VALID_SPEC },
  *check({ spec, stories, isTranslated, hasPrimaryStory }) {
    if (!spec) return;
    const { file, prose, sections } = spec;
    for (const name of Object.keys(MANDATORY) as SectionName[]) {
      const section = findSection(spec, name);
      if (section) {
        const hasText = /^(?!#).*[\p{L}\d]/mu.test(prose.slice(section.body.start, section.end));
        if (hasText || stories.some((story) => story.section.parent === section)) continue;
        yield {
          file,
          start: section.start,
          message: `Found nothing under "${name}".`,
          subject: name,
          fix: 'Fill in the section.',
        };
      } else if (isTranslated) {
        const message = `"${name}" is not checked, because the headings are not in English.`;
        yield { file, start: 0, message, subject: name, certainty: 'not-checked' };
      } else if (!(hasPrimaryStory && name === 'Success Criteria')) {
        const lookalike = sections.find((each) => nearest(name, [wordsOf(each).replace(/ \(.*/, '')], 0.2));
        const message = `Found no "${name}" section${lookalike ? `, but ${quote(lookalike.title)}` : ''}.`;
        yield { file, start: lookalike?.start ?? 0, message, subject: name, fix: `## ${name}` };
      }
    }
  },
};

const noStories: Rule<SpecKitModel> = {
  id: 'speckit/no-stories',
  level: 'error',
  summary: 'A spec has at least one numbered user story.',
  reason: 'Tasks are grouped and tagged by story.',
  examples: { bad: specOf({ stories: 'Cooks want timers.' }), good: VALID_SPEC },
  *check({ spec, stories, isTranslated, hasPrimaryStory }) {
    const section = spec && findSection(spec, 'User Scenarios & Testing');
    if (!spec || stories.length > 0 || hasPrimaryStory || !(section || isTranslated)) return;
    const place = { file: spec.file, start: section?.start ?? 0, subject: 'stories' };
    if (isTranslated || !isEnglish(section?.children.map((child) => child.title).join(' ') ?? '')) {
      yield {
        ...place,
        message: 'User stories are not checked, because the headings are not in English.',
        certainty: 'not-checked',
      };
      return;
    }
    // Stories in some other shape may well be there.
    const mayHaveStories = /\b(?:given|as (?:an?|the)|US-?\d+|story \d+)\b/i.test(
      spec.prose.slice(place.start, section?.end),
    );
    yield {
      ...place,
      message: 'Found no heading of the form "User Story 1 - Title".',
      fix: '### User Story 1 - <title> (Priority: P1)',
      certainty: mayHaveStories ? 'doubtful' : undefined,
    };
  },
};

const storyPriority: Rule<SpecKitModel> = {
  id: 'speckit/story-priority',
  level: 'error',
  summary: 'Each user story has a priority, such as P1.',
  reason: 'Stories are built in order of priority, and the P1 story alone is the first release.',
  examples: { bad: specOf({ stories: `### User Story 1 - Set a timer\n${SCENARIO}` }), good: VALID_SPEC },
  *check({ spec, stories }) {
    for (const { id, section, hasPriority } of stories) {
      if (!spec || hasPriority) continue;
      const inWords = /\bpriority\W{1,6}(?:critical|high|medium|low)\b/i.test(section.title);
      yield {
        file: spec.file,
        start: section.start,
        message: `Found no priority such as P1 in ${quote(section.title)}.`,
        subject: id,
        fix: `${'#'.repeat(section.depth)} ${clip(section.title.replace(/ ?\(priority\b.*/i, ''), 200)} (Priority: P1)`,
        certainty: inWords ? 'doubtful' : undefined,
      };
    }
  },
};

const storyScenarios: Rule<SpecKitModel> = {
  id: 'speckit/story-scenarios',
  level: 'error',
  summary: 'Each user story has an acceptance scenario.',
  reason: 'Without one, nobody can test the story on its own.',
  examples: { bad: specOf({ stories: `${STORY_HEADING}\nA cook sets a timer.` }), good: VALID_SPEC },
  *check({ spec, stories }) {
    for (const { id, section, scenarios } of stories) {
      if (!spec || scenarios.length > 0) continue;
      // A story that was dropped or put off keeps its heading, so that the other numbers hold.
      const isShelved = /~~|\b(?:deferred|removed|dropped|descoped|out of scope|future)\b/i.test(
        section.rawTitle,
      );
      yield {
        file: spec.file,
        start: section.start,
        message: `Found no acceptance scenario under ${quote(section.title)}.`,
        subject: id,
        fix: '1. **Given** <state>, **When** <action>, **Then** <result>',
        certainty: isShelved ? 'doubtful' : undefined,
      };
    }
  },
};

export const structureRules: Rule<SpecKitModel>[] = [
  noSpec,
  mandatorySection,
  noStories,
  storyPriority,
  storyScenarios,
];
