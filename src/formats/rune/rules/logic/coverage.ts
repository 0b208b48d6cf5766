import { groupBy } from '../../../../core/collections.ts';
import type { BehaviorRule } from './behavior.ts';
import { explanations, type Match, type Trace } from './trace.ts';

/** A group of rules that no call is known to trigger, and that share the calls that might. */
export interface Gap {
  rules: BehaviorRule[];
  /** How many calls might trigger them. With none, the rules are proven to be untested. */
  callCount: number;
}

function isBranch(rule: BehaviorRule): boolean {
  return rule.kind === 'when' || rule.kind === 'otherwise';
}

export function coverageGaps(rules: readonly BehaviorRule[], traces: readonly Trace[]): Gap[] {
  const tested = new Set<BehaviorRule>();
  const possible = new Map<BehaviorRule, number[]>(rules.filter(isBranch).map((rule) => [rule, []]));
  for (const [index, trace] of traces.entries()) {
    const candidates = likeliest(explanations(trace).filter(({ rule }) => isBranch(rule) || rule.isFinal));
    const [only, ...others] = candidates.filter(({ rule }) => rule.isFinal);
    // A test that contradicts its rule is reported as that, and not as a missing test too.
    if (trace.end && !only) tested.add(trace.end.rule);
    if (only && others.length === 0 && (only.agreement !== 'possible' || only.rule.kind === 'otherwise'))
      tested.add(only.rule);
    for (const { rule, isCertain } of candidates) {
      if (isCertain && (rule.kind === 'when' || trace.call.expected.kind !== 'error')) tested.add(rule);
      possible.get(rule)?.push(index);
    }
  }
  const open = [...possible.keys()].filter((rule) => !tested.has(rule));
  const rivals = groupBy(open, (rule) => possible.get(rule)?.join());
  return [...rivals.values()].map((each) => ({
    rules: each,
    callCount: possible.get(each[0] as BehaviorRule)?.length ?? 0,
  }));
}

/** A rule with another message is a candidate only when no rule has the test's. */
function likeliest(matches: Match[]): Match[] {
  const hasSame = matches.some((match) => match.agreement === 'same');
  return hasSame ? matches.filter((match) => match.agreement !== 'message') : matches;
}
