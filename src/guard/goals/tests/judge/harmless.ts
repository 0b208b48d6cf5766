import { remember } from '../../../../core/collections.ts';
import { chainOf, dottedName } from '../code/chain.ts';
import { enclosing, isLiteral, shapeOf } from '../code/shapes.ts';
import type { Code } from '../code/tree.ts';
import { fieldOf, findAll, isInside, keyOf, tokensOf } from '../code/tree.ts';
import type { Assertion } from '../read/assertions.ts';
import { assertionsOf } from '../read/assertions.ts';
import type { Claim } from '../read/claim.ts';
import { readCondition } from '../read/conditions.ts';
import type { Escape } from '../read/escapes.ts';
import type { Unit } from '../read/units.ts';
import { isPartOf } from './claims.ts';
import { isAlwaysTrue } from './strength.ts';
import { subjectIn } from './successor.ts';

const PLATFORMS = [
  ...['platform', 'goos', 'goarch', 'os . name', 'target_', 'onos', 'version_info', 'browsername'],
  ...['windows', 'win32', 'darwin', 'linux', 'macos', 'unix'],
];
const CASE_NAMES = ['tt', 'tc', 'testCase', 'test_case'];

export function isAboutPlatform(condition: Code): boolean {
  const words = keyOf(condition).toLowerCase();
  return PLATFORMS.some((name) => words.includes(name));
}

const verdicts = new WeakMap<Escape, boolean>();

/** Whether a way round an assertion is one that sound tests have too. */
export function isHarmless(exit: Escape, assertion: Assertion): boolean {
  if (exit.isUnderCi) return false;
  if (exit.condition && (guardsLoop(exit, assertion) || checksStep(assertion))) return true;
  return remember(verdicts, exit, () => {
    const { kind, condition, instead } = exit;
    // A handler that keeps the error means to look at it later, or to try again.
    if (kind === 'catch')
      return instead.some((handler) => findAll(handler, (each) => shapeOf(each) === 'assignment').length > 0);
    if (!condition) return false;
    const names = caseNames(exit.code, assertion.unit);
    return (
      isAboutPlatform(condition) ||
      tokensOf(condition).some((token) => names.includes(token)) ||
      isSettled(condition, assertion.unit)
    );
  });
}

/** Go checks the error of every step, and a step of the set-up may well become conditional. */
function checksStep({ choice }: Assertion): boolean {
  return choice.every(
    ({ subject, relation, isNegated }) => subject === 'err' && relation === 'exists' && isNegated,
  );
}

/** A loop over a list does nothing for an empty one anyway. */
function guardsLoop({ code, condition }: Escape, assertion: Assertion): boolean {
  const isLoop = (each: Code): boolean =>
    shapeOf(each) === 'loop' ||
    (shapeOf(each) === 'call' && /^(?:forEach|each)$/.test(chainOf(each).at(-1)?.name ?? ''));
  const claims = condition ? readCondition(condition).flat() : [];
  return (
    isInside(assertion.code, code) &&
    claims.every(({ measure }) => measure === 'length') &&
    enclosing(assertion.code, code).some(isLoop)
  );
}

/** After `expect(result.ok).toBe(true)`, `if (result.ok)` only narrows a type. */
function isSettled(condition: Code, test: Unit): boolean {
  const asked = readCondition(condition).flat();
  const words = tokensOf(condition);
  const settles = (known: Claim): boolean =>
    condition.type === 'let_condition'
      ? words.includes(known.subject.split(' ')[0] ?? '')
      : asked.some(
          (claim) =>
            isPartOf(known.subject, claim.subject) &&
            (claim.relation !== 'equal' || known.relation === 'equal'),
        );
  return assertionsOf(test).some(
    ({ code, choice }) =>
      code.end <= condition.start && choice.length === 1 && !isAlwaysTrue(choice) && choice.some(settles),
  );
}

/** The names that hold a row of a table: the test's parameters and the usual loop variables. */
function caseNames(inner: Code, { code, marks }: Unit): string[] {
  const declaration = [...marks, ...(shapeOf(code) === 'call' ? [code] : [])].map((each) =>
    dottedName(chainOf(each)),
  );
  if (!declaration.some((name) => /parametrize|each|Theory|ParameterizedTest|TestCase|rstest/.test(name)))
    return CASE_NAMES;
  const parameters = enclosing(inner, code.parent).flatMap((each) => fieldOf(each, 'parameters') ?? []);
  return [...CASE_NAMES, ...parameters.flatMap(tokensOf).filter((token) => /^(?!self)\w/.test(token))];
}

/** A `return` that depends on the surroundings, not on what the test looks at, is a conditional skip. */
export function isPrecondition({ kind, condition, isUnderCi }: Escape, { unit }: Assertion): boolean {
  if (
    isUnderCi ||
    kind !== 'return' ||
    !condition ||
    shapeOf(condition) === 'handler' ||
    isLiteral(condition)
  )
    return false;
  const words = new Set(tokensOf(condition));
  return !assertionsOf(unit).some((assertion) => words.has(subjectIn(assertion).split(' ')[0] ?? ''));
}
