import { remember } from '../../../../core/collections.ts';
import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { shapeOf } from '../code/shapes.ts';
import { replacement, shown } from '../code/splices.ts';
import type { Code } from '../code/tree.ts';
import { fieldOf, findAll, isInside, keyOf } from '../code/tree.ts';
import type { Assertion } from '../read/assertions.ts';
import { assertionsOf } from '../read/assertions.ts';
import type { Unit } from '../read/units.ts';
import type { Commented } from './commented.ts';
import { commentedAround, commentedOut } from './commented.ts';
import { weakened } from './edit.ts';
import { callsIn, headOf, LOGGING } from './successor.ts';

const comments = new WeakMap<Code, Commented | undefined>();

/** An assertion that still stands, but in a comment, or with its failure taken out. */
export function disabled(old: Assertion, unit: Unit): GoalEdit | undefined {
  const [name, was] = [quote(unit.name), old.code];
  // In Python, comments at the end of a function stand outside it.
  const next = unit.parent?.children.find(({ code }) => code.start > unit.code.start);
  const find = (code: Code) =>
    remember(comments, code, () => commentedOut(code, unit.code, next?.code.start));
  const comment = commentedAround(was, old.unit.body, find);
  if (comment)
    return weakened('commented', {
      unit,
      was,
      message: `${name} has ${shown(headOf(old))} commented out`,
      ...comment,
    });
  const at = silencedBranch(old, unit);
  return (
    at &&
    weakened('silenced', {
      unit,
      at,
      was,
      message: `${name} no longer fails on ${shown(headOf(old))}`,
      undo: [replacement(at, was)],
    })
  );
}

/** The `if` that led to a failure, where it still stands but now only logs. */
function silencedBranch(old: Assertion, unit: Unit): Code | undefined {
  if (shapeOf(old.code) !== 'if' || unit.kind !== 'test') return undefined;
  const isSame = (code: Code): boolean =>
    shapeOf(code) === 'if' && keyOf(fieldOf(code, 'condition')) === keyOf(headOf(old));
  const silent = (owner: Unit): Code[] =>
    findAll(owner.code, isSame).filter(
      (code) => !assertionsOf(owner).some((assertion) => isInside(assertion.code, code)),
    );
  return silent(old.unit).length === 0
    ? silent(unit).find((code) => callsIn(code).some((name) => LOGGING.test(name)))
    : undefined;
}
