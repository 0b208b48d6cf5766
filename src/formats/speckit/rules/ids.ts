import { groupBy, repeats } from '../../../core/collections.ts';
import { nameOf } from '../../../core/paths.ts';
import type { Problem, Rule } from '../../../core/rule.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { clip, quote } from '../../../core/words.ts';
import { endOf } from '../../../syntax/passage.ts';
import { type Item, isSuccessCriterion } from '../read/items.ts';
import type { SpecKitModel } from '../read/model.ts';
import { findSection } from '../read/sections.ts';
import { isRecap, placeOf } from '../read/tasks.ts';
import { specOf, TASKS, tasksOf, VALID_SPEC } from './examples.ts';

interface Definition {
  id?: string;
  start: number;
  /** Where it stands. An id that comes again in another kind of place may only be spoken of there. */
  place?: unknown;
}

function* repeatedIds(file: TextFile | undefined, entries: readonly Definition[]): Iterable<Problem> {
  if (!file) return;
  for (const { first, repeat } of repeats(entries, (entry) => entry.id)) {
    const { id = '', start } = repeat;
    const message = `Found ${clip(id)} again; it is first on line ${file.lineAt(first.start)}.`;
    yield {
      file,
      start,
      message,
      subject: id,
      cause: id.replace(/\d.*/, ''),
      fix: 'Give it the next free number.',
      certainty: first.place === repeat.place ? undefined : 'doubtful',
    };
  }
}

/** Headings with several ids and no new one. They may go through the requirements again, to say how each is tested. */
function recapSections(items: readonly Item[]): Set<number> {
  const byId = groupBy(items, ({ id }) => id);
  const isFromAbove = ({ id, section }: Item): boolean => byId.get(id)?.[0]?.section !== section;
  const sections = [...groupBy(items, ({ section }) => section)];
  return new Set(
    sections.filter(([, own]) => own.length > 1 && own.every(isFromAbove)).map(([start]) => start),
  );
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
      stories
        .filter(({ section }) => !section.title.startsWith('~~'))
        .map(({ id, section }) => ({ id, start: section.start, place: section.depth })),
    );
    const recaps = recapSections(items);
    yield* repeatedIds(
      spec?.file,
      items.map(({ id, idStart, section }) => ({ id, start: idStart, place: recaps.has(section) })),
    );
    if (!taskList) return;
    const byId = groupBy(tasks, ({ id }) => id);
    const repeated = tasks.filter(({ id }) => id !== undefined && byId.get(id)?.[1]);
    yield* repeatedIds(
      taskList.file,
      repeated
        .filter((task) => !isRecap(taskList, task))
        .map((task) => ({ ...task, place: placeOf(taskList, task) })),
    );
  },
};

const noIds: Rule<SpecKitModel> = {
  id: 'speckit/no-ids',
  level: 'warning',
  summary: 'Requirements have FR ids.',
  reason: 'Tasks and tests can cite only what has an id.',
  examples: { bad: specOf({ requirements: '- The oven MUST beep when a timer ends' }), good: VALID_SPEC },
  *check({ spec, items, followsTemplate }) {
    if (!spec || !followsTemplate) return;
    const section = findSection(spec, 'Requirements');
    if (!section || !items.every(isSuccessCriterion)) return;
    const text = spec.prose.slice(section.body.start, section.end);
    // An empty section has a rule of its own, and ids of the project's own making can be cited as well.
    if (text.trim() === '' || /\b[A-Z]{1,8}[-_]?\d+\W{0,3}[:：]/.test(text)) return;
    const message = 'Found no FR id under "Requirements".';
    yield {
      file: spec.file,
      start: section.start,
      message,
      subject: 'Requirements',
      fix: '- **FR-001**: <text>',
    };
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
          cause: tag.target,
          fix: `Use one of ${choices}, or add the story to spec.md.`,
        };
      }
    }
  },
};

const besideTimers = (folder: string) => ({
  [`specs/${folder}/spec.md`]: Object.values(VALID_SPEC).join(''),
  ...VALID_SPEC,
});

const duplicateNumber: Rule<SpecKitModel> = {
  id: 'speckit/duplicate-number',
  level: 'warning',
  summary: 'No two feature folders have the same number.',
  reason: "Spec Kit's scripts find a branch's feature by its number, and stop when two have it.",
  examples: { bad: besideTimers('001-toast'), good: besideTimers('002-toast') },
  *check({ spec, sameNumber }) {
    if (!spec || sameNumber === undefined) return;
    const other = nameOf(sameNumber);
    yield {
      file: spec.file,
      start: 0,
      message: `Found the number ${/^\d+/.exec(other)?.[0]} on this feature and on ${quote(other)}.`,
      subject: other,
      fix: 'Give the newer folder, and its branch, the next free number.',
    };
  },
};

export const idRules: Rule<SpecKitModel>[] = [duplicateId, duplicateNumber, noIds, unknownStory];
