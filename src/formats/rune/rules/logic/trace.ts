import { type Agreement, agreement } from './agreement.ts';
import type { BehaviorRule } from './behavior.ts';
import type { Binding } from './binding.ts';
import type { Outcome } from './outcome.ts';
import type { Call, TestCase } from './test-case.ts';
import { every, not, some, type Truth } from './truth.ts';
import type { Bindings } from './values.ts';

export interface Match {
  rule: BehaviorRule;
  /** True when the arguments are known to meet its condition. */
  isCertain: boolean;
  agreement: Agreement;
}

/** One call of a test, followed through BEHAVIOR from the top. */
export interface Trace {
  test: TestCase;
  call: Call;
  binding?: Binding;
  /** The rules that it may trigger, in order. If it is known to end at one, that is the last. */
  matches: Match[];
  end?: Match;
}

export interface Flow {
  rules: readonly BehaviorRule[];
  /** In a class, the rules of several methods share one list, so none ends the walk for the others. */
  isClass: boolean;
}

export function follow(
  { rules, isClass }: Flow,
  values: Bindings,
  expected: Outcome,
): Pick<Trace, 'matches' | 'end'> {
  const args = new Map(values);
  const matches: Match[] = [];
  const applies = new Map<BehaviorRule | undefined, Truth>([[undefined, true]]);
  // For each list, whether one of its WHEN rules has applied without ending the function.
  const handled = new Map<BehaviorRule | undefined, Truth>();
  for (const rule of rules) {
    const wasHandled = handled.has(rule.parent) ? handled.get(rule.parent) : false;
    const own =
      rule.kind === 'otherwise' ? (isClass ? undefined : not(wasHandled)) : meets(rule, args, isClass);
    const truth = every([applies.get(rule.parent), own]);
    // A loop or an IF may never run what it holds.
    applies.set(rule, rule.kind === 'step' && !/^STEP\b/.test(rule.text) ? every([truth, undefined]) : truth);
    if (truth === false || rule.kind === 'detail') continue;
    const match = { rule, isCertain: truth === true, agreement: agreement(rule.outcome, expected) };
    matches.push(match);
    if (truth && rule.isFinal && !isClass) return { matches, end: match };
    if (rule.kind === 'when' && !rule.isFinal) handled.set(rule.parent, some([wasHandled, truth]));
    for (const name of rule.changes) if (args.has(name)) args.set(name, undefined);
  }
  return { matches };
}

function meets({ condition }: BehaviorRule, args: Bindings, isClass: boolean): Truth {
  if (!condition) return true;
  const isForAnotherMethod =
    isClass && args.size > 0 && condition.isSimple && !condition.parameters.some((name) => args.has(name));
  return isForAnotherMethod ? false : condition.holds(args);
}

const HARMLESS_STEP = /^(?:CALCULATE|COMPUTE|ROUND|SET|TRIM|STRIP|SORT|FORMAT|STEP|LOG|INITIALI[SZ]E)\b/;

/** The matches that could give what the test expects, even if in other words. */
export function explanations({ matches, call }: Trace): Match[] {
  return matches.filter(({ rule, agreement }) => {
    if (agreement === 'conflict') return false;
    if (rule.isFinal || rule.kind !== 'step') return true;
    // A step gives no result of its own unless it says so, though most can fail.
    return (
      /\b(?:return|raise|throw)/i.test(rule.text) ||
      (call.expected.kind !== 'value' && !HARMLESS_STEP.test(rule.text))
    );
  });
}
