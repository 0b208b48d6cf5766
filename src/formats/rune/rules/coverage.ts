import { plural, quote } from '../../../core/words.ts';
import type { RuneSpec } from '../read/model.ts';
import { type Item, itemsOf } from '../read/written.ts';
import { type Check, doubtfulIf, eachSpec, type Fault, undecided } from './check.ts';
import { breaking, withField } from './examples.ts';
import { agreement } from './logic/agreement.ts';
import type { BehaviorRule } from './logic/behavior.ts';
import { coverageGaps } from './logic/coverage.ts';
import { disagreementOf } from './logic/disagreement.ts';
import { readEdgeCase } from './logic/edge-case.ts';
import { testFor, testWhere } from './logic/suggest.ts';
import type { Trace } from './logic/trace.ts';

function untested(spec: RuneSpec, rule: BehaviorRule, isOpen: boolean): Fault {
  const { condition } = rule;
  const shadow = spec.traces.find(
    ({ binding, end }) => binding && end && end.rule.start < rule.start && condition?.holds(binding.values),
  )?.end?.rule;
  const isProven = !isOpen && !spec.hasUnreadTests;
  const reason = shadow ? ` The tests that meet its condition stop earlier, at ${quote(shadow.text)}.` : '';
  return {
    at: rule,
    message: `BEHAVIOR rule ${quote(rule.text)} has no ${isProven ? 'corresponding test' : 'test that is known to trigger it'}.${reason}`,
    fix: `Add test: ${testFor(spec, rule)}`,
    ...doubtfulIf(!isProven || rule.kind === 'otherwise'),
  };
}

function outnumbered(spec: RuneSpec, rules: BehaviorRule[], callCount: number): Fault {
  const shown = rules.slice(0, 6).map((rule) => quote(rule.trigger || rule.text));
  return {
    at: rules[0],
    message: `Only ${plural(callCount, 'test')} can trigger these ${rules.length} BEHAVIOR rules, so at least one has none: ${shown.join(', ')}.`,
    fix: `Add test: ${testFor(spec, rules.at(-1) as BehaviorRule)}`,
    certainty: 'doubtful',
  };
}

export const rulesTested: Check = {
  id: 'rune/X1',
  level: 'error',
  title: 'Every BEHAVIOR rule has a test',
  summary: 'Each WHEN rule is triggered by a test, and no test contradicts the first rule that it triggers.',
  reason:
    'An untested rule can be left out unnoticed, and no code can satisfy a rule and a test that disagree.',
  examples: breaking('ticket_price(11) == 5', 'ticket_price(40) == 9'),
  check: eachSpec(['BEHAVIOR', 'TESTS'], function* (spec) {
    const open: BehaviorRule[] = [];
    for (const { rules, callCount } of coverageGaps(spec.rules, spec.traces)) {
      const [simple, inProse] = [
        rules.filter((rule) => rule.condition?.isSimple),
        rules.filter((rule) => !rule.condition?.isSimple),
      ];
      for (const rule of callCount === 0 ? rules : simple) yield untested(spec, rule, callCount > 0);
      const final = inProse.filter((rule) => rule.isFinal);
      if (callCount > 0 && final.length > callCount) yield outnumbered(spec, final, callCount);
      else if (callCount > 0) open.push(...inProse);
    }
    yield* undecided(open, 'without running code, it cannot be told whether a test triggers');
    for (const trace of spec.traces) {
      const disagreement = disagreementOf(spec, trace);
      if (disagreement?.kind !== 'result') continue;
      const { rule } = disagreement.match;
      yield {
        at: trace.test,
        message: `The test ${quote(trace.test.text)} contradicts the first rule that it triggers, ${quote(rule.text)}.`,
        fix: `Expect the result of that rule (line ${spec.file.lineAt(rule.start)}), or put a rule for this input above it.`,
      };
    }
  }),
};

function judgeEdgeCase(spec: RuneSpec, at: Item): Fault | 'tested' | 'open' {
  const { situation, condition, outcome } = readEdgeCase(at.text, spec.parameters);
  const meets = ({ binding }: Trace): boolean | undefined => binding && condition.holds(binding.values);
  const fits = spec.traces.filter(({ call }) => agreement(outcome, call.expected) !== 'conflict');
  const words = situation.toLowerCase();
  if (
    fits.some(meets) ||
    spec.tests.some(({ group, text }) => words.length > 5 && `${group} ${text}`.toLowerCase().includes(words))
  )
    return 'tested';

  const opposed = condition.isSimple ? spec.traces.find(meets) : undefined;
  if (opposed) {
    const message = `The edge case ${quote(at.text)} has a test that expects something else: ${quote(opposed.test.text)}.`;
    return { at, message, fix: 'Make the edge case and the test agree.' };
  }
  if (
    fits.some((trace) => meets(trace) === undefined) ||
    (spec.hasUnreadTests && !condition.isSimple && outcome.kind !== 'error')
  ) {
    // A situation in prose cannot be evaluated. It counts as tested if only one rule raises its error.
    const type = outcome.kind === 'error' ? outcome.type : undefined;
    const raisers = spec.rules.filter((rule) => rule.outcome.kind === 'error' && rule.outcome.type === type);
    return type && raisers.length === 1 && !condition.isSimple && !raisers[0]?.condition?.isSimple
      ? 'tested'
      : 'open';
  }
  return {
    at,
    message: `The edge case ${quote(at.text)} has no corresponding test.`,
    fix: `Add test: ${testWhere(spec, situation, condition, outcome)}`,
  };
}

export const edgeCasesTested: Check = {
  id: 'rune/X2',
  level: 'warning',
  title: 'All EDGE_CASES have tests',
  summary: 'Each entry of EDGE_CASES has a test.',
  reason: 'Tests are generated from TESTS, so an edge case that is only listed is never run.',
  examples: {
    bad: withField('EDGE_CASES', 'age = 0: returns 5'),
    good: withField('EDGE_CASES', 'age = 12: returns 9'),
  },
  check: eachSpec(['TESTS'], function* (spec) {
    const open: Item[] = [];
    for (const item of itemsOf(spec, 'EDGE_CASES')) {
      const result = judgeEdgeCase(spec, item);
      if (result === 'open') open.push(item);
      else if (result !== 'tested') yield result;
    }
    yield* undecided(open, 'without running code, it cannot be told whether a test covers');
  }),
};
