import { didYouMean, quote } from '../../../core/words.ts';
import type { RuneSpec } from '../read/model.ts';
import type { Callable } from '../read/signature/callable.ts';
import { itemsOf } from '../read/written.ts';
import { type Check, doubtfulIf, eachSpec, type Fault, labelOf, notChecked } from './check.ts';
import { breaking, VALID_YAML, withField } from './examples.ts';
import { constrainedParameter, disagreementOf } from './logic/disagreement.ts';
import { parameterNamed } from './logic/operand.ts';
import { messageOf } from './logic/outcome.ts';
import { flatten, tokenize } from './logic/tokens.ts';

const DEMAND = /\b(?:must|cannot|required|raises?|throws?|rejected|validated)\b/i;
const BOUND = /[\d<>]|positive|negative|empty|null|one of|raise|throw|reject|validated/i;

function* unenforced(spec: RuneSpec): Iterable<Fault> {
  const guards = spec.rules.filter(
    (rule) => rule.kind === 'when' || /^(?:VALIDATE|CHECK|ENSURE|IF|CLAMP)\b/.test(rule.text),
  );
  const words = guards
    .flatMap((rule) => flatten(tokenize(rule.trigger || rule.text)))
    .filter(({ kind }) => kind === 'word');
  const guarded = new Set([
    ...guards.flatMap((rule) => rule.condition?.parameters ?? []),
    ...words
      .flatMap((word) => [word, { ...word, text: `${word.text}s` }])
      .map((word) => parameterNamed([word], spec.parameters)),
  ]);
  if (
    guards.some((rule) => /\b(?:inputs?|constraints|arguments|parameters)\b/.test(rule.trigger || rule.text))
  )
    return;
  for (const at of itemsOf(spec, 'CONSTRAINTS')) {
    const name = constrainedParameter(at, spec.parameters);
    if (
      !name ||
      guarded.has(name) ||
      !DEMAND.test(at.text) ||
      !BOUND.test(at.text) ||
      /caller|precondition|assum/i.test(at.text)
    )
      continue;
    yield {
      at,
      message: `The constraint ${quote(at.text)} has no BEHAVIOR rule, so nothing checks ${quote(name)}.`,
      fix: `Add "WHEN ${name} <breaks it> THEN raise <ErrorType>", or say that the caller ensures it.`,
    };
  }
}

export const constraintsEnforced: Check = {
  id: 'rune/X3',
  level: 'warning',
  title: 'CONSTRAINTS have BEHAVIOR rules',
  summary: 'A constraint that must be checked at run time, or that a test expects an error for, has a rule.',
  reason: 'A constraint without a rule is left to the caller, so the function will accept bad input.',
  examples: {
    bad: breaking(
      'age: int)',
      'age: int, seats: int = 1)',
      withField('CONSTRAINTS', 'seats: must be at least 1'),
    ).bad,
    good: withField('CONSTRAINTS', 'age: must be at least 0'),
  },
  check: eachSpec(['BEHAVIOR'], function* (spec) {
    yield* unenforced(spec);
    for (const trace of spec.traces) {
      const disagreement = disagreementOf(spec, trace);
      if (disagreement?.kind !== 'no-rule') continue;
      const { constraint } = disagreement;
      yield {
        at: trace.test,
        message: `The test ${quote(trace.test.text)} expects an error that no BEHAVIOR rule raises for this input.`,
        fix: `Add a WHEN rule that raises it${constraint ? `, to enforce ${quote(constraint.text)}` : ''}.`,
      };
    }
    if (spec.callables.length === 0 && itemsOf(spec, 'CONSTRAINTS').length > 0) {
      yield notChecked(
        labelOf(spec, 'CONSTRAINTS'),
        'the constraints, because the parameters of SIGNATURE are not known',
      );
    }
  }),
};

export const messagesMatch: Check = {
  id: 'rune/X4',
  level: 'error',
  title: 'Error messages match',
  summary: 'An error message that a test states is the one that its rule gives.',
  reason: 'No implementation can satisfy both wordings.',
  examples: breaking('raises ValueError"', `raises ValueError('Too young')"`, VALID_YAML),
  check: eachSpec(['BEHAVIOR', 'TESTS'], function* (spec) {
    for (const trace of spec.traces) {
      const disagreement = disagreementOf(spec, trace);
      if (disagreement?.kind !== 'message') continue;
      const { rule } = disagreement.match;
      const [given, expected] = [rule.outcome, trace.call.expected].map((outcome) =>
        quote(messageOf(outcome) ?? ''),
      );
      yield {
        at: trace.test,
        message: `The test expects the message ${expected}, but BEHAVIOR gives ${given}.`,
        fix: `Expect ${given}, or change the rule on line ${spec.file.lineAt(rule.start)}.`,
        ...doubtfulIf(!disagreement.isProven),
      };
    }
  }),
};

function usage({ name, constructs, parameters }: Callable): string {
  const shown = parameters
    .map((each) => `${each.kind === 'rest' ? '...' : ''}${each.name || '_'}`)
    .map((text, index) => (parameters[index]?.isOptional ? `[${text}]` : text));
  return quote(`${constructs ?? name}(${shown.join(', ')})`);
}

export const callsMatch: Check = {
  id: 'rune/X5',
  level: 'error',
  title: 'SIGNATURE matches TESTS',
  summary: 'Each test calls the declared function, with arguments that its parameters accept.',
  reason: 'A test that cannot call the function makes the agent change one of the two.',
  examples: breaking('ticket_price(12)', 'ticket_price(12, True)'),
  check: eachSpec(['SIGNATURE', 'TESTS'], function* (spec) {
    const [first] = spec.callables;
    if (!first || spec.tests.every((test) => test.calls.length === 0 && !test.undeclaredCall)) {
      yield notChecked(
        labelOf(spec, 'TESTS'),
        first ? 'no test calls a function' : 'the calls, because the parameters of SIGNATURE are not known',
      );
      return;
    }
    const names = spec.callables.map((callable) => callable.constructs ?? callable.name);
    for (const test of spec.tests) {
      if (
        !test.undeclaredCall ||
        (test.undeclaredCall.name === spec.name && /^[A-Z]/.test(spec.name) && spec.isClass)
      )
        continue;
      const hint = didYouMean(test.undeclaredCall.name, names);
      yield {
        at: test,
        message: `The test calls ${quote(test.undeclaredCall.name)}, but SIGNATURE declares ${quote(names.join(', '))}.`,
        fix: spec.isClass
          ? `Declare the method in SIGNATURE, or call one that is there.${hint}`
          : `Call ${usage(first)}.`,
        // A class may inherit the method, and a longer test may reach the function through another.
        ...doubtfulIf(hint === '' && (spec.isClass || /[\n;]/.test(test.text))),
      };
    }
    for (const { test, call, binding } of spec.traces) {
      const isMeant =
        call.expected.kind === 'error' && /^(?:TypeError|ArgumentCountError)$/.test(call.expected.type ?? '');
      if (!binding?.fault || isMeant || test.form === 'unbalanced') continue;
      yield {
        at: test,
        message: `The test ${quote(test.text)} does not fit SIGNATURE: ${binding.fault}${binding.fault.endsWith('?') ? '' : '.'}`,
        fix: `Call ${usage(binding.callable)}.`,
      };
    }
  }),
};
