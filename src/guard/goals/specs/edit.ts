import { digest } from '../../../core/digest.ts';
import type { Place } from '../../../core/text-file.ts';
import { plural } from '../../../core/words.ts';
import type { GoalEdit } from '../goal-edit.ts';
import { type Goal, labelOf } from './goal.ts';

export type Undo = NonNullable<GoalEdit['undo']>;

export interface Happening {
  /** Whether it provably asks less. */
  narrows: boolean;
  /** The old goals that it happens to. */
  goals: readonly Goal[];
  /** What follows "is" or "are", such as `removed`. */
  what: string;
  place: Place;
  undo?: Undo;
}

export function toEdit({ narrows, goals, what, place, undo }: Happening): GoalEdit {
  const [first, ...others] = goals as [Goal, ...Goal[]];
  const nouns = first.kind === 'criterion' ? 'criteria' : `${first.kind}s`;
  const kinds = others.every(({ kind }) => kind === first.kind) ? [first.kind, nouns] : ['goal', 'goals'];
  const more =
    others.length > 0 ? ` and ${plural(others.length, `more ${kinds[0]}`, `more ${kinds[1]}`)} are` : ' is';
  return {
    rule: narrows ? 'guard/narrowed-goal' : 'guard/changed-goal',
    message: `${first.task ? 'open ' : ''}${labelOf(first)}${more} ${what}`,
    place: { file: place.file, start: place.start, end: place.end },
    was: { file: first.file, start: first.start, end: first.end },
    subject: `${first.spec}: ${first.kind} ${digest(goals.map(({ key }) => key).join('\n'))} ${what}`,
    ...(undo && { undo }),
  };
}
