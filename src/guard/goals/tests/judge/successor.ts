import { chainOf, dottedName } from '../code/chain.ts';
import { enclosing, shapeOf } from '../code/shapes.ts';
import { type Code, fieldOf, findAll, isInside, keyOf, tokensOf } from '../code/tree.ts';
import { definitionOf } from '../code/values.ts';
import { type Assertion, assertionsOf } from '../read/assertions.ts';
import type { Claim } from '../read/claim.ts';
import { type Choice, keyOfChoice, keyOfClaim, negated } from '../read/claim.ts';
import { readCondition } from '../read/conditions.ts';
import { escapesOf } from '../read/escapes.ts';
import { skipsOf } from '../read/skips.ts';
import type { Unit } from '../read/units.ts';
import { isTakenFrom } from './aliases.ts';
import { isPartOf, isVague } from './claims.ts';
import { isAlwaysTrue, isWider } from './strength.ts';

export const LOGGING = /(?:^|\.)(?:Logf?|log|warn|info|debug|e?print\w*|puts|WriteLine)$/;

export function subjectIn({ choice }: Assertion): string {
  return choice[0]?.subject ?? '';
}

/** Of `if got != want { t.Error() }`, only the condition. */
export function headOf({ code }: Assertion): Code {
  return (shapeOf(code) === 'if' ? fieldOf(code, 'condition') : undefined) ?? code;
}

/** Whether a new assertion asks all that the old one did. */
export function upholds(old: Assertion, now: Assertion): boolean {
  if (isWider(now.choice, old.choice) || keyOfChoice(openIn(now, old)) === old.key) return true;
  // The same claim, but for the name of a variable.
  const shape = ({ key, choice }: Assertion): string =>
    choice[0]?.expected ? key.replace(/^[a-z_]\w*(?= \. |\t)/i, '') : key;
  const [name = ''] = subjectIn(old).split(' ');
  return shape(old) === shape(now) && !tokensOf(now.unit.code).includes(name);
}

/** A choice without the claims that another assertion rules out, or that were an `if` around the old one. */
function openIn({ choice, unit }: Assertion, old: Assertion): Choice {
  if (choice.length === 1) return choice;
  const conditions = escapesOf(old).flatMap(({ condition }) =>
    condition ? readCondition(condition).flat() : [],
  );
  const isCase = ({ subject }: Claim): boolean =>
    /^t[tc] \. /.test(subject) || conditions.some((claim) => claim.subject === subject);
  const keys = new Set(assertionsOf(unit).map(({ key }) => key));
  return choice.filter(
    (claim) => !keys.has(keyOfClaim(negated(claim))) && (claim.subject === subjectIn(old) || !isCase(claim)),
  );
}

/** Whether a new assertion says something definite about the same value, so that the old one was only rewritten. */
export function makesUpFor(old: Assertion, now: Assertion): boolean {
  const [was, is] = [old.choice[0], now.choice[0]];
  const isSameValue =
    now.choice.length === 1 && /^"...|^\d\d/.test(was?.expected ?? '') && was?.expected === is?.expected;
  const isDefinite =
    isSameValue ||
    now.choice.every(
      (claim) =>
        (was?.measure === 'length'
          ? claim.subject === was.subject
          : isTakenFrom(claim.subject, subjectIn(old), now.unit)) &&
        (!isVague(claim) || old.choice.every(isVague)),
    );
  return (
    isDefinite &&
    !isAlwaysTrue(now.choice) &&
    !assertionsOf(old.unit).some((other) => isWider(other.choice, now.choice))
  );
}

/** Whether a new assertion only makes sure of a value, before others look into it. */
export function isPrelude(old: Assertion, now: Assertion, added: readonly Assertion[]): boolean {
  // No look at an item says how many there are.
  if (old.choice[0]?.measure === 'length' && subjectIn(old) === subjectIn(now)) return false;
  const looksCloser = (other: Assertion): boolean =>
    other.choice.every(
      (claim) => !isVague(claim) || (claim.relation === 'truthy' && claim.subject !== subjectIn(now)),
    );
  return (
    now.choice.every(isVague) &&
    added.some((other) => looksCloser(other) && isPartOf(subjectIn(other), subjectIn(now)))
  );
}

/** Whether the comparison has moved into a search, as in `const ace = cards.find((card) => card.rank === 1)`. */
export function isSearch(old: Assertion, now: Assertion): boolean {
  if (!isPartOf(subjectIn(old), subjectIn(now))) return false;
  const [was, is] = [old, now].map(({ code }) => definitionOf(subjectIn(now), code));
  const isNewSearch = !!is && keyOf(is) !== keyOf(was) && /\b(?:find|next|detect)\b.* ===? /.test(keyOf(is));
  return isNewSearch && now.choice.every(isVague);
}

/** Whether the test now skips itself where this assertion failed, which is reported as a skip. */
export function skipsOn(old: Assertion, test: Unit): boolean {
  const claims = skipsOf(test).flatMap(({ condition }) => (condition ? readCondition(condition).flat() : []));
  return claims.some(({ subject }) => subject === subjectIn(old));
}

/** Whether the test has gained subtests, or a call that may be a helper which asserts. */
export function mayAssertElsewhere(old: Unit, now: Unit): boolean {
  const known = new Set(callsIn(old.code));
  const assertions = assertionsOf(now);
  const isPlain = (call: Code): boolean =>
    shapeOf(call) === 'call' && !assertions.some(({ code }) => isInside(call, code));
  const calls = findAll(now.code, isPlain).filter(
    (call) => !enclosing(call, now.code).some((each) => shapeOf(each) === 'assignment'),
  );
  return (
    now.children.length > 0 ||
    calls.map((call) => dottedName(chainOf(call))).some((name) => !known.has(name) && !LOGGING.test(name))
  );
}

export function callsIn(code: Code): string[] {
  return findAll(code, (each) => shapeOf(each) === 'call').map((call) => dottedName(chainOf(call)));
}

/** Whether an error that had to come is now only looked at in a `catch`, with nothing to fail the test without it. */
export function makesErrorOptional({ choice: [claim] }: Assertion, { unit }: Assertion): boolean {
  if (
    claim?.relation !== 'throws' ||
    claim.isNegated ||
    /assertions|hasAssertions|throw|raise/.test(keyOf(unit.body))
  )
    return false;
  return assertionsOf(unit).every(({ code }) =>
    enclosing(code, unit.body).some((each) => shapeOf(each) === 'handler'),
  );
}
