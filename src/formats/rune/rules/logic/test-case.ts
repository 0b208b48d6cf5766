import { isWord } from '../../../../english/word-list.ts';
import type { Item } from '../../read/written.ts';
import { type Outcome, RAISES, readOutcome, readResult, UNKNOWN_OUTCOME } from './outcome.ts';
import { flatten, isGroup, spell, splitAt, splitList, type Token, tokenize } from './tokens.ts';
import { type Bindings, readValue, type Value } from './values.ts';

export interface Argument {
  keyword?: string;
  text: string;
  value: Value;
}

export interface Call {
  name: string;
  /** What stands before the name in its statement, such as `await cart.`. */
  lead: string;
  args: Argument[];
  /** Without brackets, as Ruby calls a method or Python reads a property. */
  isBare: boolean;
  expected: Outcome;
}

/**
 * `exact` is `f(x) == v` or `f(x) raises E`. `assertion` is any other form that states a result, `loose`
 * a call followed by prose, and `prose` has no call.
 */
export type TestForm =
  'exact' | 'assertion' | 'loose' | 'prose' | 'no-result' | 'single-equals' | 'unbalanced';

export interface TestCase extends Item {
  form: TestForm;
  /** The calls of the functions that the spec declares. */
  calls: Call[];
  /** When there is no such call, the function that it calls instead. */
  undeclaredCall?: Call;
}

const EQUALS = /^(?:===?|=>|->|→|equals|is)$/;
const ASSERTING_WORDS = `in, is, Is, Throws, equals, contains, matches, instanceof, returns?, resolves, yields,
  assert*!?, expect, should*, to[A-Z]*, is_\\w+, not`;
const ASSERTS = isWord(`[=!]==?, [<>]=?, [≈≤≥≠~!→], =>, ->, ${ASSERTING_WORDS}`, '');
const BUILT_INS = `new, len, str, int, float, list, set, dict, tuple, sorted, sum, abs, round, type, isinstance,
  all, any, count, strlen, strcmp, print, Some, Ok, Err, range, typeof`;
const HELPER = isWord(`${BUILT_INS}, expect, assert*!?, raises, approx, *(?:Error|Exception)`, '');
const FAILS = /raise|throw|panic|reject|fail|err|except|catch/i;
const EXPECTS_ERROR = /^(?:toThrow\w*|assert_?(?:[Tt]hrows|[Rr]aises)|Throws|raises|rejects|raise_error)$/;
const NOTE = /^(?:#|\/\/|—|–)$/;

export function readTestCase(item: Item, isDeclared: (name: string) => boolean): TestCase {
  const statements = splitAt(tokenize(item.text), ({ kind, text }) => kind === 'newline' || text === ';')
    .map((tokens) => splitAt(tokens, ({ text }) => NOTE.test(text))[0] ?? [])
    .filter((tokens) => tokens.length > 0);
  const all = flatten(statements.flat());
  const words = all.filter(({ kind }) => kind === 'word' || kind === 'symbol').map(({ text }) => text);
  const asserts = words.some((word) => ASSERTS.test(word) || RAISES.test(word));
  const speaksOfFailure = words.some((word) => FAILS.test(word) && !isDeclared(word));
  const implied: Outcome =
    asserts && !speaksOfFailure ? { kind: 'value', value: undefined } : UNKNOWN_OUTCOME;

  const bindings = new Map<string, Value>();
  const calls: Call[] = [];
  for (const tokens of statements) {
    for (const call of findCalls(tokens, isDeclared, bindings, implied)) calls.push(call);
    const [target, mark, ...value] = /^(?:const|let|var)$/.test(tokens[0]?.text ?? '')
      ? tokens.slice(1)
      : tokens;
    // Any other statement that starts with a variable may change it.
    if (target?.kind === 'word')
      bindings.set(target.text, /^:?=$/.test(mark?.text ?? '') ? readValue(value, bindings) : undefined);
  }
  const [only, another] = calls;
  const expectsError = words.some((word) => EXPECTS_ERROR.test(word)) && !words.includes('not');
  if (only?.expected.kind === 'unknown' && !another && expectsError) only.expected = { kind: 'error' };
  const undeclaredCall =
    calls.length > 0
      ? undefined
      : statements
          .map((tokens) =>
            findCalls(tokens, (name) => !HELPER.test(name), bindings, implied).find((call) =>
              isWritten(call, item.text),
            ),
          )
          .findLast(
            (call) =>
              call &&
              /^(?:[\w$]+ ?:?= ?)?(?:await |assert |new |len\()*(?:[\w$]+(?:\.|::|->))*$/.test(call.lead),
          );
  const form =
    calls.length === 0 && !undeclaredCall
      ? words.includes('==')
        ? 'assertion'
        : 'prose'
      : formOf(statements, all, asserts, (calls[0] ?? undeclaredCall)?.name);
  return { ...item, form, calls, undeclaredCall };
}

/** Brackets in prose, as in "Idempotent (always)" and "parcel(s)", make no call. */
function isWritten({ name, isBare }: Call, text: string): boolean {
  return !isBare && !text.includes(`${name} (`) && !text.includes(`${name}(s) `);
}

function formOf(statements: Token[][], all: Token[], asserts: boolean, callee?: string): TestForm {
  const [only = [], ...more] = statements;
  const at = only.findIndex((token) => isGroup(token, '('));
  const [verb, ...rest] = only.slice(at + 1);
  // An apostrophe in a trailing remark is no fault.
  if (all.some(({ isStray, text }) => isStray && text !== "'")) return 'unbalanced';
  if (
    /^(?:===?|raises|throws|returns)$/.test(statements.at(-1)?.at(-1)?.text ?? '') &&
    !(verb?.text === 'throws')
  )
    return 'no-result';
  if (more.length > 0) return asserts ? 'assertion' : 'loose';
  if (verb?.text === '=') return 'single-equals';
  const isDirect = /^[\w$.:>?!-]+$/.test(spell(only.slice(0, at))) && only[at - 1]?.text === callee;
  const namesType = /^[\w.:\\]+$/.test(spell(isGroup(rest.at(-1), '(') ? rest.slice(0, -1) : rest));
  if (isDirect && (verb?.text === '==' || (verb?.text === 'raises' && namesType))) return 'exact';
  if (
    asserts &&
    !(verb && /^(?:is|should)$/.test(verb.text) && readValue(rest) === undefined && rest.length > 3)
  )
    return 'assertion';
  return verb ? 'loose' : 'no-result';
}

function findCalls(
  tokens: readonly Token[],
  isWanted: (name: string) => boolean,
  bindings: Bindings,
  implied: Outcome,
  outer?: string,
): Call[] {
  const leadOf = (index: number): string =>
    (outer ?? '') +
    spell(tokens.slice(Math.max(0, index - 12), index + 1))
      .slice(0, -(tokens[index]?.text.length ?? 0))
      .slice(-200);
  return tokens.flatMap((token, index): Call[] => {
    if (token.kind === 'group')
      return findCalls(token.items, isWanted, bindings, implied, `${leadOf(index).slice(-100)}(`);
    const at = token.kind === 'word' && isWanted(token.text) ? argumentsAt(tokens, index) : undefined;
    if (at === undefined) return [];
    const lead = leadOf(index);
    const isWhole =
      outer === undefined &&
      /^(?:assert |await |new )*(?:[\w$]+(?:\([^()]*\)|\{[^{}]*\})?(?:\.|::|->))*$/.test(lead);
    const stated = isWhole ? readExpectation(tokens.slice(at + 1, at + 200), bindings) : undefined;
    const args = splitList(tokens[at]?.items ?? []).map((part) => readArgument(part, bindings));
    return [{ name: token.text, lead, args, isBare: at === index, expected: stated ?? implied }];
  });
}

/** The index of a call's brackets, past any type arguments, or of its name if it has none. */
function argumentsAt(tokens: readonly Token[], name: number): number | undefined {
  const next = tokens.slice(name + 1, name + 16);
  const isTouching = next[0]?.start === tokens[name]?.end;
  if (isGroup(next[0], '(')) return isTouching || name === 0 ? name + 1 : undefined;
  const isMember = tokens[name - 1]?.text === '.' || /[?!]$/.test(tokens[name]?.text ?? '');
  if (isMember && /^(?:===?|raises|is)$/.test(next[0]?.text ?? '')) return name;
  const at = next.findIndex((token) => isGroup(token, '('));
  return isTouching && at > 0 && /^(?:(?:::)?<.*>|\[\w+\])$/.test(spell(next.slice(0, at)))
    ? name + 1 + at
    : undefined;
}

function readArgument(tokens: Token[], bindings: Bindings): Argument {
  const [name, mark, ...value] = tokens;
  const isKeyword = name?.kind === 'word' && (mark?.text === '=' || mark?.text === ':') && value.length > 0;
  const own = isKeyword ? value : tokens;
  return { keyword: isKeyword ? name.text : undefined, text: spell(own), value: readValue(own, bindings) };
}

function readExpectation(tokens: Token[], bindings: Bindings): Outcome | undefined {
  const path: Value[] = [];
  while (isGroup(tokens[0], '[') || (tokens[0]?.text === '.' && !isGroup(tokens[2], '('))) {
    const [step, member] = tokens.splice(0, tokens[0]?.text === '.' ? 2 : 1);
    path.push(member ? (member.kind === 'word' ? member.text : undefined) : readValue(step?.items ?? []));
  }
  if (spell(tokens) === '.is_err()') return { kind: 'error' };
  if (tokens[0]?.text === 'should') tokens.shift();
  const [verb, ...rest] = tokens;
  const isEquation = EQUALS.test(verb?.text ?? '') && !RAISES.test(rest[0]?.text ?? '');
  const outcome = isEquation
    ? readResult(rest, bindings)
    : readOutcome(EQUALS.test(verb?.text ?? '') ? rest : tokens, bindings);
  if (outcome.kind === 'value') return { ...outcome, path };
  return outcome.kind === 'error' ? outcome : undefined;
}
