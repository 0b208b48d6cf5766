import { endOf } from '../../../syntax/passage.ts';
import type { Happening } from './edit.ts';
import { type Goal, isIn } from './goal.ts';
import type { Heirs } from './heirs.ts';
import { isAsked, isInert, optionalMarkOn, strikesOn, withoutStrike } from './marks.ts';
import type { Matching } from './matching.ts';
import { softenedModals } from './modals.ts';

type Weakening = Omit<Happening, 'goals' | 'narrows'>;

/** What happens to the goals that are still there and ask less, by the old goal. */
export function weakenedGoals(olds: readonly Goal[], matching: Matching, heirs: Heirs): Map<Goal, Happening> {
  const happenings = new Map<Goal, Happening>();
  for (const old of olds) {
    const goal = matching.partnerOf(old);
    if (!goal || !isAsked(old)) continue;
    const dropped = striking(old, goal, matching) ?? withdrawal(old, goal);
    const own = dropped ?? softening(old, goal) ?? marking(goal);
    const outer = old.parent && happenings.get(old.parent);
    // Striking out a requirement with its criteria, or a task with its subtasks, is one edit.
    if (outer && outer.what === own?.what) {
      outer.undo = outer.undo && own.undo && [...outer.undo, ...own.undo];
      happenings.set(old, outer);
    } else if (own) {
      happenings.set(old, { ...own, goals: [old], narrows: !dropped || !heirs.mayReplace(old, goal.spec) });
    }
  }
  return happenings;
}

function striking(old: Goal, goal: Goal, { current }: Matching): Weakening | undefined {
  const strikes = strikesOn(goal, old.words);
  if (strikes.length === 0) return undefined;
  // Some people strike out every task that they tick.
  const ticked = current.filter((each) => isIn(each, goal.file) && each.task?.done);
  if (goal.task?.done && ticked.every((each) => strikesOn(each).length > 0)) return undefined;
  return { what: 'struck out', place: goal, undo: strikes.flatMap(withoutStrike) };
}

function softening(old: Goal, goal: Goal): Weakening | undefined {
  const softened = old.task ? undefined : softenedModals(old, goal);
  if (!softened) return undefined;
  const { from, to, undo } = softened;
  const { start, end } = undo[0] ?? goal;
  return { what: `softened from ${from} to ${to}`, place: { file: goal.file, start, end }, undo };
}

function withdrawal(old: Goal, goal: Goal): Weakening | undefined {
  // In a heading that is reworded, such a word may be what the requirement is about.
  return isInert(goal) && goal.name.includes(old.name)
    ? { what: 'marked as withdrawn', place: goal }
    : undefined;
}

function marking(goal: Goal): Weakening | undefined {
  const mark = goal.task?.done ? undefined : optionalMarkOn(goal);
  return (
    mark && { what: 'made optional', place: goal, undo: [{ start: mark.start, end: endOf(mark), text: '' }] }
  );
}
