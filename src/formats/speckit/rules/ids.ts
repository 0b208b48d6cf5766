import { repeats } from '../../../core/collections.ts';
import type { Problem, Rule } from '../../../core/rule.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { clip } from '../../../core/words.ts';
import { endOf } from '../../../syntax/passage.ts';
import type { SpecKitModel } from '../read/model.ts';
import { findSection } from '../read/sections.ts';
import { specOf, TASKS, tasksOf, VALID_SPEC } from './examples.ts';

function* repeatedIds(
  file: TextFile | undefined,
  entries: readonly { id?: string; start: number }[],
): Iterable<Problem> {
  if (!file) return;
  for (const { first, repeat } of repeats(entries, (entry) => entry.id)) {
    const { id = '', start } = repeat;
    const message = `Found ${clip(id)} again; it is first on line ${file.lineAt(first.start)}.`;
    yield { file, start, message, subject: id, fix: 'Give it the next free number.' };
  }
}

const duplicateId: Rule<SpecKitModel> = {
  id: 'speckit/duplicate-id',
  level: 'error',
  summary: 'No story number, FR or SC id, or task id is defined twice.',
  reason: 'A task or test that cites the id could mean either.',
  examples: {
    bad: specOf({ requirements: '- **FR-001**: The oven MUST beep\n- **FR-001**: The oven MUST turn off' }),
    good: VALID_SPEC,
  },
  *check({ spec, taskList, stories, items, tasks }) {
    yield* repeatedIds(
      spec?.file,
      stories.map(({ id, section }) => ({ id, start: section.start })),
    );
    yield* repeatedIds(
      spec?.file,
      items.map(({ id, idStart }) => ({ id, start: idStart })),
    );
    yield* repeatedIds(taskList?.file, tasks);
  },
};

const noIds: Rule<SpecKitModel> = {
  id: 'speckit/no-ids',
  level: 'warning',
  summary: 'Requirements have FR ids, and success criteria have SC ids.',
  reason: 'Tasks and tests can cite only what has an id.',
  examples: { bad: specOf({ requirements: '- The oven MUST beep when a timer ends' }), good: VALID_SPEC },
  *check({ spec, items }) {
    for (const [name, prefix] of [
      ['Requirements', 'FR'],
      ['Success Criteria', 'SC'],
    ] as const) {
      const section = spec && findSection(spec, name);
      if (!section || items.some(({ id }) => id.startsWith(prefix))) continue;
      const message = `Found no ${prefix} id under "${name}".`;
      yield {
        file: spec.file,
        start: section.start,
        message,
        subject: name,
        fix: `- **${prefix}-001**: <text>`,
      };
    }
  },
};

const unknownStory: Rule<SpecKitModel> = {
  id: 'speckit/unknown-story',
  level: 'error',
  summary: "A task's story tag names a story of the spec.",
  reason: 'A task for a story that is gone, or was renumbered, builds something that nobody asked for.',
  examples: {
    bad: { ...tasksOf('T001 [US2] Wire the buzzer in src/buzzer.c'), ...VALID_SPEC },
    good: { ...TASKS, ...VALID_SPEC },
  },
  *check({ taskList, tasks, stories }) {
    // Where no story could be read, other rules say why.
    if (!taskList || stories.length === 0) return;
    const known = new Set(stories.map((story) => story.id));
    const choices = clip([...known].join(', '));
    for (const task of tasks) {
      // US1a and US1.2 are parts of story 1.
      const isKnown = (id: string): boolean => known.has(id) || known.has(/^US\d+/.exec(id)?.[0] ?? id);
      for (const tag of task.tags.filter(({ target }) => !isKnown(target))) {
        yield {
          file: taskList.file,
          start: tag.start,
          end: endOf(tag),
          message: `Found the tag ${tag.text}, but spec.md has no such story.`,
          subject: `${task.id ?? task.title} ${tag.target}`,
          fix: `Use one of ${choices}, or add the story to spec.md.`,
        };
      }
    }
  },
};

export const idRules: Rule<SpecKitModel>[] = [duplicateId, noIds, unknownStory];
