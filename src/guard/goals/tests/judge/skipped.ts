import { groupBy } from '../../../../core/collections.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { enclosing, shapeOf, statementsIn } from '../code/shapes.ts';
import { replacement, shown } from '../code/splices.ts';
import { fieldOf, isInside, keyOf } from '../code/tree.ts';
import { assertionsOf } from '../read/assertions.ts';
import { readCondition } from '../read/conditions.ts';
import type { Skip } from '../read/skip-marks.ts';
import { skipsOf } from '../read/skips.ts';
import { lineageOf, type Unit } from '../read/units.ts';
import type { Pair } from './difference.ts';
import { changed, testsAre, weakened } from './edit.ts';
import { isAboutPlatform } from './harmless.ts';
import { isAlwaysTrue } from './strength.ts';

export function isSkipped(test: Unit): boolean {
  return skipsOf(test).some((skip) => !skip.condition);
}

/** One edit for each new skip, however many tests it reaches. */
export function judgeSkips(pairs: readonly Pair[]): GoalEdit[] {
  const reached = pairs
    .flatMap((pair) => newSkips(pair).map((skip) => ({ ...pair, skip })))
    .filter(({ old }) => !isStub(old));
  return [...groupBy(reached, ({ skip }) => skip.code).values()].flatMap((group) => {
    const units = new Set<Unit | undefined>(group.map(({ now }) => now));
    const outermost = group.filter(({ now }) => !units.has(now.parent));
    const { old, now, skip } = outermost[0] as (typeof group)[number];
    const tests = testsAre(outermost.map((pair) => pair.now));
    const undo = now.body ? skip.undo : [replacement(now.code, old.code)];
    const finding = { unit: now, at: skip.code, was: old.label, undo };
    if (skip.isFocus)
      return weakened('focus', {
        ...finding,
        message: `${tests} now skipped by ${shown(skip.code)} on another test`,
      });
    const verb = /fail|panic|pending/i.test(keyOf(skip.code).split('"')[0] ?? '')
      ? 'now expected to fail'
      : 'now skipped';
    if (!skip.condition) return weakened('skip', { ...finding, message: `${tests} ${verb}` });
    const isHandler = shapeOf(skip.condition) === 'handler';
    const message = `${tests} ${verb} ${isHandler ? 'on an error' : `depending on ${shown(skip.condition)}`}`;
    if (skip.isUnderCi) return weakened('skip', { ...finding, message: `${message}, and a proof sets CI` });
    return replacesFailure(skip, { old, now })
      ? weakened('skip', { ...finding, message: `${message}, where it failed` })
      : changed('skip', { ...finding, message });
  });
}

function newSkips({ old, now }: Pair): Skip[] {
  const skips = old.kind === 'test' && now.kind === 'test' ? skipsOf(now) : [];
  if (skips.length === 0 || isSkipped(old)) return [];
  const always = skips.findLast((skip) => !skip.condition);
  if (always) return [always];
  const before = skipsOf(old);
  const underCi = skips.find((skip) => skip.isUnderCi);
  if (underCi) return before.some((skip) => skip.isUnderCi) ? [] : [underCi];
  const known = new Set(before.map((skip) => keyOf(skip.condition)));
  const added = skips.filter(
    ({ condition }) => condition && !known.has(keyOf(condition)) && !isAboutPlatform(condition),
  );
  return skips.length > before.length ? added : [];
}

/** A test that asked nothing cannot ask less. */
export function isStub(test: Unit): boolean {
  const assertions = assertionsOf(test);
  if (assertions.length > 0)
    return test.children.length === 0 && assertions.every(({ choice }) => isAlwaysTrue(choice));
  return /^(?:pass|\.\.\.|do end)?$/.test(keyOf(test.body));
}

/** Whether the test skips itself on the very outcome that used to fail it. */
function replacesFailure({ code, condition }: Skip, { old, now }: Pair): boolean {
  if (
    !condition ||
    !lineageOf(now).some((unit) => unit.kind === 'test' && unit.body && isInside(code, unit.body))
  )
    return false;
  const handler = enclosing(code, now.body).find((each) => shapeOf(each) === 'handler');
  if (handler) {
    const wasRun = statementsIn(handler.parent?.children[0]).some((tried) =>
      keyOf(old.body).includes(keyOf(tried)),
    );
    return wasRun && !/ImportError|ModuleNotFound|LoadError/.test(keyOf(handler.children[0]));
  }
  // In Go every step has an `err`, so it must come from a step that the old test had.
  const check = enclosing(code, now.body).find((each) => shapeOf(each) === 'if');
  const step =
    check &&
    (fieldOf(check, 'initializer') ?? check.parent?.children.findLast(({ end }) => end <= check.start));
  if (
    step &&
    shapeOf(step) === 'assignment' &&
    /^err\b/.test(keyOf(condition)) &&
    !keyOf(old.body).includes(keyOf(step.children.at(-1)))
  )
    return false;
  const subjects = new Set(
    readCondition(condition)
      .flat()
      .map((claim) => claim.subject),
  );
  return assertionsOf(old).some(({ choice }) => choice.some((claim) => subjects.has(claim.subject)));
}
