import { createContext, Script } from 'node:vm';
import type { Field, Json } from '../design/api.ts';
import { memoised } from './words.ts';

const FORMATS: Record<NonNullable<Field['format']>, RegExp> = {
  email: /^[^@\s]{1,64}@[^@\s.]+\.[^@\s]+$/,
  uuid: /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i,
  date: /^\d{4}-\d\d-\d\d$/,
  'date-time': /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/,
  uri: /^[a-z][a-z\d+.-]*:\S+$/i,
};

const PATTERN_TEST = new Script('new RegExp(pattern, /\\\\p\\{/.test(pattern) ? "u" : "").test(text)');
const sandbox = createContext({});

const matcherFor = memoised((pattern) =>
  memoised((text): boolean | 'unknown' => {
    try {
      return PATTERN_TEST.runInContext(Object.assign(sandbox, { pattern, text }), { timeout: 1000 });
    } catch {
      return 'unknown';
    }
  }),
);

/** Unknown when JavaScript cannot read the design's pattern, or it backtracks for too long. */
export function matchesPattern(pattern: string, text: string): boolean | 'unknown' {
  return matcherFor(pattern)(text);
}

/** The stated type, else the one that the field's other facts imply. */
export function typeOf(field: Field): Field['type'] {
  if (field.type) return field.type;
  const shown = field.example ?? field.default ?? field.enum?.[0] ?? undefined;
  if (Array.isArray(shown)) return 'array';
  if (shown !== undefined) return typeof shown as Field['type'];
  const isText = field.format ?? field.pattern ?? field.minLength ?? field.maxLength;
  return isText === undefined ? undefined : 'string';
}

export function isNumeric(field: Field): boolean {
  return typeOf(field) === 'integer' || typeOf(field) === 'number';
}

/** Whether the value keeps every constraint that the design puts on the field. */
export function satisfies(field: Field, value: Json): boolean {
  if (field.enum) return field.enum.includes(value);
  if (typeof value === 'number') {
    const isWhole = field.type !== 'integer' || Number.isInteger(value);
    const isInside = value > (field.above ?? -Infinity) && value < (field.below ?? Infinity);
    const isOnStep =
      !field.multipleOf || Number.isInteger(Number((value / field.multipleOf).toPrecision(12)));
    return (
      isWhole &&
      isInside &&
      isOnStep &&
      value >= (field.minimum ?? -Infinity) &&
      value <= (field.maximum ?? Infinity)
    );
  }
  if (typeof value !== 'string') return value !== null;
  const { length } = [...value];
  return (
    !isNumeric(field) &&
    length >= (field.minLength ?? 0) &&
    length <= (field.maxLength ?? Infinity) &&
    (!field.format || FORMATS[field.format].test(value)) &&
    (!field.pattern || matchesPattern(field.pattern, value) === true)
  );
}

export function isSecret(name: string): boolean {
  return /passw(?:or)?d|passphrase|secret|^pwd$|^pin$/i.test(name);
}
