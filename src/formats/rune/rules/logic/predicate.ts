import { singular } from '../../../../english/word-forms.ts';
import { type Operand, readOperand, type Scope } from './operand.ts';
import { charactersNamed, qualityNamed } from './qualities.ts';
import { spell, type Token, tokenize } from './tokens.ts';
import { equal, every, less, not, some, type Truth } from './truth.ts';
import { type Bindings, lengthOf, Named, type Value } from './values.ts';

/** What a condition says of its subject. */
export type Predicate = (subject: Value, args: Bindings) => Truth;
type Relation = (left: Value, right: Value) => Truth;

const greater: Relation = (left, right) => less(right, left);
const ofTexts =
  (holds: (left: string, right: string) => boolean): Relation =>
  (left, right) =>
    typeof left === 'string' && typeof right === 'string' ? holds(left, right) : undefined;
const contains: Relation = (whole, part) => {
  if (whole instanceof Map) return typeof part === 'string' ? whole.has(part) : undefined;
  if (Array.isArray(whole)) return some(whole.map((each) => equal(each, part)));
  return ofTexts((text, piece) => text.includes(piece))(whole, part);
};

export const COMPARISONS: [RegExp, Relation][] = [
  [/^(?:<=|≤|at most)/, (left, right) => not(greater(left, right))],
  [/^(?:>=|≥|at least)/, (left, right) => not(less(left, right))],
  [/^(?:<|(?:less|fewer|lower|smaller) than|below\b|under\b|before\b)/, less],
  [/^(?:>|(?:greater|more|higher|larger) than|above\b|over\b|after\b|exceeds?\b)/, greater],
  [/^shorter than/, (left, right) => less(lengthOf(left), right)],
  [/^longer than/, (left, right) => greater(lengthOf(left), right)],
  [/^(?:!==?|≠)/, (left, right) => not(equal(left, right))],
  [/^(?:={1,3}|equals?(?: to)?\b|exactly\b)/, equal],
  [
    /^(?:divisible by|a multiple of)/,
    (left, right) =>
      typeof left === 'number' && typeof right === 'number' && right ? left % right === 0 : undefined,
  ],
];
const TEXT_RELATIONS: [RegExp, Relation][] = [
  [/^(?:starts?|begins?) with/, ofTexts((text, piece) => text.startsWith(piece))],
  [/^ends? with/, ofTexts((text, piece) => text.endsWith(piece))],
  [/^(?:contains?|includes?|has|have)\b/, contains],
];
const MEMBERSHIP = /^(?:in|one of)\b/;
const SIZE_UNIT = /^(?:char|character|item|element|byte)s?$|^entries$/;

/** The words that the "5" of "divisible by 3 and 5" shares with the part before it. */
export function verbOf(predicate: readonly Token[]): string {
  const text = spell(predicate).toLowerCase();
  const verbs = [...COMPARISONS, ...TEXT_RELATIONS].map(([verb]) => verb).concat(MEMBERSHIP);
  return verbs.map((verb) => verb.exec(text)?.[0]).find(Boolean) ?? '';
}

/** Reads what follows the subject, once "is" and "not" are gone. */
export function readPredicate(tokens: readonly Token[], scope: Scope): Predicate | undefined {
  const text = spell(tokens);
  const after = (verb: RegExp): Token[] | undefined => {
    const match = verb.exec(text.toLowerCase());
    return match ? tokenize(text.slice(match[0].length)) : undefined;
  };
  const quality = qualityNamed(text.replace(/^contains? (?=only)/, ''));
  if (quality) {
    scope.constants.push(...quality.thresholds);
    return quality.holds;
  }
  const range = after(/^between\b/);
  if (range) return readRange(range, scope);
  const counted = after(
    /^(?:has|have|contains?) (?=(?:more|fewer|less) than|at (?:least|most)|exactly|[<>\d])/,
  );
  if (counted) return SIZE_UNIT.test(counted.at(-1)?.text ?? '') ? readPredicate(counted, scope) : undefined;
  for (const [verb, relation] of COMPARISONS) {
    const object = after(verb);
    if (object) return readComparison(object, relation, scope, /^(?:short|long)er/.test(text));
  }
  const members = after(MEMBERSHIP);
  if (members)
    return relate(readOperand(members, scope), (part, whole) =>
      isInterval(members) ? undefined : contains(whole, part),
    );
  for (const [verb, relation] of TEXT_RELATIONS) {
    const object = after(verb);
    if (object) return readTextRelation(object, relation, scope);
  }
  return readComparison(tokens, equal, scope);
}

/** `in [1, 100]` may be two numbers or all between them. */
function isInterval([list]: readonly Token[]): boolean {
  return (
    list?.items.filter((item) => item.text === ',').length === 1 &&
    list.items.some((item) => item.kind === 'number')
  );
}

function relate(object: Operand | undefined, relation: Relation): Predicate | undefined {
  return object && ((subject, args) => relation(subject, object(args)));
}

function readComparison(
  tokens: readonly Token[],
  relation: Relation,
  scope: Scope,
  isLength = false,
): Predicate | undefined {
  if (tokens.length > 1 && SIZE_UNIT.test(tokens.at(-1)?.text ?? '')) {
    const measure = (value: Value): Value =>
      isLength || typeof value === 'number' ? value : lengthOf(value);
    return relate(readOperand(tokens.slice(0, -1), scope), (left, right) => relation(measure(left), right));
  }
  const written = spell(tokens);
  return relate(readOperand(written === 'zero' ? tokenize('0') : tokens, scope), relation);
}

/** People disagree on whether "between" includes its ends, so an end is undecided unless the rule says. */
function readRange(tokens: readonly Token[], scope: Scope): Predicate | undefined {
  const note = /^\(?(in|ex)clusive\)?$/.exec(tokens.at(-1)?.text ?? '')?.[1];
  const bounds = note ? tokens.slice(0, -1) : tokens;
  const at = bounds.findIndex((token) => token.text === '..');
  const [low, high] = [readOperand(bounds.slice(0, at), scope), readOperand(bounds.slice(at + 1), scope)];
  if (at < 0 || !low || !high) return undefined;
  return (subject, args) => {
    if (equal(subject, low(args)) || equal(subject, high(args))) return note ? note === 'in' : undefined;
    return every([greater(subject, low(args)), less(subject, high(args))]);
  };
}

function readTextRelation(tokens: readonly Token[], relation: Relation, scope: Scope): Predicate | undefined {
  const text = spell(tokens);
  const characters = relation === contains ? charactersNamed(text) : undefined;
  if (characters) return (subject) => (typeof subject === 'string' ? characters.test(subject) : undefined);
  const quality = relation === contains ? qualityNamed(singular(text)) : undefined;
  if (quality?.thresholds.length) {
    scope.constants.push(...quality.thresholds);
    return (subject) => (Array.isArray(subject) ? some(subject.map(quality.holds)) : undefined);
  }
  // Marks such as @ and http:// are often left unquoted.
  const isBare = /^(?:\w*:\/\/|[^\w\s"'`“‘([{]{1,3})$/.test(text);
  const object = readOperand(isBare ? tokenize(JSON.stringify(text)) : tokens, scope);
  return relate(object, (left, right) => (right instanceof Named ? undefined : relation(left, right)));
}
