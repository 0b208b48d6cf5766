import { groupBy } from '../../core/collections.ts';
import type { ExampleFiles, Problem, Rule } from '../../core/rule.ts';
import { isTestPath } from '../../core/test-paths.ts';
import { plural, quote } from '../../core/words.ts';
import { plainText } from '../../syntax/markdown/inline.ts';
import type { TaskNode } from '../../syntax/markdown/task-tree.ts';
import { endOf } from '../../syntax/passage.ts';
import { unknownDependencies } from './dependencies.ts';
import { isWaived, mayBeWaived, type Plan } from './plan.ts';

interface Options<Model> {
  format: string;
  plans(model: Model): readonly Plan[];
  /** A valid spec with this text as its tasks.md, which is the first file. */
  example(tasks: string): ExampleFiles;
}

/** When this many of a plan's files are gone, the code has as often been reorganised as never written. */
const FEWEST_REORGANISED = 3;
/** With this many files there for each that is missing, the plan was carried out, and that work most often went into another file. */
const FOUND_FOR_EACH_MISSING = 4;

function mayHaveMoved({ missingFiles, filesFound }: Plan): boolean {
  if (missingFiles.length >= FEWEST_REORGANISED) return true;
  // Nothing breaks without a test, so one that is missing has most often been skipped.
  return (
    filesFound >= missingFiles.length * FOUND_FOR_EACH_MISSING &&
    !missingFiles.some(({ text }) => isTestPath(text))
  );
}

const titleOf = ({ line }: TaskNode): string => plainText(line.text);
const nameOf = (task: TaskNode): string => (task.id ? `task ${task.id}` : `the task ${quote(titleOf(task))}`);

/** A task 1.5 that is level with task 1, and follows no 1.1, is a main task put in between 1 and 2. */
function isPutBetween({ start, parent }: TaskNode, firstId: string, text: string): boolean {
  const indentAt = (offset: number): number => offset - text.lastIndexOf('\n', offset);
  return parent !== undefined && indentAt(start) <= indentAt(parent.start) && !/\.[01]$/.test(firstId);
}

/** A second 8.2 that stands among the subtasks of task 10 is one of those, with the wrong number. */
function isMisnumbered(task: TaskNode, siblings: readonly TaskNode[], tasks: readonly TaskNode[]): boolean {
  const first = task.id === undefined ? task : (siblings.find(({ id }) => id === task.id) ?? task);
  return (
    first !== task && tasks.some(({ parent, start }) => !parent && first.start < start && start < task.start)
  );
}

function* openSubtasks({ document: { file }, tasks }: Plan): Iterable<Problem> {
  const byParent = groupBy(tasks, ({ parent }) => parent);
  // A copy of a ticked task is a repeated task, which has a rule of its own.
  const ticked = new Set(
    tasks.filter(({ id, state }) => id && state === 'done').map(({ line }) => line.text),
  );
  const open = tasks.filter(
    (task) =>
      task.state === 'open' &&
      task.parent?.state === 'done' &&
      !isWaived(task) &&
      !isPutBetween(task, byParent.get(task.parent)?.[0]?.id ?? '', file.text) &&
      !isMisnumbered(task, byParent.get(task.parent) ?? [], tasks) &&
      !ticked.has(task.line.text),
  );
  for (const [parent, subtasks] of groupBy(open, (task) => task.parent)) {
    const { 0: first, length } = subtasks;
    if (!parent || !first) continue;
    const others = length > 1 ? `, with ${plural(length - 1, 'other')}` : '';
    yield {
      file,
      start: parent.start,
      message: `Found ${nameOf(parent)} ticked, while ${nameOf(first)} on line ${file.lineAt(first.start)} is open${others}.`,
      subject: titleOf(parent),
      cause: 'open subtasks',
      isMinor: subtasks.every(mayBeWaived),
      fix: 'Finish the subtask, mark it as optional, or untick this task.',
    };
  }
}

/** The rules on a tasks.md that claims more than was done. */
export function planRules<Model>({ format, plans, example }: Options<Model>): Rule<Model>[] {
  const onEachPlan =
    (check: (plan: Plan) => Iterable<Problem>): Rule<Model>['check'] =>
    (model) =>
      plans(model).flatMap((plan) => [...check(plan)]);
  const withSubtask = (box: string): ExampleFiles => example(`- [x] 1. Buzzer\n  - [${box}] 1.1 Wire it\n`);
  const creation = example('- [x] 1. Create the driver in `src/buzzer.c`\n');
  const waitingFor = (id: number): ExampleFiles =>
    example(`- [ ] 1. Wire the buzzer\n- [ ] 2. Test it (depends on task ${id})\n`);
  return [
    {
      id: `${format}/open-subtask`,
      level: 'warning',
      summary: 'A ticked task has no open subtask, other than optional ones.',
      reason: 'An agent passes over a ticked task, so what is open below it is never done.',
      examples: { bad: withSubtask(' '), good: withSubtask('x') },
      check: onEachPlan(openSubtasks),
    },
    {
      id: `${format}/missing-file`,
      level: 'warning',
      summary: 'A source file that a ticked task creates exists, at its path or under its name elsewhere.',
      reason: 'An agent can tick a task without doing it, and the missing file shows that.',
      examples: { bad: creation, good: { ...creation, 'src/buzzer.c': 'void buzz(void) {}\n' } },
      check: onEachPlan((plan) =>
        plan.missingFiles.map((path) => ({
          file: plan.document.file,
          start: path.start,
          end: endOf(path),
          message: `Found ${nameOf(path.task)} ticked, but ${quote(path.text)} does not exist, there or elsewhere.${plan.isPast ? ' It was never written, or other work has removed it.' : ''}`,
          certainty: plan.isPast ? 'not-checked' : undefined,
          isMinor: !plan.isPast && mayHaveMoved(plan),
          warnsIfNew: plan.isPast || mayHaveMoved(plan),
          subject: path.text,
          cause: 'missing files',
          fix: 'Write the file and stage it, correct the path, or untick the task.',
        })),
      ),
    },
    {
      id: `${format}/unknown-dependency`,
      level: 'warning',
      summary: 'A task depends only on tasks of the same file.',
      reason: 'A task that waits for one that does not exist is never ready, or its groundwork was dropped.',
      examples: { bad: waitingFor(7), good: waitingFor(1) },
      check: onEachPlan(({ document: { file, prose } }) =>
        unknownDependencies(prose).map((id) => ({
          file,
          start: id.start,
          end: endOf(id),
          message: `Found a dependency on task ${id.text}, but this file has no such task.`,
          subject: id.text,
          cause: 'dependencies',
          fix: 'Name a task that exists, or delete the dependency.',
        })),
      ),
    },
  ];
}
