import { groupBy, remember } from '../../../../core/collections.ts';
import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { numberOf, shapeOf } from '../code/shapes.ts';
import { replacement, shownApart } from '../code/splices.ts';
import { type Code, findAll, isInside, keyOf, rootOf, tokensOf } from '../code/tree.ts';
import { assertionsOf } from '../read/assertions.ts';
import type { Claim } from '../read/claim.ts';
import type { Unit } from '../read/units.ts';
import { isLower, isUpper } from './claims.ts';
import type { Pair } from './difference.ts';
import { weakened } from './edit.ts';
import { isLooser } from './looser.ts';

const assignments = new WeakMap<Code, Map<string, Code[]>>();

/** Bounds that stand in a constant of the test file, and that the constant's new value loosens. */
export function judgeLimits(pairs: readonly Pair[]): GoalEdit[] {
  const edits = new Map<Code, GoalEdit>();
  for (const { old, now } of pairs) {
    if (!hasNewNumber(rootOf(old.code), rootOf(now.code))) continue;
    for (const { choice, key } of assertionsOf(now)) {
      const [claim] = choice;
      if (!claim || choice.length > 1 || !(isLower(claim) || isUpper(claim))) continue;
      const name = claim.expected.replace(/^(?:self|this) \. /, '');
      const [was, is] = [constantOf(name, old), constantOf(name, now)];
      if (!was || !is || edits.has(is) || !isLooser(withValue(claim, was), withValue(claim, is))) continue;
      if (!assertionsOf(old).some((other) => other.key === key) || !isOnlyLimit(name, is, now, pairs))
        continue;
      const message = `${quote(now.name)} accepts more: ${shownApart(was, is)}`;
      const undo = [replacement(amountIn(is), amountIn(was))];
      edits.set(is, weakened('limit', { unit: now, at: is, was, message, undo }));
    }
  }
  return [...edits.values()];
}

const amountIn = ({ children }: Code): Code => {
  const last = children.at(-1) as Code;
  return last.type === 'expression_list' ? amountIn(last) : last;
};

function withValue(claim: Claim, constant: Code): Claim {
  return { ...claim, expected: keyOf(amountIn(constant)), number: numberOf(amountIn(constant)) };
}

function assignmentsIn(root: Code): Map<string, Code[]> {
  const isAssignment = (code: Code): boolean =>
    (shapeOf(code) === 'assignment' || /^const_(?:spec|item)$/.test(code.type)) && code.children.length > 1;
  return remember(assignments, root, () =>
    groupBy(findAll(root, isAssignment), ({ children }) => keyOf(children[0])),
  );
}

const verdicts = new WeakMap<Code, Map<Code, boolean>>();

/** Most commits change no number that has a name, and then no test's assertions need reading. */
function hasNewNumber(old: Code, now: Code): boolean {
  const textOf = (all: Code[]): string =>
    all
      .map(keyOf)
      .filter((key) => /\d/.test(key))
      .join('\n');
  return remember(
    remember(verdicts, now, () => new Map()),
    old,
    () =>
      [...assignmentsIn(old)].some(
        ([name, all]) => textOf(all) !== textOf(assignmentsIn(now).get(name) ?? all),
      ),
  );
}

/** The one assignment of a name in the test, or else in its file, if it gives an amount. */
function constantOf(name: string, unit: Unit): Code | undefined {
  const all = assignmentsIn(rootOf(unit.code)).get(name) ?? [];
  const own = all.filter((code) => isInside(code, unit.code));
  const [only, other] = own.length > 0 ? own : all;
  return only && !other && /^(?:- )?[\d.]+(?: \* [\w. ]+)*$/.test(keyOf(amountIn(only))) ? only : undefined;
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
