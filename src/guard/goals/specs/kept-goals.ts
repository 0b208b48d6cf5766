import { endOf, type Passage } from '../../../syntax/passage.ts';
import type { GoalEdit } from '../goal-edit.ts';
import { toEdit, type Undo } from './edit.ts';
import type { Goal } from './goal.ts';
import { isAsked, optionalMarkOn, strikesOn } from './marks.ts';
import type { Matching } from './matching.ts';
import { softenedModals } from './modals.ts';

/** The edits to goals that are still there, and ask less: by the old goal. */
export function weakenedGoals(olds: readonly Goal[], matching: Matching): Map<Goal, GoalEdit> {
  const edits = new Map<Goal, GoalEdit>();
  for (const old of olds) {
    const goal = matching.partnerOf(old);
    const edit = goal && isAsked(old) ? (withdrawal(old, goal, matching) ?? softening(old, goal)) : undefined;
    if (!edit) continue;
    // Striking out a requirement with its criteria, or a task with its subtasks, is one edit.
    const outer = old.parent && edits.get(old.parent);
    const isPart = outer && outer.subject.split(' ').at(-1) === edit.subject.split(' ').at(-1);
    if (isPart) outer.undo = outer.undo && edit.undo && [...outer.undo, ...edit.undo];
    edits.set(old, isPart ? outer : edit);
  }
  return edits;
}

function withdrawal(old: Goal, goal: Goal, matching: Matching): GoalEdit | undefined {
  const common = { narrows: true, goals: [old], place: goal };
  const strikes = strikesOn(goal, old.words);
  if (strikes.length > 0) {
    if (goal.task?.done && strikesWhatIsDone(goal, matching)) return undefined;
    return toEdit({ ...common, what: 'struck out', undo: strikes.flatMap(withoutStrike) });
  }
  if (goal.criterion?.isInert) return toEdit({ ...common, what: 'marked as withdrawn' });
  const mark = goal.task?.done ? undefined : optionalMarkOn(goal);
  return (
    mark && toEdit({ ...common, what: 'made optional', undo: [{ ...mark, end: endOf(mark), text: '' }] })
  );
}

/** Some people strike out every task that they tick. */
function strikesWhatIsDone({ file }: Goal, { current }: Matching): boolean {
  const ticked = current.filter((goal) => goal.file === file && goal.task?.done);
  return ticked.every((goal) => strikesOn(goal).length > 0);
}

function withoutStrike(strike: Passage): Undo {
  const opener = strike.text.startsWith('~') ? 2 : strike.text.indexOf('>') + 1;
  const closer = strike.text.startsWith('~') ? 2 : opener + 1;
  return [
    { start: strike.start, end: strike.start + opener, text: '' },
    { start: endOf(strike) - closer, end: endOf(strike), text: '' },
  ];
}

function softening(old: Goal, goal: Goal): GoalEdit | undefined {
  const softened = old.task ? undefined : softenedModals(old, goal);
  if (!softened) return undefined;
  const { from, to, undo } = softened;
  const place = { file: goal.file, ...(undo[0] as Undo[number]) };
  return toEdit({ narrows: true, goals: [old], what: `softened from ${from} to ${to}`, place, undo });
}
