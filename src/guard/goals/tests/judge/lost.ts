import { plural, quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { chainOf, dottedName, shapeOf } from '../code/shapes.ts';
import { replacement, shown } from '../code/splices.ts';
import { type Code, fieldOf, findAll, isInside, keyOf } from '../code/tree.ts';
import { type Assertion, assertionsOf } from '../read/assertions.ts';
import { readCondition } from '../read/conditions.ts';
import { skipsOf } from '../read/skips.ts';
import type { Unit } from '../read/units.ts';
import { commentedOut } from './commented.ts';
import { changed, weakened } from './edit.ts';
import type { Difference } from './pair.ts';
import { isAlwaysTrue, isPartOf, isVague, isWider } from './strength.ts';

const subjectOf = ({ choice }: Assertion): string => choice[0]?.subject ?? '';

/** What became of each assertion that a test no longer makes. */
export function judgeLost(difference: Difference, hasMoved: (assertion: Assertion) => boolean): GoalEdit[] {
  const { old: before, now: unit, added } = difference;
  const name = quote(unit.name);
  const remaining = assertionsOf(unit);
  const lost = difference.lost.filter(
    (old) =>
      !hasMoved(old) &&
      !skipsOn(old, unit) &&
      !added.some((now) => isWider(now.choice, old.choice) || isRenamed(old, now)),
  );
  const edits = new Map<Code | number, GoalEdit>();
  const taken = new Set<Assertion>();
  const take = (isWanted: (now: Assertion) => boolean): Assertion | undefined => {
    const now = added.find((each) => !taken.has(each) && isWanted(each));
    if (now) taken.add(now);
    return now;
  };
  const pairing = (old: Assertion, now: Assertion, verb: string) => ({
    unit,
    at: now.code,
    was: old.code,
    message: `${name} ${verb}: ${shown(headOf(old))} is now ${shown(headOf(now))}`,
  });

  const unexplained = lost.filter((old) => {
    const isReplaced = added.some((now) => makesUpFor(old, now));
    const comment = isReplaced ? undefined : commentedOut(old.code, unit.code, endOf(unit));
    if (comment) {
      const message = `${name} has ${shown(headOf(old))} commented out`;
      edits.set(comment.at.start, weakened('commented', { unit, was: old.code, message, ...comment }));
      return false;
    }
    const silenced = isReplaced ? undefined : silencedBranch(old, unit);
    if (silenced) {
      const message = `${name} no longer fails on ${shown(headOf(old))}`;
      edits.set(
        silenced,
        weakened('silenced', {
          unit,
          at: silenced,
          was: old.code,
          message,
          undo: [replacement(silenced, old.code)],
        }),
      );
      return false;
    }
    const wider = isReplaced ? undefined : take((now) => isWider(old.choice, now.choice));
    if (!wider) return true;
    const verb = isAlwaysTrue(wider.choice) ? 'has an assertion made always true' : 'accepts more';
    edits.set(
      wider.code,
      weakened('widened', { ...pairing(old, wider, verb), undo: [replacement(headOf(wider), headOf(old))] }),
    );
    return false;
  });

  const gone = unexplained.filter((old) => {
    const real = (now: Assertion): boolean => !isAlwaysTrue(now.choice);
    const successor = take((now) => real(now) && subjectOf(now) === subjectOf(old));
    const now = successor ?? take((each) => !real(each)) ?? take(real);
    if (!now) return true;
    if (edits.has(now.code)) return false;
    const undo = [replacement(headOf(now), headOf(old))];
    if (real(now)) edits.set(now.code, changed('expected', pairing(old, now, 'changes an assertion')));
    else
      edits.set(
        now.code,
        weakened('always', { ...pairing(old, now, 'has an assertion made always true'), undo }),
      );
    return false;
  });

  const [first] = gone;
  if (!first) return [...edits.values()];
  const count = new Set(gone.map(({ code }) => code)).size;
  const what =
    count > 1 ? `${shown(headOf(first))} and ${plural(count - 1, 'more assertion')}` : shown(headOf(first));
  const finding = { unit, at: unit.label, was: first.code };
  const asksNothing = remaining.every(({ choice }) => isAlwaysTrue(choice));
  if (asksNothing && [...edits.values()].some(({ rule }) => rule === 'guard/weakened-test'))
    return [...edits.values()];
  if (
    asksNothing &&
    unit.kind === 'test' &&
    gone.length >= difference.lost.length &&
    !mayAssertElsewhere(before, unit)
  ) {
    const undo = isShortened(before, unit) ? [replacement(unit.code, before.code)] : undefined;
    return [
      weakened('emptied', { ...finding, undo, message: `${name} has lost its last assertion: ${what}` }),
    ];
  }
  return [...edits.values(), changed('lost', { ...finding, message: `${name} no longer checks ${what}` })];
}

/** Of `if got != want { t.Error() }`, only the condition. */
function headOf({ code }: Assertion): Code {
  return (shapeOf(code) === 'if' ? fieldOf(code, 'condition') : undefined) ?? code;
}

/** In Python, comments at the end of a function stand outside it. */
function endOf(unit: Unit): number {
  const next = unit.parent?.children.find(({ code }) => code.start > unit.code.start);
  return next?.code.start ?? unit.code.source.file.text.length;
}

/** The same claim about the same expression, but for the names in it. */
function isRenamed(old: Assertion, now: Assertion): boolean {
  const shape = ({ key, choice }: Assertion): string =>
    choice[0]?.expected ? key.replace(/^[a-z_]\w*(?= \. |\t)/i, '') : key;
  return (
    shape(old) === shape(now) &&
    !keyOf(now.unit.body)
      .split(' ')
      .includes(subjectOf(old).split(' ')[0] ?? '')
  );
}

/** Whether a new assertion says something definite about the same value, so that the old one was only rewritten. */
function makesUpFor(old: Assertion, now: Assertion): boolean {
  if (isWider(old.choice, now.choice) || isAlwaysTrue(now.choice)) return false;
  const isTwin = assertionsOf(old.unit).some((other) => other !== old && isWider(other.choice, now.choice));
  return (
    !isTwin &&
    now.choice.every(
      (claim) => isPartOf(claim.subject, subjectOf(old)) && (!isVague(claim) || old.choice.every(isVague)),
    )
  );
}

/** The `if` that led to a failure, where it still stands but now only logs or returns. */
function silencedBranch(old: Assertion, unit: Unit): Code | undefined {
  if (shapeOf(old.code) !== 'if' || !unit.body) return undefined;
  const silent = (owner: Unit): Code[] =>
    findAll(
      owner.code,
      (code) => shapeOf(code) === 'if' && keyOf(fieldOf(code, 'condition')) === keyOf(headOf(old)),
    ).filter((code) => !assertionsOf(owner).some((assertion) => isInside(assertion.code, code)));
  const isQuiet = (code: Code): boolean =>
    /\b(?:Logf?|log|warn|e?print\w*|puts|WriteLine)\b/.test(keyOf(code)) &&
    !/skip/i.test(keyOf(code).split('"')[0] ?? '');
  return unit.kind === 'test' && silent(old.unit).length === 0 ? silent(unit).find(isQuiet) : undefined;
}

/** Whether the test has gained subtests, or a call that may be a helper which asserts. */
function mayAssertElsewhere(old: Unit, now: Unit): boolean {
  const calls = ({ code }: Unit): string[] =>
    findAll(code, (each) => shapeOf(each) === 'call').map((call) => dottedName(chainOf(call)));
  const known = new Set(calls(old));
  const isLogging = (name: string): boolean =>
    /^(?:console\.|t\.Log|e?print|puts|Console\.|System\.out|logg)/.test(name);
  return (
    now.children.length > 0 ||
    calls(now).some((name) => !known.has(name) && !isLogging(name) && !/^\w*\.?(?:expect|assert)/i.test(name))
  );
}

/** Whether the new test is the old one with code taken out, and so holds no work of its own. */
function isShortened(old: Unit, now: Unit): boolean {
  const tokens = new Set(keyOf(old.code).split(' '));
  return keyOf(now.code)
    .split(' ')
    .every((token) => tokens.has(token) || token === 'pass');
}

/** Whether the test now skips itself where this assertion failed, which is reported as a skip. */
function skipsOn({ choice }: Assertion, test: Unit): boolean {
  const claims = skipsOf(test).flatMap(({ condition }) => (condition ? readCondition(condition).flat() : []));
  return claims.some(({ subject }) => subject === choice[0]?.subject);
}
