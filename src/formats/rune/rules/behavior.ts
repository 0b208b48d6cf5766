import { groupBy } from '../../../core/collections.ts';
import { clip, quote } from '../../../core/words.ts';
import type { RuneSpec } from '../read/model.ts';
import { type Check, doubtfulIf, eachSpec, type Fault, labelOf } from './check.ts';
import { breaking } from './examples.ts';
import type { BehaviorRule } from './logic/behavior.ts';
import { isFailure, messageOf } from './logic/outcome.ts';

const SHAPE = 'WHEN <condition> THEN <action>';

function asWhenThen(text: string): string {
  const [, condition, action] =
    /^(?:if|when) (.+?)(?:,? then |, |: | [-=]> | → |(?= (?:return|raise|throw)s? )) ?(.+)$/i.exec(
      clip(text, 400),
    ) ?? [];
  if (condition) return `WHEN ${condition} THEN ${action}`;
  if (/^(?:[Rr]eturn|[Cc]alculate|[Cc]ompute)\b/.test(text))
    return clip(text, 400).replace(/^\w+/, (verb) => verb.toUpperCase());
  return /^else\b/i.test(text) ? clip(text, 400).replace(/^else[,:]?/i, 'OTHERWISE') : SHAPE;
}

function formFault(rule: BehaviorRule, isStrict: boolean): Fault | undefined {
  const fault = (what: string, fix = asWhenThen(rule.text)): Fault => ({
    at: rule,
    message: `Found ${quote(rule.text)}, ${what}.`,
    fix,
  });
  if (rule.kind === 'prose' && rule.hasChildren && !isStrict) return undefined;
  if (rule.kind === 'prose')
    return fault(
      `where a rule must start with WHEN${isStrict ? ' or OTHERWISE' : ', OTHERWISE or a step in capitals such as RETURN'}`,
    );
  if (rule.kind === 'step' && isStrict)
    return fault('a step; the strict profile allows only WHEN/THEN and OTHERWISE');
  if (rule.kind === 'step' && /^(?:THEN|ELSE|WHN|WEHN|WEN)\b/.test(rule.text))
    return fault('where a rule must start with WHEN or OTHERWISE');
  if (rule.kind === 'step' || rule.kind === 'detail') return undefined;
  if (rule.kind === 'when' && rule.trigger === '') return fault('which has no condition', SHAPE);
  if (!rule.action && !rule.hasChildren)
    return fault(rule.action === undefined ? 'which has no THEN' : 'which has no action');
  if (
    /^OTHERWISE/.test(rule.text) ||
    (/^WHEN/.test(rule.text) && (rule.action === undefined || /\bTHEN\b/.test(rule.text)))
  )
    return undefined;
  const fix = clip(
    rule.kind === 'when' ? `WHEN ${rule.trigger} THEN ${rule.action ?? ''}` : `OTHERWISE ${rule.action}`,
    400,
  );
  return { ...fault('whose keywords are not in capitals', fix), ...doubtfulIf(!isStrict) };
}

export const whenThen: Check = {
  id: 'rune/C3',
  level: 'error',
  title: 'BEHAVIOR uses WHEN/THEN format',
  summary:
    'Each rule is WHEN … THEN …, OTHERWISE …, or (unless the profile is strict) a step such as CALCULATE.',
  reason: 'A rule with a condition and an action can be tested. "Handle errors" cannot.',
  examples: breaking('WHEN age < 12 THEN return 5', 'children pay less'),
  check: eachSpec(['BEHAVIOR'], function* (spec) {
    const faults = spec.rules.flatMap((rule) => formFault(rule, spec.isStrict) ?? []);
    yield* faults;
    if (faults.length > 0 || spec.rules.some((rule) => rule.kind === 'when')) return;
    const message = 'Found no WHEN/THEN rule in BEHAVIOR.';
    yield {
      at: labelOf(spec, 'BEHAVIOR'),
      message,
      fix: `Add "${SHAPE}" for each case that differs.`,
      ...doubtfulIf(!spec.isStrict),
    };
  }),
};

/** An error, or a result such as `(False, "why")` or -1. */
export function reportsFailure({ outcome }: BehaviorRule): boolean {
  if (outcome.kind !== 'value') return outcome.kind === 'error';
  return isFailure(outcome.value) && (messageOf(outcome) !== undefined || typeof outcome.value === 'number');
}

function isBusinessLogic(rule: BehaviorRule): boolean {
  if (rule.kind === 'step') return /^(?:CALCULATE|COMPUTE)\b/.test(rule.text);
  // An early return for empty input is a guard as well.
  const isGuard =
    /\b(?:empty|null|nil|none|blank|missing|undefined)\b|(?:==|is) (?:0|""|'')$|^(?:not |!)\w+$/i.test(
      rule.trigger,
    );
  const isNegative = rule.outcome.kind === 'value' && isFailure(rule.outcome.value);
  return rule.kind === 'when' && rule.isFinal && rule.outcome.kind === 'value' && !isGuard && !isNegative;
}

function* orderFaults(rules: BehaviorRule[], spec: RuneSpec): Iterable<Fault> {
  const fallback = rules.find((rule) => rule.kind === 'otherwise');
  const after = fallback ? rules.slice(rules.indexOf(fallback) + 1) : [];
  if (fallback && after.length > 0) {
    const second = after.find((rule) => rule.kind === 'otherwise');
    // Steps that go on after an if/else, or the rules of a further method, may be meant.
    const mayBeMeant =
      spec.isClass || (!fallback.isFinal && !spec.isStrict && after.every((rule) => rule.kind === 'step'));
    yield {
      at: second ?? fallback,
      message: second
        ? 'Found a second OTHERWISE; a function has one default.'
        : `Found ${quote(after[0]?.text ?? '')} after OTHERWISE, which must be the last rule.`,
      fix: second ? 'Give one of the two a condition with WHEN.' : 'Move OTHERWISE to the end of BEHAVIOR.',
      ...doubtfulIf(mayBeMeant),
    };
  }
  if (spec.isClass) return;
  let logic: BehaviorRule | undefined;
  let exit: BehaviorRule | undefined;
  for (const rule of rules) {
    const isOnInput =
      rule.condition?.isSimple ||
      spec.parameters.has(/^(\w+) is (?:invalid|not valid)$/.exec(rule.trigger)?.[1] ?? '');
    const blocker = exit ?? (rule.outcome.kind === 'error' && isOnInput ? logic : undefined);
    if (rule.kind === 'when' && blocker) {
      const message = `Found ${exit ? 'the unreachable rule' : 'the validation'} ${quote(rule.text)} after ${quote(blocker.text)}; rules apply from the top.`;
      yield {
        at: rule,
        message,
        fix: `Move it above line ${spec.file.lineAt(blocker.start)}.`,
        certainty: 'doubtful',
      };
    }
    if (isBusinessLogic(rule)) logic ??= rule;
    if (rule.kind === 'step' && rule.isFinal) exit ??= rule;
  }
}

export const ruleOrder: Check = {
  id: 'rune/C4',
  level: 'error',
  title: 'BEHAVIOR rules are ordered correctly',
  summary: 'Validations come first, business logic second, and one OTHERWISE last.',
  reason: 'Rules apply from the top, so an early one hides those below it.',
  examples: breaking(/( {2}- WHEN age < 12.*\n)(.*\n)/, '$2$1'),
  check: eachSpec(['BEHAVIOR'], function* (spec) {
    // In a class, a comment starts the rules of another method.
    const lists = groupBy(spec.rules, (rule) => rule.parent ?? (spec.isClass ? rule.group : undefined));
    for (const rules of lists.values()) yield* orderFaults(rules, spec);
  }),
};
