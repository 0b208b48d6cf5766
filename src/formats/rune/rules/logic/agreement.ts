import { collapseSpace } from '../../../../core/words.ts';
import { anyOf, isWord } from '../../../../english/word-list.ts';
import { type Failure, isFailure, type Outcome, type Result } from './outcome.ts';
import { equal } from './truth.ts';
import { memberOf, Named, type Value } from './values.ts';

/** `message` means that only the wording of an error differs. */
export type Agreement = 'same' | 'possible' | 'message' | 'conflict';

// Each of these has subclasses, so another name need not be another error.
const GENERAL_KIND = anyOf('Base, Runtime, Standard, OS, IO, Lookup, Arithmetic, Argument(?=Ex), Logic');
const GENERAL_TYPE = isWord(`${GENERAL_KIND}?(?:Error|Exception), Err, Throwable, New, Errorf`, '');
const INTERPOLATION = /[$#]?\{[^{}]{0,80}\}|%[.\d]{0,5}[sdvwqf]|\$\w+|<\w{1,40}>/;

export function agreement(rule: Outcome, test: Outcome): Agreement {
  if (rule.kind === 'error' && test.kind === 'error') {
    const [own, theirs] = [rule.type, test.type].map((type) => type?.split(/\.|::/).at(-1));
    const isSpecific = (type?: string): boolean => type !== undefined && !GENERAL_TYPE.test(type);
    const isVariant = (of?: string, type?: string): boolean => type?.startsWith(`${of}::`) ?? false;
    if (
      own !== theirs &&
      isSpecific(own) &&
      isSpecific(theirs) &&
      !isVariant(own, test.type) &&
      !isVariant(theirs, rule.type)
    )
      return 'conflict';
    if (rule.message === undefined || test.message === undefined)
      return own === theirs || !theirs ? 'same' : 'possible';
    return fitsMessage(rule.message, test.message, test.isPartial) ? 'same' : 'message';
  }
  if (rule.kind === 'value' && test.kind === 'value')
    return compareValues(
      (test.path ?? []).reduce(memberOf, rule.value),
      test.value,
      (test.path?.length ?? 0) > 0,
    );
  if (rule.kind === 'unknown' || test.kind === 'unknown') return 'possible';
  const [error, result] = (rule.kind === 'error' ? [rule, test] : [test, rule]) as [Failure, Result];
  return mayStandFor(error, result) ? 'possible' : 'conflict';
}

/** A status code, a message or an object may be the error that the other side speaks of. */
function mayStandFor({ type, isReturned }: Failure, { value, path = [], written = '' }: Result): boolean {
  if (isReturned && (path.length > 0 || value === undefined || value instanceof Map)) return true;
  if (type !== undefined) return written.includes(type);
  return isFailure(value) || (isReturned === true && (typeof value === 'string' || value instanceof Named));
}

function compareValues(given: Value, expected: Value, isPart: boolean): Agreement {
  if (typeof given === 'string' && typeof expected === 'string') {
    if (given === expected || (INTERPOLATION.test(given) && fitsMessage(given, expected))) return 'same';
    return isPart && given.includes(' ') ? 'message' : 'conflict';
  }
  const pairs = pairUp(given, expected);
  if (!pairs) {
    const isEqual = equal(given, expected);
    return isEqual === undefined ? 'possible' : isEqual ? 'same' : 'conflict';
  }
  const parts = pairs.map(([left, right]) => compareValues(left, right, true));
  return (['conflict', 'message', 'possible'] as const).find((worst) => parts.includes(worst)) ?? 'same';
}

function pairUp(left: Value, right: Value): [Value, Value][] | undefined {
  if (left instanceof Map && right instanceof Map && left.size > 0)
    return [...left].map(([key, value]) => [value, right.get(key)]);
  const isSameLength = Array.isArray(left) && Array.isArray(right) && left.length === right.length;
  return isSameLength ? left.map((value, index) => [value, right[index]]) : undefined;
}

/** Whether a test's message is the rule's, with anything in place of a `{name}` or `%s`. */
function fitsMessage(template: string, message: string, isPartial = false): boolean {
  const tidy = (text: string): string => collapseSpace(text).replace(/["“”‘’]/g, "'");
  const [pattern, text] = [tidy(template), tidy(message)];
  const [first = '', ...pieces] = pattern.split(INTERPOLATION);
  if (isPartial) return pieces.length > 0 || pattern.includes(text) || /[*^$\\]/.test(text);
  if (pieces.length === 0) return pattern === text;
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of pieces)
    at = at < 0 || !text.includes(piece, at) ? -1 : text.indexOf(piece, at) + piece.length;
  return at >= 0 && text.endsWith(pieces.at(-1) ?? '');
}
