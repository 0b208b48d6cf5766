import { groupBy } from '../../../../core/collections.ts';
import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { shapeOf } from '../code/shapes.ts';
import { shown } from '../code/splices.ts';
import { type Code, fieldOf, findAll, isInside, keyOf, tokensOf } from '../code/tree.ts';
import { type Assertion, assertionsOf } from '../read/assertions.ts';
import { readCondition } from '../read/conditions.ts';
import { type Escape, escapesOf } from '../read/escapes.ts';
import type { Kept } from './difference.ts';
import { changed, weakened } from './edit.ts';
import { isAboutPlatform } from './skipped.ts';
import { isAlwaysTrue, isHollow, isWider } from './strength.ts';

/** Assertions that still stand, but that the test can now pass without. */
export function judgeEscapes(kept: readonly Kept[]): GoalEdit[] {
  const escaped = kept.flatMap(({ old, now }) => {
    const open = escapesOf(now).filter((exit) => !isHarmless(exit, now));
    const before = open.length > 0 ? escapesOf(old) : [];
    const isKnown = (exit: Escape): boolean =>
      before.some((other) => (other.kind === 'catch') === (exit.kind === 'catch'));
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
    // A helper that gains a condition mostly gains a second kind of caller.
    const mayBeMeant = hasOtherCheck || (now.unit.kind === 'helper' && exit.condition);
    const report = mayBeMeant && exit.kind !== 'catch' ? changed : weakened;
    return report(exit.kind, { ...finding, message: `${quote(now.unit.name)} ${describe(exit, now)}` });
  });
}

function describe({ kind, condition }: Escape, { code }: Assertion): string {
  if (kind === 'catch') return `now swallows a failure of ${shown(code)}`;
  if (!condition) return `now returns before ${shown(code)}`;
  return `now checks ${shown(code)} only depending on ${shown(condition)}`;
}

function isHarmless({ kind, code, condition, instead }: Escape, assertion: Assertion): boolean {
  const { unit } = assertion;
  // A handler that keeps the error means to look at it later, or to try again.
  if (kind === 'catch')
    return instead.some((handler) => findAll(handler, (each) => shapeOf(each) === 'assignment').length > 0);
  if (!condition) return false;
  // Go checks the error of every step, and a step of the set-up may well become conditional.
  const isErrorCheck = assertion.choice.every(
    (claim) => claim.relation === 'exists' && claim.isNegated && /err/i.test(claim.subject),
  );
  if (isAboutPlatform(condition) || (isErrorCheck && unit.language.grammar === 'go')) return true;
  const names = new Set(caseNames(code, unit.code));
  if (tokensOf(condition).some((token) => names.has(token))) return true;
  // After `expect(result.ok).toBe(true)`, `if (result.ok)` only narrows a type.
  const subjects = readCondition(condition)
    .flat()
    .map((claim) => claim.subject);
  const words = new Set(tokensOf(condition));
  return assertionsOf(unit).some(
    (other) =>
      other.code.end <= code.start &&
      other.choice.length === 1 &&
      other.choice.some(
        ({ subject }) =>
          subjects.some((each) => subject === each || subject.startsWith(`${each} != `)) ||
          (condition.type === 'let_condition' && words.has(subject.split(' ')[0] ?? '')),
      ),
  );
}

/** The names that hold a row of a table: the test's parameters and Go's usual loop variables. */
function caseNames(inner: Code, test: Code): string[] {
  const isTable = /parametrize|\. each|Theory|ParameterizedTest|TestCase|rstest/.test(
    keyOf(test.parent?.type === 'decorated_definition' ? test.parent : test),
  );
  const names = ['tt', 'tc', 'testCase', 'test_case'];
  for (let code: Code | undefined = inner; isTable && code && isInside(code, test); code = code.parent) {
    const parameters = fieldOf(code, 'parameters');
    if (parameters) names.push(...tokensOf(parameters).filter((token) => /^\w/.test(token)));
  }
  return names;
}
