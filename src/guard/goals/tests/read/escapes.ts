import { remember } from '../../../../core/collections.ts';
import { chainOf } from '../code/chain.ts';
import { enclosing, shapeOf, statementsIn } from '../code/shapes.ts';
import { removal, type Splice, unwrapping } from '../code/splices.ts';
import { type Code, fieldOf, findAll, isInside, keyOf, tokensOf } from '../code/tree.ts';
import { type Assertion, assertionsOf, branchAt, isFailure } from './assertions.ts';
import { isSoUnderCi } from './under-ci.ts';
import { type Unit, walkOwn } from './units.ts';

const TAKES_FAILURES = /^(?:(?:Base)?Exception|Throwable|Error)$|Assert|Expectation|Xunit/;

/** A way for a test to pass without an assertion of it holding. */
export interface Escape {
  kind: 'condition' | 'return' | 'catch';
  code: Code;
  condition?: Code;
  /** Whether it is sure to be taken where CI is set, as in a proof. */
  isUnderCi?: boolean;
  /** Whether it catches only errors of the code under test, and lets a failed assertion through. */
  isNarrow?: boolean;
  /** The code that runs in place of the assertion. */
  instead: Code[];
  undo?: Splice[];
}

export function escapesOf({ code, unit }: Assertion): Escape[] {
  const earlier = returnsIn(unit).filter(
    ({ scope, exit }) => exit.code.end <= code.start && isInside(code, scope),
  );
  return [...escapesAround(code, unit), ...earlier.map(({ exit }) => exit)];
}

function escapesAround(inner: Code, unit: Unit): Escape[] {
  const last = chainOf(inner).at(-1);
  const isCaught = last?.name === 'catch' && last.args?.[0] && !fails(last.args[0], unit);
  const own: Escape[] = isCaught ? [{ kind: 'catch', code: inner, instead: last.args ?? [] }] : [];
  const around = inner === unit.body ? [] : [inner, ...enclosing(inner, unit.body)];
  return [
    ...own,
    ...around.flatMap((child) => remember(escapes, child, () => escapeFrom(child, unit)) ?? []),
  ];
}

const escapes = new WeakMap<Code, Escape | undefined>();

/** The `if` or `try` of which this is a branch or the body, unless its other ways fail the test. */
function escapeFrom(child: Code, unit: Unit): Escape | undefined {
  const code = child.parent;
  if (!code || shapeOf(code) === 'block') return undefined;
  const branch = branchAt(child);
  if (branch) {
    const instead = code.children.filter((other) => other !== child && branchAt(other));
    if (instead.some((other) => fails(other, unit))) return undefined;
    const undo =
      instead.length === 0 && !fieldOf(code, 'initializer') && branch.condition.type !== 'let_condition'
        ? unwrapping(code, child)
        : undefined;
    return {
      kind: 'condition',
      code,
      condition: branch.condition,
      isUnderCi: isSoUnderCi(branch.condition, !branch.holds),
      instead,
      undo,
    };
  }
  const instead = code.children.filter((other) => shapeOf(other) === 'handler');
  const isTried = instead[0] && child.end <= instead[0].start;
  const isSuppressed = code.type === 'with_statement' && /\bsuppress\b/.test(keyOf(code.children[0]));
  if (!isSuppressed && !(isTried && instead.some((handler) => !fails(handler, unit)))) return undefined;
  const isPlain = code.children.length === Math.max(1, instead.length) + 1;
  const isNarrow =
    !isSuppressed && instead.every((handler) => fails(handler, unit) || isNarrowHandler(handler));
  return { kind: 'catch', code, instead, isNarrow, undo: isPlain ? unwrapping(code, child) : undefined };
}

function isNarrowHandler({ children }: Code): boolean {
  const heading = children.filter((child) => shapeOf(child) !== 'block').flatMap(tokensOf);
  const classes = heading.filter((token) => /^[A-Z]/.test(token));
  return classes.length > 0 && !classes.some((name) => TAKES_FAILURES.test(name));
}

function fails(code: Code, unit: Unit): boolean {
  const handsOn = (each: Code): boolean => /^(?:done|reject)$/.test(keyOf(each)) || keyOf(each) === 'raise';
  return (
    findAll(code, (each) => isFailure(each, unit) || (each.children.length === 0 && handsOn(each))).length >
      0 || assertionsOf(unit).some(({ failure }) => failure && isInside(failure, code))
  );
}

const returns = new WeakMap<Unit, { exit: Escape; scope: Code }[]>();

/** Each `return` or `continue` that ends a test without failing it, with the function or loop that it leaves. */
function returnsIn(unit: Unit): { exit: Escape; scope: Code }[] {
  return remember(returns, unit, () => {
    const found: { exit: Escape; scope: Code }[] = [];
    walkOwn(unit, (code) => {
      if (
        shapeOf(code) !== 'return' ||
        !/^(?:return|next|continue)(?: Ok| undefined| None)?$/.test(keyOf(code))
      )
        return;
      let [scope, around] = [code, undefined as Code | undefined];
      const ends = code.type === 'continue_statement' ? ['function', 'loop'] : ['function'];
      for (
        ;
        scope.parent && scope !== unit.body && !ends.includes(shapeOf(scope) ?? '');
        scope = scope.parent
      ) {
        const isBranch =
          branchAt(scope) || shapeOf(scope) === 'handler' || /case|arm|when|let_decl/.test(scope.type);
        if (isBranch) around ??= scope;
      }
      if (around && fails(around, unit)) return;
      const branch = around && branchAt(around);
      const whole = branch?.code ?? (code.parent?.type === 'expression_statement' ? code.parent : code);
      const isAlone = !around || (branch && whole.children.length === 2 && statementsIn(around).length <= 2);
      const condition = around && (branch?.condition ?? fieldOf(around, 'pattern') ?? around);
      const undo = isAlone ? [removal(whole)] : undefined;
      const isUnderCi = branch && isSoUnderCi(branch.condition, branch.holds);
      found.push({
        scope,
        exit: { kind: 'return', code: whole, condition, isUnderCi, instead: around ? [around] : [], undo },
      });
    });
    return found;
  });
}
