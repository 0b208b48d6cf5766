import type { Rule } from '../../../core/rule.ts';
import { clip } from '../../../core/words.ts';
import { endOf } from '../../../syntax/passage.ts';
import type { SpecKitModel } from '../read/model.ts';
import type { FeatureTask, StoryTag } from '../read/tasks.ts';
import { TASKS, tasksOf, VALID_SPEC } from './examples.ts';

/** The tags that name none of the stories that were read. */
export function unknownTags({ tasks, stories }: SpecKitModel): { task: FeatureTask; tag: StoryTag }[] {
  // Where no story could be read, other rules say why.
  if (stories.length === 0) return [];
  // US1a and US1.2 are parts of story 1, whichever file divides it.
  const known = new Set(stories.map(({ id }) => numberIn(id)));
  return tasks.flatMap((task) =>
    task.tags.filter(({ target }) => !known.has(numberIn(target))).map((tag) => ({ task, tag })),
  );
}

function numberIn(id: string): number {
  return Number.parseInt(id.slice(2), 10);
}

/** The numbers that spec.md may give to a story in a shape that was not read. */
function possibleNumbers({ spec, stories }: SpecKitModel): Set<number> {
  const named = Array.from(spec?.prose.matchAll(/\b(?:US|story)[ #-]{0,3}(\d+)/gi) ?? [], ([, number]) =>
    Number(number),
  );
  const peers = spec?.sections.filter(({ depth }) => depth === stories[0]?.section.depth) ?? [];
  const headed = peers.map(({ title }) => Number(/\d+/.exec(title)?.[0]));
  // Tasks may count the headings that have a priority, whatever their numbers.
  const ranked = peers.filter(({ title }) => /\bP\d\b/.test(title));
  const counted = ranked.length > stories.length ? ranked.map((_, index) => index + 1) : [];
  return new Set([...named, ...headed, ...counted]);
}

export const unknownStory: Rule<SpecKitModel> = {
  id: 'speckit/unknown-story',
  level: 'error',
  summary: "A task's story tag names a story of the spec.",
  reason: 'A task for a story that is gone, or was renumbered, builds something that nobody asked for.',
  examples: {
    bad: { ...tasksOf('T001 [US2] Wire the buzzer in src/buzzer.c'), ...VALID_SPEC },
    good: { ...TASKS, ...VALID_SPEC },
  },
  *check(model) {
    const { taskList, stories } = model;
    const unknown = unknownTags(model);
    if (!taskList || unknown.length === 0) return;
    const possible = possibleNumbers(model);
    const choices = clip([...new Set(stories.map(({ id }) => id))].join(', '));
    for (const { task, tag } of unknown) {
      // US0 is a common tag for work that belongs to no story.
      const isSure = numberIn(tag.target) > 0 && !possible.has(numberIn(tag.target));
      yield {
        file: taskList.file,
        start: tag.start,
        end: endOf(tag),
        message: `Found the tag ${tag.text}, but spec.md has no ${isSure ? 'such story' : 'story heading with that number'}.`,
        subject: `${task.id ?? task.title} ${tag.target}`,
        cause: tag.target,
        fix: `Use one of ${choices}, or add the story to spec.md.`,
        certainty: isSure ? undefined : 'not-checked',
      };
    }
  },
};
