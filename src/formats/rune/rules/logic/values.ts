import { isWord } from '../../../../english/word-list.ts';
import { isGroup, spell, splitList, type Token, unquote } from './tokens.ts';

/** A constant, enum member or fixture, of which only the name is known. */
export class Named {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

/** What a literal stands for. `undefined` is a value that cannot be known without running code. */
export type Value = undefined | null | boolean | number | string | Named | Value[] | Map<string, Value>;
export type Bindings = ReadonlyMap<string, Value>;

const MAX_REPEAT = 100_000;
const CONSTANTS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ...['none', 'null', 'nil', 'nullptr', 'undefined'].map((word): [string, Value] => [word, null]),
]);
const NUMBER_TYPE = String.raw`(?:new )?(?:Big)?Decimal, BigDecimal\.valueOf, u?int\d{0,3}, float\d+`;
const WRAPPER = isWord(String.raw`Some, Ok, String::from, Optional\.of, ${NUMBER_TYPE}`, '');
const LIST_MAKER =
  /^(?:vec!|array|(?:List|Set)\.of|Arrays\.asList|listOf|Collections\.(?:emptyList|singletonList))$/;
const NEW_COLLECTION = '(?:Vec|HashMap|HashSet)::new, new *(?:List|Map|Set|Dictionary)(?:<.+)?';
const EMPTY_MAKER = isWord(
  String.raw`list, dict, set, tuple, Map\.of, Array\.Empty<.+, ${NEW_COLLECTION}`,
  '',
);
const TYPED_BRACES = /^(?:\[\d*\]|map\[|new\b.*(?:\[\]|List<.*>(?:\(\))?)$|\(\w+ ?\[\]\)$|(?:std::)?vector<)/;

export function readValue(written: readonly Token[], bindings?: Bindings): Value {
  const tokens = written[0]?.text === '&' ? written.slice(1) : written;
  const [first, second, third] = tokens;
  if (!first) return undefined;
  if (!second) return readSingle(first, bindings);
  if (tokens.length === 2 && second.kind === 'number' && '+-$'.includes(first.text)) {
    const number = readNumber(second.text);
    return number !== undefined && first.text === '-' ? 0 - number : number;
  }
  if (tokens.length === 2 && first.text === ':' && second.kind === 'word') return second.text;
  if (tokens.length === 3 && second.text === '*' && third)
    return repeat(readSingle(first), readSingle(third));
  const last = tokens.at(-1) as Token;
  if (last.kind === 'group') return readConstruction(spell(tokens.slice(0, -1)), first, last, bindings);
  const name = spell(tokens);
  if (/^[sS]tring\.Empty$/.test(name)) return '';
  return /^\w+(?:(?:\.|::)\w+){1,4}$/.test(name) && !bindings?.has(first.text) && first.kind === 'word'
    ? new Named(name)
    : undefined;
}

function readSingle(token: Token, bindings?: Bindings): Value {
  const { kind, text, items } = token;
  if (kind === 'number') return readNumber(text);
  if (kind === 'string') return /^[fF$`]/.test(text) && text.includes('{') ? undefined : unquote(token);
  if (kind === 'word') {
    if (bindings?.has(text)) return bindings.get(text);
    return CONSTANTS.has(text.toLowerCase()) ? CONSTANTS.get(text.toLowerCase()) : new Named(text);
  }
  if (kind !== 'group' || token.isStray) return undefined;
  const isParenthesised = isGroup(token, '(') && items.length > 0 && !items.some((item) => item.text === ',');
  return isParenthesised ? readValue(items, bindings) : readCollection(token, bindings);
}

function readNumber(text: string): number | undefined {
  const digits = text.replaceAll('_', '');
  const number = Number(
    /^0[xob]/i.test(digits) ? digits : digits.replace(/(?:[iuf](?:\d{1,3}|size)|[uUlL]{1,3}|[fFdDmMn])$/, ''),
  );
  // A leading zero means octal in some languages, and large integers lose digits.
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER && !/^0\d/.test(digits) ? number : undefined;
}

function readCollection(group: Token, bindings?: Bindings): Value {
  const elements = splitList(group.items);
  const hidesLength = group.items.some(({ text }) => ['...', '…', '..', ';', 'for', '**'].includes(text));
  if (hidesLength || elements.some(([first]) => first?.text === '*')) return undefined;
  const isPair = ([, mark]: Token[]): boolean => mark?.text === ':' || mark?.text === '=>';
  if (elements.length === 0 || !elements.every(isPair)) {
    return elements.length === 0 && isGroup(group, '{')
      ? new Map()
      : elements.map((each) => readValue(each, bindings));
  }
  const keyOf = (key: Token): string => (key.kind === 'string' ? unquote(key) : key.text);
  return new Map(elements.map(([key, , ...value]) => [keyOf(key as Token), readValue(value, bindings)]));
}

/** The ways in which languages spell a literal as a call: `vec![1]`, `[]int{1}`, `"x".repeat(9)`. */
function readConstruction(head: string, first: Token, group: Token, bindings?: Bindings): Value {
  const parts = (): Value[] => splitList(group.items).map((part) => readValue(part, bindings));
  if (first.kind === 'string') {
    const method = head.slice(first.text.length);
    if (method === '.repeat') return repeat(unquote(first), parts()[0]);
    return /^\.(?:to_string|to_owned|into)$/.test(method) ? unquote(first) : undefined;
  }
  if (head.length > 100) return undefined;
  if (WRAPPER.test(head) && splitList(group.items).length === 1) {
    const [inner] = parts();
    return typeof inner === 'string' && /Decimal/.test(head) ? readNumber(inner) : inner;
  }
  if (/^(?:strings\.Repeat|str_repeat|new string)$/.test(head)) return repeat(...(parts() as [Value, Value]));
  if (head === 'String::new') return '';
  if (EMPTY_MAKER.test(head) && group.items.length === 0) return [];
  if (LIST_MAKER.test(head) || (isGroup(group, '{') && TYPED_BRACES.test(head))) {
    return group.items.length === 0 ? [] : readCollection(group, bindings);
  }
  return undefined;
}

function repeat(unit: Value, times: Value): Value {
  if (typeof times !== 'number') return undefined;
  if (typeof unit === 'number') return unit * times;
  if (typeof unit !== 'string' && !Array.isArray(unit)) return undefined;
  if (!Number.isInteger(times) || times < 0 || Math.max(1, unit.length) * times > MAX_REPEAT)
    return undefined;
  return typeof unit === 'string'
    ? unit.repeat(times)
    : Array.from({ length: unit.length * times }, (_, at) => unit[at % unit.length]);
}

export function isKnown(value: Value): boolean {
  return value !== undefined && !(value instanceof Named);
}

/** Languages count text beyond ASCII in bytes, UTF-16 units or characters, so its length is left open. */
export function lengthOf(value: Value): number | undefined {
  if (typeof value === 'string') return /[\u0080-\uffff]/.test(value) ? undefined : value.length;
  if (Array.isArray(value)) return value.length;
  return value instanceof Map ? value.size : undefined;
}

export const elementsOf = (value: Value): Value[] =>
  Array.isArray(value) || value instanceof Map ? [...value.values()] : [];

export function memberOf(value: Value, key: Value): Value {
  if (Array.isArray(value) && typeof key === 'number') return value.at(key);
  return value instanceof Map && typeof key === 'string' ? value.get(key) : undefined;
}
