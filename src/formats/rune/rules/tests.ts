import { clip, plural, quote } from '../../../core/words.ts';
import type { RuneSpec } from '../read/model.ts';
import { reportsFailure } from './behavior.ts';
import { type Check, doubtfulIf, eachSpec, type Fault, labelOf, notChecked } from './check.ts';
import { breaking } from './examples.ts';
import { readCondition } from './logic/condition.ts';
import { isFailure } from './logic/outcome.ts';
import { testFor, testWhere } from './logic/suggest.ts';
import type { TestCase, TestForm } from './logic/test-case.ts';
import type { Trace } from './logic/trace.ts';
import { equal } from './logic/truth.ts';
import { elementsOf, isKnown, lengthOf, type Value } from './logic/values.ts';

const MIN_TESTS = 3;

function isAtBoundary(value: Value, thresholds: readonly Value[]): boolean {
  const length = lengthOf(value);
  if (value === null || value === 0 || length === 0) return true;
  const measure = typeof value === 'number' ? value : length;
  const isNear = (threshold: Value): boolean =>
    typeof threshold === 'number' && measure !== undefined
      ? Math.abs(measure - threshold) <= 1
      : typeof value === 'string' && /^\d/.test(value) && equal(value, threshold) === true;
  return thresholds.some(isNear) || elementsOf(value).some((part) => isAtBoundary(part, thresholds));
}

function hasBoundaryCase({ tests, traces, rules }: RuneSpec): boolean {
  const thresholds = new Map<string, Value[]>();
  for (const { parameters, constants } of rules.flatMap((rule) => rule.condition ?? [])) {
    for (const name of parameters) thresholds.set(name, [...(thresholds.get(name) ?? []), ...constants]);
  }
  const touches = ({ call, binding }: Trace): boolean =>
    call.args.some(({ value }) => isAtBoundary(value, [])) ||
    [...(binding?.given ?? [])].some(([name, { value }]) => isAtBoundary(value, thresholds.get(name) ?? []));
  return tests.some((test) => /boundar|edge|limit|threshold/i.test(test.group ?? '')) || traces.some(touches);
}

function* missingKinds(spec: RuneSpec): Iterable<Fault> {
  const { traces, rules } = spec;
  const at = labelOf(spec, 'TESTS');
  const lacks = (kind: string, test: string): Fault => ({
    at,
    message: `Found no ${kind} among the tests.`,
    subject: kind,
    fix: `Add test: ${test}`,
    certainty: 'doubtful',
  });
  const outcomes = traces.map(({ call }) => call.expected);
  const hasUnknowns = spec.hasUnreadTests || outcomes.some(({ kind }) => kind === 'unknown');
  const open: string[] = [];

  const usual = rules.findLast((rule) => rule.isFinal && !reportsFailure(rule));
  if (!outcomes.some(({ kind }) => kind === 'value')) {
    if (hasUnknowns) open.push('happy path');
    else
      yield lacks('happy path', usual ? testFor(spec, usual) : `${spec.name}(<usual input>) == <expected>`);
  }
  const failing = rules.find(reportsFailure);
  const isErrorCase = ({ call: { expected }, end }: Trace): boolean =>
    expected.kind === 'error' ||
    (expected.kind === 'value' && isFailure(expected.value)) ||
    (end !== undefined && end.agreement !== 'conflict' && end.rule.outcome.kind === 'error');
  if (failing && !traces.some(isErrorCase)) {
    if (hasUnknowns) open.push('error case');
    else yield lacks('error case', testFor(spec, failing));
  }
  if (!hasBoundaryCase(spec)) {
    const limit = rules.findLast(
      ({ condition }) => condition?.isSimple && condition.constants.some((each) => typeof each === 'number'),
    )?.condition;
    const situation = limit
      ? `${limit.parameters[0]} == ${limit.constants.find((each) => typeof each === 'number')}`
      : 'a value is empty, zero or at a limit';
    const isUnread =
      spec.callables.length === 0 ||
      traces.some(({ call }) => call.args.some(({ value }) => !isKnown(value)));
    if (hasUnknowns || isUnread) open.push('boundary case');
    else
      yield lacks(
        'boundary case',
        testWhere(spec, situation, limit && readCondition(situation, spec.parameters), { kind: 'unknown' }),
      );
  }
  if (open.length > 0)
    yield notChecked(at, `some tests cannot be evaluated, and the others have no ${open.join(' or ')}`);
}

export const enoughTests: Check = {
  id: 'rune/C5',
  level: 'error',
  title: 'TESTS has at least 3 cases: happy path, boundary and error',
  summary:
    'TESTS has at least three cases: a happy path, a boundary and, if the function can fail, an error.',
  reason: 'Implementations differ at the edges, so that is where a spec must decide.',
  examples: breaking('  - "ticket_price(12) == 9"\n', ''),
  check: eachSpec(['TESTS'], function* (spec) {
    const count = new Set(spec.tests.map((test) => test.text)).size;
    if (count < MIN_TESTS) {
      yield {
        at: labelOf(spec, 'TESTS'),
        message: `Found ${plural(count, count < spec.tests.length ? 'distinct test' : 'test')}; expected at least ${MIN_TESTS}.`,
        subject: 'count',
        fix: 'Cover a happy path, a boundary and an error case.',
      };
    }
    yield* missingKinds(spec);
  }),
};

const FORM_FAULTS: Record<Exclude<TestForm, 'exact'>, string> = {
  assertion: 'a form that the strict profile does not allow',
  loose: 'whose expected result is prose',
  prose: 'which calls no function',
  'no-result': 'which states no result',
  'single-equals': 'which has "=" where a test needs "=="',
  unbalanced: 'in which a bracket or quote has no partner',
};

function rewritten({ text, form, calls: [call] }: TestCase, name: string): string {
  if (form === 'single-equals') return clip(text.replace(/\) ?= ?/, ') == '), 400);
  if (form === 'unbalanced') return 'Close each bracket and quote.';
  const args =
    call?.args.map((arg) => (arg.keyword ? `${arg.keyword}=${arg.text}` : arg.text)).join(', ') ?? '<input>';
  const expected = call?.expected;
  const result =
    expected?.kind === 'error'
      ? `raises ${expected.type ?? '<ErrorType>'}`
      : `== ${(expected?.kind === 'value' && isKnown(expected.value) && expected.written) || '<expected>'}`;
  return clip(`${call?.name ?? name}(${args}) ${result}`, 400);
}

export const testFormat: Check = {
  id: 'rune/C6',
  level: 'error',
  title: 'TESTS use correct format',
  summary:
    'Each test is f(input) == expected or f(input) raises ErrorType. Unless the profile is strict, other assertions count too.',
  reason: 'A test without an input and a result cannot become code.',
  examples: breaking('ticket_price(12) == 9', 'ticket_price(12)'),
  check: eachSpec(['TESTS'], function* ({ tests, isStrict, name }) {
    const isAllProse = tests.every((test) => test.form === 'prose');
    for (const test of tests) {
      if (test.form === 'exact' || (test.form === 'assertion' && !isStrict)) continue;
      yield {
        at: test,
        message: `Found the test ${quote(test.text)}, ${FORM_FAULTS[test.form]}; expected "f(input) == expected" or "f(input) raises ErrorType".`,
        fix: rewritten(test, name),
        ...doubtfulIf(!isStrict && !isAllProse && (test.form === 'loose' || test.form === 'prose')),
      };
    }
  }),
};
