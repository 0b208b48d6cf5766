import { collapseSpace, unwrap } from '../../../../core/words.ts';
import { opensWith } from '../../../../english/word-list.ts';
import type { Item } from '../../read/written.ts';
import { type Condition, readCondition } from './condition.ts';
import { parameterNamed } from './operand.ts';
import { type Outcome, outcomeOf, UNKNOWN_OUTCOME } from './outcome.ts';
import { flatten, tokenize } from './tokens.ts';

export interface BehaviorRule extends Item {
  /** A `step` starts with a verb in capitals, a `detail` is nested in another rule, and `prose` is neither. */
  kind: 'when' | 'otherwise' | 'step' | 'detail' | 'prose';
  parent?: BehaviorRule;
  hasChildren: boolean;
  /** The text between WHEN and THEN. */
  trigger: string;
  /** The text after THEN or OTHERWISE, or a whole step. Undefined for a WHEN without THEN. */
  action?: string;
  condition?: Condition;
  outcome: Outcome;
  /** Whether it ends the function. */
  isFinal: boolean;
  /** The parameters whose value it may change for the rules below. */
  changes: string[];
}

const ENDS = /^(?:return|raise|throw|panic|reject)s?\b/i;
const LAST_CLAUSE = /(?<= and )(?:return|raise|throw)\b/;
const READS_ONLY = opensWith(`validate*, check*, verify*, ensure*, assert*, log*, send*, for*, step*, return*,
  raise*, throw*, look*, fetch*, find*, search*`);
const TRANSFORMS = opensWith(`trim*, strip*, normali[sz]e*, convert*, remove*, replace*, clamp*, cap*, round*,
  lower*, upper*, sanitize*, filter*, clean*, swap*, sort*, treat*, default*, coerce*, drop*, ignore*, dedup*,
  collapse*, truncate*`);

export function readBehavior(
  items: readonly Item[],
  parameters: ReadonlySet<string>,
  language: string,
): BehaviorRule[] {
  const rules = new Map<Item, BehaviorRule>();
  for (const [item, text] of joinContinuations(items)) {
    const parent = item.parent && rules.get(item.parent);
    if (parent) parent.hasChildren = true;
    rules.set(item, {
      ...item,
      ...readRule(text, parent !== undefined, parameters, language),
      text,
      parent,
      hasChildren: false,
    });
  }
  return [...rules.values()];
}

/** THEN and AND may stand on lines or bullets of their own. */
function joinContinuations(items: readonly Item[]): Map<Item, string> {
  const texts = new Map<Item, string>();
  let last: Item | undefined;
  for (const item of items) {
    const text = unwrap(item.text.replace(/^\d{1,3}[.)] +/, ''));
    if (last && /^(?:THEN|AND|OR)\b/.test(text)) texts.set(last, `${texts.get(last)} ${text}`);
    else {
      texts.set(item, text);
      last = item;
    }
  }
  return texts;
}

function readRule(
  text: string,
  isNested: boolean,
  parameters: ReadonlySet<string>,
  language: string,
): Pick<BehaviorRule, 'kind' | 'trigger' | 'action' | 'condition' | 'outcome' | 'isFinal' | 'changes'> {
  const keyword = /^(?:when|otherwise)\b/i.exec(text)?.[0] ?? '';
  const acting = (written: string) => {
    const action = written.replace(/^[\s,:]+/, '').replace(/^THEN\s+/, '');
    const ending =
      ENDS.test(action) || isHedged(action) ? action : action.slice(LAST_CLAUSE.exec(action)?.index);
    // After "return 0 if it is closed", the function may still go on.
    const isFinal = ENDS.test(ending) && !isHedged(ending);
    const outcome = isFinal ? withoutPattern(outcomeOf(ending), parameters) : UNKNOWN_OUTCOME;
    return { action, outcome, isFinal, changes: isFinal ? [] : changedBy(action, parameters) };
  };
  if (/^otherwise/i.test(keyword))
    return { kind: 'otherwise', trigger: '', ...acting(text.slice(keyword.length)) };
  if (keyword === '') {
    const kind = /^[A-ZÀ-ÞА-Я]{2,}(?![A-Za-zÀ-ÿА-я\d_])/.test(text) ? 'step' : isNested ? 'detail' : 'prose';
    return { kind, trigger: '', ...acting(text) };
  }
  const then = findThen(text);
  const trigger = text.slice(keyword.length, then).replace(/^:/, '').trim();
  // 5m is a decimal in C#, and elsewhere minutes, metres or millions.
  const hasUnit = language !== 'csharp' && /[<>=] ?\d+[mMd]\b/.test(trigger);
  const condition = readCondition(hasUnit ? '' : trigger, parameters);
  if (then !== undefined) return { kind: 'when', trigger, condition, ...acting(text.slice(then + 4)) };
  return { kind: 'when', trigger, condition, ...acting(''), action: undefined };
}

/** A string such as "n items", where n is a parameter, shows the result's shape and not its value. */
function withoutPattern(outcome: Outcome, parameters: ReadonlySet<string>): Outcome {
  if (outcome.kind !== 'value' || typeof outcome.value !== 'string') return outcome;
  const words = outcome.value.split(/\W+/);
  const isPattern = words.length > 1 && words.some((word) => parameters.has(word) || /^[NXY]$/.test(word));
  return isPattern ? { ...outcome, value: undefined } : outcome;
}

/** Whether it holds only under a further condition. */
export function isHedged(action: string): boolean {
  return tokenize(action).some(({ text }) => /^(?:if|unless|when|while)$/i.test(text));
}

/** Prefers a THEN outside strings. An apostrophe or an unclosed bracket must not hide the only one. */
function findThen(text: string): number | undefined {
  const words = flatten(tokenize(text)).filter((token) => /^then$/i.test(token.text));
  return words.find((word) => word.text === 'THEN')?.start ?? /\bTHEN\b/.exec(text)?.index ?? words[0]?.start;
}

function changedBy(action: string, parameters: ReadonlySet<string>): string[] {
  if (READS_ONLY.test(action)) return [];
  const target = /^(?:calculate|compute|set|let) (\S{1,80}) (?:=|as|to)/i.exec(collapseSpace(action))?.[1];
  const named = flatten(tokenize(target ?? action)).flatMap(
    (token) => parameterNamed([token], parameters) ?? [],
  );
  return named.length === 0 && TRANSFORMS.test(action) ? [...parameters] : named;
}
