import { flatten, isGroup, spell, splitList, type Token, tokenize, unquote } from './tokens.ts';
import { type Bindings, isKnown, readValue, type Value } from './values.ts';

export interface Failure {
  kind: 'error';
  type?: string;
  message?: string;
  /** Whether the message is only a part or a pattern. */
  isPartial?: boolean;
  /** Whether it is returned rather than raised. */
  isReturned?: boolean;
}

export interface Result {
  kind: 'value';
  value: Value;
  /** Leads to the part of the result that a test looks at, as in `f(x)[0]`. */
  path?: Value[];
  written?: string;
}

/** What a rule does, or what a test expects. */
export type Outcome = Failure | Result | { kind: 'unknown' };

export const UNKNOWN_OUTCOME: Outcome = { kind: 'unknown' };
export const RAISES = /^(?:raises?|throws?|panics?|panic!|rejects?)$/i;

const ERROR_WORD = /^(?:[Ee]rr(?:or)?|[Ee]rr[A-Z]\w*|[A-Z]\w*(?:Error|Exception)|Errorf|errors|Exception)$/;

/** Reads `raise E("m")`, `return v` and their forms in other languages. */
export function readOutcome(tokens: readonly Token[], bindings?: Bindings): Outcome {
  const [verb, ...rest] = tokens.at(-1)?.text === '.' ? tokens.slice(0, -1) : tokens;
  if (verb && RAISES.test(verb.text)) return readError(rest);
  return verb && /^returns?$/i.test(verb.text) ? readResult(rest, bindings) : UNKNOWN_OUTCOME;
}

/** Go and Rust return their errors. */
export function readResult(tokens: readonly Token[], bindings?: Bindings): Outcome {
  const elements = splitList(tokens.length === 1 && isGroup(tokens[0], '(') ? tokens[0].items : tokens);
  const last = (elements.at(-1) ?? []).filter(({ text }) => !/^(?:an?|the|new|fmt|\.|&)$/.test(text));
  const isFlagged =
    typeof readValue(elements[0] ?? []) === 'boolean' && last.length === 1 && last[0]?.text === 'errors';
  if (ERROR_WORD.test(last[0]?.text ?? '') && !isFlagged && spell(last) !== 'errors')
    return { ...readError(elements.at(-1) ?? []), isReturned: true };
  // The commas of "return the id, name and score" make no tuple.
  const isProse = tokens.some(
    (token, index) => token.kind !== 'symbol' && tokens[index + 1]?.kind === 'word',
  );
  const isTuple = splitList(tokens).length > 1 && !isProse;
  const value = isTuple ? elements.map((each) => readValue(each, bindings)) : readValue(tokens, bindings);
  const mayBeError =
    !isKnown(value) &&
    flatten(tokens).some(({ kind, text }) => kind === 'word' && /err|exception|fail|raise|throw/i.test(text));
  return mayBeError ? UNKNOWN_OUTCOME : { kind: 'value', value, written: spell(tokens) };
}

function readError(tokens: readonly Token[]): Failure {
  const all = flatten(tokens);
  const at = all.findIndex((token) => token.kind === 'string');
  const lead = all
    .slice(0, at < 0 ? undefined : at)
    .filter(({ text }) => !/^(?:an?|the|new|with|error|Err|\\)$/.test(text) && !text.startsWith('('));
  // The last name of `errors.NotFound` or `ParseError::Empty`.
  const end = lead.findIndex(
    (token, index) => token.kind === 'word' && !['.', '::'].includes(lead[index + 1]?.text ?? ''),
  );
  const name = lead[end]?.text ?? '';
  const hasChoice = all.some((token) => token.text === 'or');
  const type =
    /^[A-Z]|_(?:error|argument|range)$/.test(name) && !hasChoice && !/^(?:New|Errorf)$/.test(name)
      ? spell(lead.slice(0, end + 1))
      : undefined;
  const quoted = all[at];
  // In C#, the string of an ArgumentNullException is a parameter's name. Further on, one may be anything.
  const isMessage =
    quoted &&
    !/^Argument(?:Null|OutOfRange)/.test(name) &&
    !lead.some(({ text }) => /^(?:for|when|if|on|code|field)$/.test(text));
  if (!isMessage) return { kind: 'error', type };
  const isJoined = ['+', '.', '%'].includes(all[at + 1]?.text ?? '') && all[at + 2] !== undefined;
  const isPartial = lead.some(({ text }) => /^(?:contain|match|includ|mention|start)/.test(text));
  return { kind: 'error', type, message: unquote(quoted) + (isJoined ? '{}' : ''), isPartial };
}

export function outcomeOf(text: string): Outcome {
  return readOutcome(tokenize(text));
}

/** A result that reports failure without an error: false, null, a negative code, or `(False, "why")`. */
export function isFailure(value: Value): boolean {
  if (Array.isArray(value))
    return value.length > 1 && (value[0] === false || value[0] === null || value.at(-1) === false);
  if (value instanceof Map) return value.has('error') || [...value.values()].includes(false);
  return value === false || value === null || (typeof value === 'number' && value < 0);
}

export function messageOf(outcome: Outcome): string | undefined {
  if (outcome.kind !== 'value') return outcome.kind === 'error' ? outcome.message : undefined;
  const { value } = outcome;
  const parts: unknown[] = value instanceof Map ? [...value.values()] : [value].flat(2);
  return parts.findLast((part) => typeof part === 'string');
}
