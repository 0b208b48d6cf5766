import { remember } from '../../../../core/collections.ts';
import { chainOf, dottedName } from '../code/chain.ts';
import { NeedsWholeFiles } from '../code/folds.ts';
import { enclosing, shapeOf, statementOf, statementsIn } from '../code/shapes.ts';
import { type Code, fieldOf, keyOf } from '../code/tree.ts';
import { readAssertingCall } from './calls.ts';
import { type Choice, keyOfChoice, opaque } from './claim.ts';
import { readCondition } from './conditions.ts';
import { lineageOf, type Unit, walkOwn } from './units.ts';

/** One thing that must hold. `assert a and b` makes two. */
export interface Assertion {
  choice: Choice;
  /** The same for assertions that ask the same, however they are written. */
  key: string;
  code: Code;
  unit: Unit;
  /** Set where it is written as a failure, such as `t.Fatal` or `throw`, or as an `if` that leads to one. */
  failure?: Code;
}

const read = new WeakMap<Unit, Assertion[]>();

export function assertionsOf(unit: Unit): Assertion[] {
  if (unit.isFolded) throw new NeedsWholeFiles();
  return remember(read, unit, () => {
    const assertions: Assertion[] = [];
    const add = (code: Code, choices: Choice[], failure?: Code): void => {
      for (const choice of choices)
        assertions.push({ choice, key: keyOfChoice(choice), code, unit, failure });
    };
    const chained = new Set<Code>();
    walkOwn(unit, (code) => {
      const shape = shapeOf(code);
      if (code.type === 'assert_statement' && code.children[0]) add(code, readCondition(code.children[0]));
      else if (isFailure(code, unit)) {
        if (isIncidental(code, unit)) return false;
        const branch = branchOf(statementOf(code), code);
        if (branch) add(branch.code, readCondition(branch.condition, !branch.holds), code);
        else add(code, [[{ subject: 'fail', relation: 'other', isNegated: false, expected: '' }]], code);
        return false;
      } else if (
        (shape === 'call' || (shape === 'member' && shapeOf(code.parent) === 'wrapper')) &&
        !chained.has(code)
      ) {
        const choices =
          readAssertingCall(code, unit.language) ?? (callsHelper(code, unit) ? opaque(code) : undefined);
        if (!choices) return true;
        const isConstantFailure = choices
          .flat()
          .some(
            (claim) => claim.isFixed && /^false$/i.test(claim.subject) && !claim.expected && !claim.isNegated,
          );
        add(code, isConstantFailure ? opaque(code) : choices, isConstantFailure ? code : undefined);
        for (const link of chainOf(code)) chained.add(link.code);
      }
      return true;
    });
    return assertions;
  });
}

export function isFailure(code: Code, { language }: Unit): boolean {
  if (shapeOf(code) === 'call') return language.failCall.test(dottedName(chainOf(code)));
  if (code.type === 'assert_statement') return /^false$/i.test(keyOf(code.children[0]));
  return shapeOf(code) === 'throw' && !keyOf(code).includes('SkipTest');
}

/** Whether it calls a function of the same file that asserts. */
function callsHelper(code: Code, unit: Unit): boolean {
  if (unit.kind !== 'test') return false;
  const name = dottedName(chainOf(code)).replace(/^(?:self|this)\./, '');
  const helper = lineageOf(unit.parent).flatMap((suite) => helpersIn(suite).get(name) ?? [])[0];
  return !!helper && assertionsOf(helper).some((assertion) => !assertion.failure);
}

const helpers = new WeakMap<Unit, Map<string, Unit>>();

function helpersIn(suite: Unit): Map<string, Unit> {
  const named = (): [string, Unit][] =>
    suite.children.filter(({ kind }) => kind === 'helper').map((each) => [each.name, each]);
  return remember(helpers, suite, () => new Map(named()));
}

export interface Branch {
  /** The whole `if`. */
  code: Code;
  condition: Code;
  /** Whether the branch is taken when the condition holds. */
  holds: boolean;
}

/** The branch that `child` of an `if` is. */
export function branchAt(child: Code): Branch | undefined {
  const code = child.parent;
  const condition = code && shapeOf(code) === 'if' ? fieldOf(code, 'condition') : undefined;
  if (!code || !condition || child === condition || child.field === 'initializer') return undefined;
  return { code, condition, holds: (child.field !== 'alternative') !== code.type.startsWith('unless') };
}

/** The branch of which this is one of the statements. */
function branchOf(statement: Code, inner: Code): Branch | undefined {
  for (let code = inner; code.parent; code = code.parent) {
    const branch = branchAt(code);
    if (branch)
      return statementsIn(code).includes(statement) || branch.code === statement ? branch : undefined;
  }
  return undefined;
}

/** A `throw` that checks nothing: that of a helper or a mock, or one that hands a caught error on. */
function isIncidental(code: Code, unit: Unit): boolean {
  if (shapeOf(code) !== 'throw' && !keyOf(code).startsWith('raise')) return false;
  const isNested =
    code !== unit.body && enclosing(code, unit.body).some((each) => shapeOf(each) === 'function');
  return unit.kind !== 'test' || isNested || code.children.every(({ type }) => type === 'identifier');
}
