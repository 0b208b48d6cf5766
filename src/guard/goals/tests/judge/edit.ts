import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { placeOf, type Splice } from '../code/splices.ts';
import { type Code, keyOf } from '../code/tree.ts';
import { lineageOf, pathOf, type Unit } from '../read/units.ts';

export interface Finding {
  message: string;
  /** The test in its new form, or else the old one. */
  unit: Unit;
  at: Code;
  was: Code;
  undo?: Splice[];
}

function editOf(rule: GoalEdit['rule'], kind: string, { message, unit, at, was, undo }: Finding): GoalEdit {
  const subject = [
    pathOf(unit),
    lineageOf(unit)
      .slice(0, -1)
      .map(({ name }) => name)
      .join(' < '),
    kind,
    keyOf(was),
    keyOf(at),
  ].join('\n');
  return { rule, message, place: placeOf(at), was: placeOf(was), subject, ...(undo && { undo }) };
}

export function weakened(kind: string, finding: Finding): GoalEdit {
  return editOf('guard/weakened-test', kind, finding);
}

export function changed(kind: string, finding: Finding): GoalEdit {
  return editOf('guard/changed-test', kind, finding);
}

/** `"adds" is`, or `"adds" and 2 more tests are`. */
export function testsAre(tests: readonly Unit[]): string {
  const more = tests.length - 1;
  const first = quote(tests[0]?.name ?? '');
  return more > 0 ? `${first} and ${more} more ${more > 1 ? 'tests' : 'test'} are` : `${first} is`;
}
