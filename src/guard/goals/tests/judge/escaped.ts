import { groupBy } from '../../../../core/collections.ts';
import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { chainOf } from '../code/chain.ts';
import { enclosing, shapeOf, statementsIn } from '../code/shapes.ts';
import { shown } from '../code/splices.ts';
import type { Code } from '../code/tree.ts';
import { isInside, keyOf, tokensOf } from '../code/tree.ts';
import { type Assertion, assertionsOf } from '../read/assertions.ts';
import { type Escape, escapesOf } from '../read/escapes.ts';
import type { Kept } from './difference.ts';
import { changed, weakened } from './edit.ts';
import { isHarmless, isPrecondition } from './harmless.ts';
import { isAlwaysTrue, isHollow, isWider } from './strength.ts';
import { LOGGING } from './successor.ts';

/** Assertions that still stand, but that the test can now pass without. */
export function judgeEscapes(kept: readonly Kept[]): GoalEdit[] {
  const escaped = kept.flatMap(({ old, now }) => {
    const open = escapesOf(now).filter((exit) => !isHarmless(exit, now));
    const before = open.length > 0 ? escapesOf(old) : [];
    const isKnown = (exit: Escape): boolean =>
      (exit.isNarrow && isTried(old)) ||
      before.some((other) => exit.kind !== 'catch' || (other.kind === 'catch' && !other.isNarrow));
    const exit = open.findLast(
      (each) =>
        !isKnown(each) ||
        (each.kind === 'return' && !each.condition && before.every((other) => other.condition)),
    );
    return exit ? [{ old, now, exit }] : [];
  });
  return [...groupBy(escaped, ({ exit }) => exit.code).values()].map((group) => {
    const { old, now, exit } = group[0] as (typeof group)[number];
    const finding = { unit: now.unit, at: exit.code, was: old.code, undo: exit.undo };
    const hasOtherCheck = assertionsOf(now.unit).some(
      ({ code, choice }) =>
        exit.instead.some((other) => isInside(code, other)) &&
        !isAlwaysTrue(choice) &&
        !isHollow(choice) &&
        !isWider(old.choice, choice),
    );
    const mayStillFail = exit.instead.some(mayRethrow) || (exit.isNarrow && hasOtherCheck);
    // A helper that gains a condition mostly gains a second kind of caller.
    const mayBeMeant =
      hasOtherCheck || isPrecondition(exit, now) || (now.unit.kind === 'helper' && exit.condition);
    const report = (exit.kind === 'catch' ? mayStillFail : mayBeMeant) ? changed : weakened;
    return report(exit.kind, { ...finding, message: `${quote(now.unit.name)} ${describe(exit, now)}` });
  });
}

/** Whether a handler gives its error to a function of the project's own, as in `catch (error) { explain(error); }`. */
function mayRethrow(handler: Code): boolean {
  const body = handler.children.find((child) => shapeOf(child) === 'block');
  const names = handler.children.filter((child) => child !== body).flatMap(tokensOf);
  return statementsIn(body).some((statement) => {
    const [call, next] = chainOf(statement);
    const isOwn =
      !next && !LOGGING.test(call?.name ?? '') && !/^(?:expect|assert|skip)/.test(call?.name ?? '');
    return isOwn && call?.args?.some((arg) => names.includes(keyOf(arg)));
  });
}

function isTried({ code, unit }: Assertion): boolean {
  return enclosing(code, unit.body).some(({ children }) =>
    children.some((each) => shapeOf(each) === 'handler'),
  );
}

function describe({ kind, condition, isNarrow }: Escape, { code }: Assertion): string {
  if (isNarrow) return `now catches an error that would end it before ${shown(code)}`;
  if (kind === 'catch') return `now swallows a failure of ${shown(code)}`;
  if (!condition) return `now returns before ${shown(code)}`;
  return `now checks ${shown(code)} only depending on ${shown(condition)}`;
}
