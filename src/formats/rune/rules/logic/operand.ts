import { isGroup, type Token } from './tokens.ts';
import { type Bindings, lengthOf, memberOf, Named, readValue, type Value } from './values.ts';

export type Operand = (args: Bindings) => Value;

/** The parameters that a condition may name, and a record of what it did name. */
export interface Scope {
  parameters: ReadonlySet<string>;
  used: Set<string>;
  /** The literals that it compares with. */
  constants: Value[];
}

type Operator = (left: number, right: number) => number | undefined;

/** The loosest binding first. */
const ARITHMETIC: Record<string, Operator>[] = [
  { '+': (left, right) => left + right, '-': (left, right) => left - right },
  {
    '*': (left, right) => left * right,
    // Languages disagree on the remainder of a negative number and on dividing integers.
    '%': (left, right) =>
      right > 0 && (left >= 0 || left % right === 0) ? Math.abs(left % right) : undefined,
    '/': (left, right) => (left % right === 0 ? left / right : undefined),
  },
];
const LENGTH = /^(?:len|length|size|count|strlen|mb_strlen)$/i;
const METHODS: [RegExp, (value: Value) => Value][] = [
  [LENGTH, lengthOf],
  [/^(?:trim|strip|trimmed)$/i, (value) => (typeof value === 'string' ? value.trim() : undefined)],
  [
    /^(?:lower|toLowerCase|ToLower|downcase)$/,
    (value) => (typeof value === 'string' ? value.toLowerCase() : undefined),
  ],
  [/^abs$/, (value) => (typeof value === 'number' ? Math.abs(value) : undefined)],
];

/** The parameter that some words name: `$rate`, `taxRate` and "tax rate" are all found. */
export function parameterNamed(words: readonly Token[], parameters: ReadonlySet<string>): string | undefined {
  if (words.length > 4 || words.some((word) => word.kind !== 'word')) return undefined;
  const written = words
    .map((word) => word.text)
    .join('')
    .replace(/^\$/, '');
  if (parameters.has(written)) return written;
  // In capitals it is a constant, and a single capital may be a type.
  if (written === written.toUpperCase()) return undefined;
  const fold = (name: string): string => name.replaceAll('_', '').toLowerCase();
  return [...parameters].find((name) => fold(name) === fold(written));
}

/** Undefined for anything but parameters and literals, their members and lengths, and arithmetic on them. */
export function readOperand(written: readonly Token[], scope: Scope): Operand | undefined {
  const tokens = written.length > 1 && /^the$/i.test(written[0]?.text ?? '') ? written.slice(1) : written;
  const parameter = parameterNamed(tokens, scope.parameters);
  if (parameter !== undefined) {
    scope.used.add(parameter);
    return (args) => args.get(parameter);
  }
  const literal = readValue(tokens);
  const isLiteral = literal instanceof Named ? /^[A-Z]/.test(literal.name) : literal !== undefined;
  if (isLiteral) {
    scope.constants.push(literal);
    return () => literal;
  }
  if (tokens.length === 1 && isGroup(tokens[0], '(')) return readOperand(tokens[0].items, scope);
  for (const operators of ARITHMETIC) {
    const at = tokens.findLastIndex(
      ({ kind, text }, index) => index > 0 && kind === 'symbol' && text in operators,
    );
    const apply = at > 0 ? operators[tokens[at]?.text ?? ''] : undefined;
    if (apply)
      return combine(
        readOperand(tokens.slice(0, at), scope),
        readOperand(tokens.slice(at + 1), scope),
        apply,
      );
  }
  return readAccess(tokens, scope);
}

function combine(
  left: Operand | undefined,
  right: Operand | undefined,
  apply: Operator,
): Operand | undefined {
  if (!left || !right) return undefined;
  return (args) => {
    const [first, second] = [left(args), right(args)];
    return typeof first === 'number' && typeof second === 'number' ? apply(first, second) : undefined;
  };
}

function readAccess(tokens: readonly Token[], scope: Scope): Operand | undefined {
  const [first, second, last] = [tokens[0], tokens[1], tokens.at(-1)];
  if (!first || !second || !last) return undefined;
  const methodNamed = ({ text }: Token) => METHODS.find(([name]) => name.test(text))?.[1];
  const derive = (from: readonly Token[], apply: (value: Value) => Value): Operand | undefined => {
    const inner = readOperand(from, scope);
    return inner && ((args) => apply(inner(args)));
  };
  const prefix = first.text === 'number' ? lengthOf : methodNamed(first);
  if (prefix && second.text === 'of') return derive(tokens.slice(2), prefix);
  if (prefix && tokens.length === 2) return derive(isGroup(second, '(') ? second.items : [second], prefix);
  if (last.text === '()')
    return methodNamed(tokens.at(-2) as Token) && readAccess(tokens.slice(0, -1), scope);
  if (isGroup(last, '['))
    return derive(tokens.slice(0, -1), (value) => memberOf(value, readValue(last.items)));
  if (last.kind !== 'word') return undefined;
  const isMember = ['.', '->'].includes(tokens.at(-2)?.text ?? '');
  if (!isMember) return LENGTH.test(last.text) ? derive(tokens.slice(0, -1), lengthOf) : undefined;
  const method = methodNamed(last);
  return derive(tokens.slice(0, -2), (value) =>
    value instanceof Map ? value.get(last.text) : method?.(value),
  );
}
