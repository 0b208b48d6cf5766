import type { ExampleFiles, Problem, Rule } from '../../../core/rule.ts';
import { someOf } from '../../../core/words.ts';
import { isKeptAsTemplate } from '../../../english/placeholders/find.ts';
import { isBegun, isFinished, isWaived, type Plan } from '../../../english/tasks/plan.ts';
import { planRules } from '../../../english/tasks/rules.ts';
import type { EarsCriterion } from '../read/criteria.ts';
import type { Link } from '../read/links.ts';
import type { EarsModel } from '../read/model.ts';
import { citationOf } from '../read/requirements.ts';
import { specWith, withCriteria, withFile } from './examples.ts';
import { leftOut } from './left-out.ts';
import { needsWork } from './needs-work.ts';
import { demanding } from './structure.ts';

const finishedCiting = (ids: string): ExampleFiles => ({
  '.specs/oven/tasks.md': `- [x] 1. Build the timer\n  - _Requirements: ${ids}_\n`,
  ...withCriteria('THE Oven SHALL beep', 'THE Oven SHALL light up'),
});

/** Sub-bullets are cited by the number of their item. */
const itemOf = ({ number }: EarsCriterion): string | undefined => number.split('.')[0];

const uncitedCriterion: Rule<EarsModel> = {
  id: 'ears/uncited-criterion',
  level: 'warning',
  summary:
    'Once every task is ticked, some task cites each criterion, or its whole requirement. One that only forbids, allows or keeps something needs no task. In kiro it is a note, unless the criterion has a condition and the plan does not speak of it at all.',
  reason: 'The plan looks finished, though nothing in it says that the criterion was built.',
  examples: { bad: finishedCiting('1.1'), good: finishedCiting('1.1, 1.2') },
  *check(model) {
    const { plan, taskList, targets, file } = model;
    if (!plan || !taskList || !isFinished(plan)) return;
    const cited = taskList.links.flatMap((link) => targets.of(link));
    const met = new Set(cited.map(({ requirement, criterion }) => criterion ?? requirement));
    // A requirement that no task cites at all has a rule of its own.
    const partly = new Set(cited.map(({ requirement }) => requirement));
    const uncited = demanding(model)
      .filter((requirement) => partly.has(requirement) && !met.has(requirement))
      .flatMap((requirement) => {
        const metItems = new Set(requirement.criteria.filter((criterion) => met.has(criterion)).map(itemOf));
        return requirement.criteria
          .filter((criterion) => !metItems.has(itemOf(criterion)) && needsWork(criterion))
          .map((criterion) => ({ criterion, id: citationOf(requirement, criterion) }));
      });
    const all = uncited.map(({ criterion }) => criterion);
    const forgotten = new Set(model.isStrict ? all : leftOut(all, model));
    const isMinor = forgotten.size === 0;
    const shown = uncited.filter(({ criterion }) => isMinor || forgotten.has(criterion));
    if (!shown[0]) return;
    const ids = shown.map(({ id }) => id);
    yield {
      file,
      start: shown[0].criterion.start,
      isMinor,
      warnsIfNew: isMinor,
      message: `Every task is ticked, but none cites ${ids.length > 1 ? 'the criteria' : 'criterion'} ${someOf(ids, 10)}.`,
      subject: ids.join(' '),
      fix: `Cite it under the task that built it, or add a task with: - _Requirements: ${ids[0]}_`,
    };
  },
};

const kiroTasks = (text: string): ExampleFiles => ({
  '.kiro/specs/oven/tasks.md': text,
  ...specWith({}, '.kiro/specs'),
});
const TASK_HEADING = /^\W*(?:\[.?\] |(?:task|tare[af]a?|任务|任務|タスク) ?\d|T-?\d)/i;

const DONE_MARK = /\[x\]|[✅✓✔☑]|(?:[:(—–-]|\*\*) ?(?:done|completed?|完了|已?完成)\W*$/imu;

type Fault = Pick<Problem, 'start' | 'message' | 'certainty'>;

function withoutBoxes(
  { document: { prose, sections } }: Plan,
  links: readonly Link[],
  isRunByKiro: boolean,
): Fault {
  const heading = sections.find(({ title }) => TASK_HEADING.test(title) || /^\d+\./.test(title));
  const list = isRunByKiro || links.length > 0 ? prose.search(/^(?:\d+[.)]|[-*+]|\[.?\]) /m) : -1;
  const start = heading?.start ?? (list < 0 ? links[0]?.start : list);
  if (start === undefined) {
    // A finished plan is often replaced by a note, and a new one may be only a title.
    return {
      start: 0,
      message: 'Found no checkbox, so there is no task to start or tick.',
      certainty: 'not-checked',
    };
  }
  return {
    start,
    message: `Found ${heading ? 'tasks as headings' : 'a list'} but no checkbox, so no task can be started or ticked.`,
  };
}

function unstartable({ document: { prose, sections }, tasks }: Plan): Fault | undefined {
  const open = tasks
    .filter(({ state, parent }) => state === 'open' && !parent)
    .filter((task) => !isWaived(task));
  const malformed = open.find(({ start }) => !/^[-*+] +\[[ -]\]/.test(prose.slice(start, start + 12)));
  if (malformed)
    return {
      start: malformed.start,
      message: 'Found a checkbox that is not written "- [ ]", so Kiro cannot start its task.',
    };
  const ids = new Set(tasks.map(({ id }) => id));
  const orphan = open.find(({ id }) => id?.includes('.') && !ids.has(id.split('.')[0]));
  if (orphan) {
    const message = `Found task ${orphan.id}, but no checkbox for task ${orphan.id?.split('.')[0]} above it, so Kiro cannot start it.`;
    return { start: orphan.start, message };
  }
  const heading = sections.find(
    ({ title, body }) => TASK_HEADING.test(title) && /\[ \]/.test(title + body.text),
  );
  if (!heading || tasks.some(({ id }) => id)) return undefined;
  return { start: heading.start, message: 'Found tasks as headings, which Kiro cannot start.' };
}

const taskFormat: Rule<EarsModel> = {
  id: 'ears/task-format',
  level: { strict: 'off', kiro: 'warning' },
  summary:
    'Tasks are checkboxes. For Kiro, a subtask stands under the checkbox of its task, not under a heading. Once some work is marked as done, or where a plan without numbered main tasks stands beside five or more others, this is a note.',
  reason: 'Kiro shows no "Start task" for any other layout, and does not say why.',
  examples: {
    bad: kiroTasks('## Task 1: Timer\n\n- [ ] 1.1 Wire the buzzer\n'),
    good: kiroTasks('- [ ] 1. Timer\n  - [ ] 1.1 Wire the buzzer\n'),
  },
  *check({ plan, taskList, isRunByKiro, isAmongMany }) {
    const fault =
      plan &&
      taskList &&
      (plan.tasks.length === 0
        ? withoutBoxes(plan, taskList.links, isRunByKiro)
        : isRunByKiro && unstartable(plan));
    if (!fault || isKeptAsTemplate(plan.document.file.path)) return;
    const fix = 'Write each task as "- [ ] 1. <title>", and indent "- [ ] 1.1 <title>" below it.';
    // A plan with finished work is being followed in some other way. One of many has often been built without ticks.
    const isMinor =
      isAmongMany || (plan.tasks.length === 0 ? DONE_MARK.test(plan.document.prose) : isBegun(plan));
    yield {
      file: plan.document.file,
      ...fault,
      subject: 'layout',
      fix,
      isMinor,
      warnsIfNew: isMinor && !fault.certainty,
    };
  },
};

export const taskRules: Rule<EarsModel>[] = [
  uncitedCriterion,
  taskFormat,
  ...planRules<EarsModel>({
    format: 'ears',
    plans: ({ plan }) => (plan ? [plan] : []),
    example: (tasks) => withFile('tasks.md', `${tasks}  - _Requirements: 1.1_\n`),
  }),
];
