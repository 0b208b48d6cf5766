import { remember } from '../../../../core/collections.ts';
import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { numberOf } from '../code/shapes.ts';
import { replacement, shownApart } from '../code/splices.ts';
import { type Code, isInside, keyOf, rootOf, textOf, tokensOf } from '../code/tree.ts';
import { assignedValue, assignmentsIn, definitionOf, reachOf } from '../code/values.ts';
import { assertionsOf } from '../read/assertions.ts';
import type { Claim } from '../read/claim.ts';
import { boundsOf } from '../read/claim.ts';
import type { Unit } from '../read/units.ts';
import { isLower, isUpper } from './claims.ts';
import type { Pair } from './difference.ts';
import { weakened } from './edit.ts';
import { isLooser } from './looser.ts';

/** In tokens. Most of a test file may be assignments of tables, which need no look. */
const LONGEST_AMOUNT = 40;

/** Bounds that stand in a constant of the test file, and that the constant's new value loosens. */
export function judgeLimits(pairs: readonly Pair[]): GoalEdit[] {
  const edits = new Map<Code, GoalEdit>();
  for (const { old, now } of pairs) {
    const mayUse = (code: Code): boolean =>
      isInside(code, now.code) ||
      (isInside(now.code, reachOf(code)) && textOf(now.code).includes(keyOf(code.children[0])));
    if (!newNumbers(rootOf(old.code), rootOf(now.code)).some(mayUse)) continue;
    for (const { choice, key } of assertionsOf(now)) {
      const [claim] = choice;
      if (!claim || choice.length > 1 || !(isLower(claim) || isUpper(claim))) continue;
      const name = claim.expected.replace(/^(?:self|this) \. /, '');
      const [was, is] = [old, now].map(({ body, code }) => definitionOf(name, body ?? code));
      if (!was || !is || edits.has(is) || ![was, is].every(givesAmount)) continue;
      if (!isLooser(withValue(claim, was), withValue(claim, is))) continue;
      if (!assertionsOf(old).some((other) => other.key === key) || !isOnlyLimit(name, is, now, pairs))
        continue;
      const message = `${quote(now.name)} accepts more: ${shownApart(was, is)}`;
      const undo = [replacement(assignedValue(is), assignedValue(was))];
      edits.set(is, weakened('limit', { unit: now, at: is, was, message, undo }));
    }
  }
  return [...edits.values()];
}

function withValue(claim: Claim, constant: Code): Claim {
  const value = assignedValue(constant);
  return { ...claim, expected: keyOf(value), number: numberOf(value), bounds: boundsOf(value) };
}

function givesAmount(assignment: Code): boolean {
  return boundsOf(assignedValue(assignment)).every((key) => /^(?:- )?[\d.]+(?: \* [\w. ]+)*$/.test(key));
}

const renumbered = new WeakMap<Code, Map<Code, Code[]>>();

/** The assignments that give a name another number. Most commits have none, and then no assertion needs reading. */
function newNumbers(old: Code, now: Code): Code[] {
  const numbersIn = (all: Code[]): string =>
    all
      .filter(({ firstToken, endToken }) => endToken - firstToken <= LONGEST_AMOUNT)
      .map(keyOf)
      .filter((key) => /\d/.test(key))
      .join('\n');
  return remember(
    remember(renumbered, now, () => new Map()),
    old,
    () =>
      [...assignmentsIn(now)].flatMap(([name, all]) =>
        numbersIn(all) === numbersIn(assignmentsIn(old).get(name) ?? all) ? [] : all.filter(givesAmount),
      ),
  );
}

/** A constant that the code under test is given too, as a page size is, changes the case and not what is asked. */
function isOnlyLimit(name: string, constant: Code, unit: Unit, pairs: readonly Pair[]): boolean {
  const scope = isInside(constant, unit.code) ? unit.code : rootOf(unit.code);
  const count = (code: Code): number => tokensOf(code).filter((token) => token === name).length;
  const bounds = pairs
    .filter(({ now }) => now.code.source === scope.source && isInside(now.code, scope))
    .flatMap(({ now }) => assertionsOf(now))
    .filter(({ choice }) => choice.every(({ subject }) => !subject.split(' ').includes(name)));
  const uses = [...new Set(bounds.map(({ code }) => code))].reduce((sum, code) => sum + count(code), 0);
  return count(scope) <= uses + 1;
}
