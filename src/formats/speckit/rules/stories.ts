import type { Rule } from '../../../core/rule.ts';
import { clip, quote } from '../../../core/words.ts';
import { isFinished } from '../../../english/tasks/plan.ts';
import { type SpecKitModel, unlessTemplate } from '../read/model.ts';
import type { Story } from '../read/stories.ts';
import { FOLDER, SCENARIO, STORY_HEADING, specOf, VALID_SPEC } from './examples.ts';
import { unknownTags } from './story-tags.ts';

/** A story that was dropped or put off keeps its heading, so that the other numbers hold. */
function activeStories({ stories }: SpecKitModel): Story[] {
  const shelved = /~~|\b(?:deferred|removed|dropped|descoped|out of scope|future)\b/i;
  return stories.filter(({ section }) => !shelved.test(section.rawTitle));
}

const storyPriority: Rule<SpecKitModel> = {
  id: 'speckit/story-priority',
  level: 'warning',
  summary: 'Each user story has a priority, such as P1.',
  reason: 'Stories are built in order of priority, and the P1 story alone is the first release.',
  examples: { bad: specOf({ stories: `### User Story 1 - Set a timer\n${SCENARIO}` }), good: VALID_SPEC },
  *check(model) {
    const { spec, stories, followsTemplate } = model;
    const isRanked = stories.some(({ hasPriority }) => hasPriority);
    if (!spec || !(followsTemplate || isRanked)) return;
    for (const { id, section } of activeStories(model).filter(({ hasPriority }) => !hasPriority)) {
      const inWords = /\bpriority\W{1,6}\w/i.test(spec.prose.slice(section.start, section.end));
      yield {
        file: spec.file,
        start: section.start,
        message: `Found no priority such as P1 in ${quote(section.title)}.`,
        subject: id,
        cause: 'priorities',
        fix: `${'#'.repeat(section.depth)} ${clip(section.title.replace(/ ?\(priority\b.*/i, ''), 200)} (Priority: P1)`,
        // Several stories without any priority are the author's own layout.
        isMinor: inWords || (!isRanked && stories.length > 1),
        certainty: unlessTemplate(model),
      };
    }
  },
};

const EMPTY_LABEL = /acceptance scenarios[*:\s-]*$/i;

const INDEPENDENT_TEST = /^\W*independent test[*_:： ]+[^*_:：\s[]/im;

const storyScenarios: Rule<SpecKitModel> = {
  id: 'speckit/story-scenarios',
  level: 'error',
  summary:
    'Each user story has an acceptance scenario. It is an error only if "Acceptance Scenarios" has nothing below it.',
  reason: 'Without one, nobody can test the story on its own.',
  examples: { bad: specOf({ stories: `${STORY_HEADING}\nA cook sets a timer.` }), good: VALID_SPEC },
  *check(model) {
    const { spec, stories } = model;
    if (!spec) return;
    const lacking = activeStories(model).filter(({ scenarios }) => scenarios.length === 0);
    for (const { id, section } of lacking) {
      // A list, or whatever follows the template's label, may be a scenario in other words.
      const text = spec.prose.slice(section.body.start, section.end);
      const isEmptied = EMPTY_LABEL.test(spec.file.text.slice(section.body.start, section.end));
      const mayHaveOne = /acceptance scenarios|^\s*(?:[-*]|\d+\.) /im.test(text);
      const doubt = mayHaveOne || !model.followsTemplate ? 'not-checked' : 'doubtful';
      // Where no story has one, that is the author's own layout.
      const isOwnLayout = stories.length > 1 && lacking.length === stories.length;
      yield {
        file: spec.file,
        start: section.start,
        message: `Found no acceptance scenario under ${quote(section.title)}.`,
        subject: id,
        cause: 'scenarios',
        fix: '1. **Given** <state>, **When** <action>, **Then** <result>',
        certainty: isEmptied && model.followsTemplate ? undefined : doubt,
        isMinor: !isEmptied && (isOwnLayout || INDEPENDENT_TEST.test(text)),
      };
    }
  },
};

const finishedWith = (tags: string) => ({
  [`${FOLDER}/tasks.md`]: `- [x] T001 ${tags} Wire the buzzer\n`,
  ...specOf({ stories: `${STORY_HEADING}\n${SCENARIO}\n${STORY_HEADING.replace('1', '2')}\n${SCENARIO}` }),
});

const uncitedStory: Rule<SpecKitModel> = {
  id: 'speckit/uncited-story',
  level: 'warning',
  summary: 'Once every task is ticked, tasks.md names each story, if its tasks have story tags at all.',
  reason: 'The plan looks finished, though nothing in it says that the story was built.',
  examples: { bad: finishedWith('[US1]'), good: finishedWith('[US1] [US2]') },
  *check(model) {
    const { spec, plan, tasks } = model;
    if (!spec || !plan || !isFinished(plan) || tasks.every(({ tags }) => tags.length === 0)) return;
    // A tag that names no story has a rule of its own, and may be meant for this one.
    if (unknownTags(model).length > 0) return;
    const mentions = plan.document.prose.matchAll(/(?:\bUS-?|\bstor(?:y|ies) )\d+(?:[ ,&+/]+\d+)*/gi);
    const named = new Set([...mentions].flatMap(([text]) => text.match(/\d+/g) ?? []).map(Number));
    for (const { id, section } of activeStories(model)) {
      if (named.has(Number.parseInt(id.slice(2), 10))) continue;
      yield {
        file: spec.file,
        start: section.start,
        message: `Every task is ticked, but none is for ${id}.`,
        subject: id,
        cause: 'stories',
        fix: `Tag the task that built it with [${id}], or add one.`,
      };
    }
  },
};

export const storyRules: Rule<SpecKitModel>[] = [storyPriority, storyScenarios, uncitedStory];
