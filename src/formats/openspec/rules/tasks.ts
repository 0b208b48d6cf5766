import { repeats } from '../../../core/collections.ts';
import type { ExampleFiles, Rule } from '../../../core/rule.ts';
import type { Place } from '../../../core/text-file.ts';
import { planRules } from '../../../english/tasks/rules.ts';
import { checkboxesIn } from '../../../syntax/markdown/checkboxes.ts';
import { entriesOf } from '../../../syntax/markdown/entries.ts';
import type { Change } from '../read/change.ts';
import { TASK_ID } from '../read/exposed.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { CHANGE, VALID_CHANGE } from './examples.ts';
import { onChange } from './scope.ts';

interface NumberedTask extends Place {
  id: string;
  group: string;
}

const withTasks = (lines: string): ExampleFiles => ({
  [`${CHANGE}/tasks.md`]: `## 1. Buzzer\n${lines}\n`,
  ...VALID_CHANGE,
});
const VALID_TASKS = withTasks('- [ ] 1.1 Wire it\n- [ ] 1.2 Test it');

/** The tasks under `## 1. Title` headings. OpenSpec counts those in code and comments too. */
function numberedTasks({ isBuiltIn, taskLists }: Change): NumberedTask[] {
  return (isBuiltIn ? taskLists : []).flatMap(({ file }) => {
    const headings = [...file.text.matchAll(/^ {0,3}##(?:[ \t]+(\d+)\.)?(?![^ \t\n])/gm)];
    return headings.flatMap(({ index: start, 1: group }, index) => {
      if (group === undefined) return [];
      return checkboxesIn({ start, text: file.text.slice(start, headings[index + 1]?.index) }).flatMap(
        (box) => {
          const id = TASK_ID.exec(box.text)?.[0];
          return id === undefined ? [] : [{ file, start: box.start, end: box.start + id.length, id, group }];
        },
      );
    });
  });
}

const taskGroup: Rule<OpenSpecModel> = {
  id: 'openspec/task-group',
  level: 'warning',
  summary: "A task's number starts with the number of its group.",
  reason: 'An agent that is told to do task 2.1 looks for it in group 2.',
  examples: { bad: withTasks('- [ ] 2.1 Wire it'), good: VALID_TASKS },
  check: onChange((change) =>
    numberedTasks(change)
      .filter(({ id, group }) => Number.parseInt(id, 10) !== Number(group))
      .map(({ id, group, ...place }) => ({
        ...place,
        message: `Found task ${id} in group ${group}.`,
        subject: `${id} ${group}`,
        cause: group,
        fix: `Move it to its group, or give it a number that starts with "${group}.".`,
      })),
  ),
};

const duplicateTask: Rule<OpenSpecModel> = {
  id: 'openspec/duplicate-task',
  level: 'warning',
  summary: 'No task number repeats.',
  reason: 'A number that names two tasks gets the wrong one ticked.',
  examples: { bad: withTasks('- [ ] 1.1 Wire it\n- [ ] 1.1 Test it'), good: VALID_TASKS },
  check: onChange((change) =>
    Array.from(
      repeats(numberedTasks(change), (task) => task.id),
      ({ first, repeat: { file, start, end, id } }) => ({
        file,
        start,
        end,
        message: `Found task ${id} again; it is first on line ${file.lineAt(first.start)}.`,
        subject: id,
        cause: 'numbering',
        fix: 'Give it the next free number.',
      }),
    ),
  ),
};

const noCheckboxes: Rule<OpenSpecModel> = {
  id: 'openspec/no-checkboxes',
  level: 'warning',
  summary: 'A task list uses checkboxes.',
  reason: 'OpenSpec counts only checkboxes, so it would archive the change as having no open task.',
  examples: { bad: withTasks('- Wire it'), good: VALID_TASKS },
  check: onChange(function* ({ trackedTasks, taskLists }) {
    const hasBoxes = taskLists.some(({ file }) => checkboxesIn({ start: 0, text: file.text }).length > 0);
    if (trackedTasks === undefined || hasBoxes) return;
    for (const { file, prose } of taskLists) {
      const item = entriesOf({ start: 0, text: prose }).find(({ marker, text }) => marker && text !== '');
      if (!item?.marker) continue;
      const message = 'Found list items but no checkbox, so OpenSpec counts no task in this change.';
      yield { file, start: item.marker.start, message, subject: 'checkboxes', fix: '- [ ] 1.1 <task>' };
    }
  }),
};

export const taskRules: Rule<OpenSpecModel>[] = [
  taskGroup,
  duplicateTask,
  noCheckboxes,
  ...planRules<OpenSpecModel>({
    format: 'openspec',
    plans: ({ change }) => change?.plans ?? [],
    example: (tasks) => ({ [`${CHANGE}/tasks.md`]: tasks, ...VALID_CHANGE }),
  }),
];
