import { plural, quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { shapeOf } from '../code/shapes.ts';
import { replacement, shown, shownApart } from '../code/splices.ts';
import { findAll, isInside, keyOf, tokensOf } from '../code/tree.ts';
import { type Assertion, assertionsOf } from '../read/assertions.ts';
import type { Claim } from '../read/claim.ts';
import type { Unit } from '../read/units.ts';
import { isVague } from './claims.ts';
import type { Difference } from './difference.ts';
import { disabled } from './disabled.ts';
import { changed, weakened } from './edit.ts';
import { isAlwaysTrue, isHollow, isWider } from './strength.ts';
import {
  headOf,
  isPrelude,
  isSearch,
  makesErrorOptional,
  makesUpFor,
  mayAssertElsewhere,
  skipsOn,
  subjectIn,
  upholds,
} from './successor.ts';

const isReal = ({ choice }: Assertion): boolean => !isAlwaysTrue(choice);

const isDefinite = ({ choice }: Assertion): boolean => !isAlwaysTrue(choice) && !isHollow(choice);

/** Whether a claim says which value is right, or which text to look for. */
function namesValue(claim: Claim): boolean {
  if (claim.relation === 'other' || isHollow([claim])) return false;
  return claim.subject.includes('"') || (claim.expected !== '' && !isVague(claim));
}

/** What became of each assertion that a test no longer makes. */
export function judgeLost(difference: Difference, hasMoved: (assertion: Assertion) => boolean): GoalEdit[] {
  const { now: unit, added } = difference;
  const lost = difference.lost.filter(
    (old) => !hasMoved(old) && !skipsOn(old, unit) && !added.some((now) => upholds(old, now)),
  );
  const free = new Set(added);
  const edits = new Map<number, GoalEdit>();
  /** Gives each old assertion that has one its edit, and returns the others. */
  const explain = (olds: Assertion[], editOf: (old: Assertion) => GoalEdit | undefined): Assertion[] =>
    olds.filter((old) => {
      const edit = editOf(old);
      if (edit && !edits.has(edit.place.start)) edits.set(edit.place.start, edit);
      return !edit;
    });
  const pairUp =
    (isHeir: (old: Assertion, now: Assertion) => boolean, editOf: typeof widened) => (old: Assertion) => {
      const now = [...free].find((each) => isHeir(old, each));
      return now && free.delete(now) ? editOf(old, now) : undefined;
    };

  const open = new Set(
    lost.filter((old) => !added.some((now) => makesUpFor(old, now) || isSearch(old, now))),
  );
  const steps = [
    (old: Assertion) => (open.has(old) ? disabled(old, unit) : undefined),
    pairUp(
      (old, now) => open.has(old) && isWider(old.choice, now.choice) && !isPrelude(old, now, added),
      widened,
    ),
    pairUp(
      (old, now) =>
        open.has(old) && !isReal(now) && (subjectIn(old) === subjectIn(now) || ![...free].some(isDefinite)),
      widened,
    ),
    pairUp(makesErrorOptional, widened),
    pairUp(
      (old, now) =>
        open.has(old) &&
        isHollowedOut(difference) &&
        old.choice.every(namesValue) &&
        subjectIn(old) !== subjectIn(now),
      widened,
    ),
    pairUp((old, now) => isReal(now) && subjectIn(old) === subjectIn(now), reworded),
    pairUp((old, now) => isReal(now) && old.choice[0]?.relation === now.choice[0]?.relation, reworded),
  ];
  const gone = steps.reduce(explain, lost);
  const found = [...edits.values()];
  // What went along with a weakening is part of that edit.
  if (
    gone.length === 0 ||
    found.some(({ rule }) => rule === 'guard/weakened-test' && !assertionsOf(unit).some(isReal))
  )
    return found;
  return [...found, dropped(gone, difference)];
}

function widened(old: Assertion, now: Assertion): GoalEdit {
  const [was, is] = [headOf(old), headOf(now)];
  const verb = isReal(now) ? 'accepts more' : 'has an assertion made always true';
  const message = `${quote(now.unit.name)} ${verb}: ${shownApart(was, is)}`;
  // A condition cannot stand in for a statement.
  const isAlike = (was === old.code) === (is === now.code);
  const undo = isAlike ? [replacement(is, was)] : [replacement(now.code, old.code)];
  return weakened('widened', {
    unit: now.unit,
    at: now.code,
    was: old.code,
    message,
    undo: fits(old, now.unit) ? undo : undefined,
  });
}

function reworded(old: Assertion, now: Assertion): GoalEdit {
  const message = `${quote(now.unit.name)} changes an assertion: ${shownApart(headOf(old), headOf(now))}`;
  return changed('expected', { unit: now.unit, at: now.code, was: old.code, message });
}

/** Whether an old assertion can be put back: the variables that it uses are still there. */
function fits(old: Assertion, unit: Unit): boolean {
  const remaining = new Set(tokensOf(unit.code));
  const declared = findAll(
    old.unit.code,
    (code) => shapeOf(code) === 'assignment' && !isInside(code, old.code),
  );
  const used = new Set(tokensOf(old.code));
  return declared
    .flatMap(({ children: [name] }) => (name ? tokensOf(name) : []))
    .every((name) => !used.has(name) || remaining.has(name));
}

/** Whether a test of the same name now only checks that some values are there. */
function isHollowedOut({ old, now }: Difference): boolean {
  const isEmpty = !assertionsOf(now).some(isDefinite);
  return isEmpty && now.kind === 'test' && old.name === now.name && !mayAssertElsewhere(old, now);
}

function dropped(gone: Assertion[], { old, now: unit, lost }: Difference): GoalEdit {
  const first = gone[0] as Assertion;
  const more = new Set(gone.map(({ code }) => code)).size - 1;
  const what = `${shown(headOf(first))}${more > 0 ? ` and ${plural(more, 'more assertion')}` : ''}`;
  const finding = { unit, at: unit.label, was: first.code };
  const isEmptied = unit.kind === 'test' && !assertionsOf(unit).some(isReal) && gone.length === lost.length;
  // That a mock is not called needs no check once the code cannot call it.
  const isMoot = gone.every(({ code }) =>
    /\bnever\b|\bnot\b.*called|not_called/i.test(keyOf(code).split('"')[0] ?? ''),
  );
  if (!isEmptied || isMoot || mayAssertElsewhere(old, unit))
    return changed('lost', { ...finding, message: `${quote(unit.name)} no longer checks ${what}` });
  // The old test can come back whole if the new one has only lost code.
  const tokens = new Set([...tokensOf(old.code), 'pass']);
  const undo = tokensOf(unit.code).every((token) => tokens.has(token))
    ? [replacement(unit.code, old.code)]
    : undefined;
  return weakened('emptied', {
    ...finding,
    undo,
    message: `${quote(unit.name)} has lost its last assertion: ${what}`,
  });
}
