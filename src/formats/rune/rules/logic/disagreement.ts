import type { RuneSpec } from '../../read/model.ts';
import { type Item, itemsOf } from '../../read/written.ts';
import { isHedged } from './behavior.ts';
import { parameterNamed } from './operand.ts';
import { tokenize } from './tokens.ts';
import { explanations, type Match, type Trace } from './trace.ts';

/** How a test's expectation is at odds with BEHAVIOR. */
export type Disagreement =
  /** It is known to reach a rule that gives something else. */
  | { kind: 'result'; match: Match }
  | { kind: 'message'; match: Match; isProven: boolean }
  /** It expects an error that no rule raises for its input. A constraint may be what it is about. */
  | { kind: 'no-rule'; constraint?: Item };

const SPEAKS_OF_FAILURE = /raise|throw|err|exception|fail|abort|refuse|signal|propagate|validate/i;

export function constrainedParameter({ text }: Item, parameters: ReadonlySet<string>): string | undefined {
  const words = tokenize(text.slice(0, 100));
  return [3, 2, 1].map((count) => parameterNamed(words.slice(0, count), parameters)).find(Boolean);
}

export function disagreementOf(spec: RuneSpec, trace: Trace): Disagreement | undefined {
  const { call, binding } = trace;
  if (call.expected.kind === 'unknown' || binding?.fault) return undefined;
  const candidates = explanations(trace);
  // "raises E when the bank is down" depends on more than its arguments.
  const end = isHedged(trace.test.text) ? undefined : trace.end;
  const reworded = candidates.filter((match) => match.agreement === 'message');
  const others = candidates.filter((match) => match.agreement !== 'message');
  const match = reworded.find((each) => each.isCertain) ?? reworded[0];
  if (match && others.every(({ rule }) => rule.kind === 'step' && !rule.isFinal)) {
    return { kind: 'message', match, isProven: others.length === 0 && !spec.isClass };
  }
  if (call.expected.kind !== 'error')
    return end && candidates.length === 0 ? { kind: 'result', match: end } : undefined;
  // A step explains an expected error only if its action mentions a failure.
  if (
    candidates.some(
      ({ rule }) => (rule.isFinal && rule.kind !== 'step') || SPEAKS_OF_FAILURE.test(rule.action ?? ''),
    )
  )
    return undefined;

  const constraint = likeliestConstraint(spec, trace);
  const isProven =
    end &&
    candidates.length === 0 &&
    (end.rule.kind === 'when' || end.rule.outcome.kind === 'error' || !constraint);
  // Passing the wrong type fails before any rule applies.
  return isProven && call.expected.type !== 'TypeError'
    ? { kind: 'result', match: end }
    : { kind: 'no-rule', constraint };
}

/** The constraint that the test most likely breaks: one on an argument whose value no passing test uses. */
function likeliestConstraint(spec: RuneSpec, { binding }: Trace): Item | undefined {
  const passing = spec.traces.filter(({ call }) => call.expected.kind === 'value');
  const constraints = itemsOf(spec, 'CONSTRAINTS').flatMap((item) => {
    const name = constrainedParameter(item, spec.parameters) ?? '';
    return binding?.given.has(name) ? [{ item, name }] : [];
  });
  const unusual = [...(binding?.given ?? [])].filter(
    ([name, { text }]) => !passing.some((other) => other.binding?.given.get(name)?.text === text),
  );
  return (constraints.findLast(({ name }) => unusual.some(([each]) => each === name)) ?? constraints[0])
    ?.item;
}
