import { groupBy, repeats } from '../../../core/collections.ts';
import { nameOf } from '../../../core/paths.ts';
import type { Problem, Rule } from '../../../core/rule.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { clip, quote } from '../../../core/words.ts';
import { wordingKey } from '../../../english/wording-key.ts';
import { type Item, isSuccessCriterion } from '../read/items.ts';
import type { SpecKitModel } from '../read/model.ts';
import { findSection } from '../read/sections.ts';
import { formOf, isRecap, sectionOf } from '../read/tasks.ts';
import { templateGapsIn } from '../read/template-gaps.ts';
import { specOf, VALID_SPEC } from './examples.ts';
import { unknownStory } from './story-tags.ts';

interface Definition {
  id?: string;
  start: number;
  /** Where the heading above it starts. */
  section: number;
  /** How and where it is written. An id that comes again in another form may only be spoken of. */
  form: string;
  text: string;
}

/** Headings with no new id. They may go through the ids again, to say how each is tested or what is left. */
function recapSections(entries: readonly Definition[]): Set<number> {
  const byId = groupBy(entries, ({ id }) => id);
  const isFromAbove = ({ id, section }: Definition): boolean => byId.get(id)?.[0]?.section !== section;
  const sections = [...groupBy(entries, ({ section }) => section)];
  return new Set(sections.filter(([, own]) => own.every(isFromAbove)).map(([start]) => start));
}

function repeatedIds(file: TextFile | undefined, entries: readonly Definition[]): Problem[] {
  if (!file) return [];
  const recaps = recapSections(entries);
  const problems = Array.from(
    repeats(entries, (entry) => entry.id),
    ({ first, repeat }): Problem => {
      const { id = '', start, section } = repeat;
      // Under another heading, the same words list one thing twice.
      const isOwn =
        section === first.section ||
        (!recaps.has(section) && wordingKey(first.text) !== wordingKey(repeat.text));
      return {
        file,
        start,
        message: `Found ${clip(id)} again; it is first on line ${file.lineAt(first.start)}.`,
        subject: id,
        cause: id.replace(/\d.*/, ''),
        fix: 'Give it the next free number.',
        certainty: isOwn && first.form === repeat.form ? undefined : 'doubtful',
      };
    },
  );
  // Beside a sure repeat, the doubtful ones of its series have the same cause.
  const sure = new Set(problems.filter(({ certainty }) => !certainty).map(({ cause }) => cause));
  return problems.filter(({ certainty, cause }) => !certainty || !sure.has(cause));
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
        // Once there are tasks, a story that is left from the template has a rule of its own.
        .filter(
          ({ section: { start, title } }) =>
            !taskList || templateGapsIn({ start, text: title }, true).length === 0,
        )
        .map(({ id, section, hasPriority, scenarios }) => ({
          id,
          start: section.start,
          section: section.parent?.start ?? 0,
          form: `${section.depth} ${hasPriority} ${scenarios.length > 0}`,
          text: section.title,
        })),
    );
    // "FR-003 (revised)" has another form than "FR-003".
    const remarkOn = ({ idStart, start }: Item): string =>
      /[(（[].*/.exec(spec?.prose.slice(idStart, start) ?? '')?.[0] ?? '';
    yield* repeatedIds(
      spec?.file,
      items.map((item) => ({ ...item, start: item.idStart, form: remarkOn(item) })),
    );
    const numbered = tasks.filter(({ id }) => id !== undefined);
    if (!taskList || new Set(numbered.map(({ id }) => id)).size === numbered.length) return;
    yield* repeatedIds(
      taskList.file,
      numbered
        .filter((task) => !isRecap(taskList, task))
        .map((task) => ({
          ...task,
          section: sectionOf(taskList, task)?.start ?? 0,
          form: formOf(taskList, task),
          text: task.title,
        })),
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
    if (!spec || !sameNumber[0]) return;
    const other = nameOf(sameNumber[0]);
    // The second feature with a number has already said that it clashes.
    const isSaid = sameNumber.length > 1;
    yield {
      file: spec.file,
      start: 0,
      message: `Found the number ${/^\d+/.exec(other)?.[0]} on this feature and on ${quote(other)}.`,
      subject: other,
      fix: 'Give the newer folder, and its branch, the next free number.',
      isMinor: isSaid,
      warnsIfNew: isSaid,
    };
  },
};

export const idRules: Rule<SpecKitModel>[] = [duplicateId, duplicateNumber, noIds, unknownStory];
