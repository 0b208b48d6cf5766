import type { Json } from '../design/api.ts';
import type { Value } from './plan.ts';

export const NOTHING: Value = { kind: 'literal', value: null };

export function json(value: Json): Value {
  if (Array.isArray(value)) return { kind: 'list', items: value.map(json) };
  if (value === null || typeof value !== 'object') return { kind: 'literal', value };
  return record(Object.entries(value).map(([key, each]) => [key, json(each)]));
}

export function record(entries: Iterable<[string, Value]>): Value {
  return { kind: 'record', entries: [...entries] };
}

/** A JSON Pointer, which is how a test names a place in a body. */
export function pointer(keys: readonly string[]): Value {
  return json(keys.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join(''));
}

/** A value in a reply's body. */
export function at(reply: string, keys: readonly string[]): Value {
  return { kind: 'reply', reply, name: 'at', args: [pointer(keys)] };
}

/** A value that the reply's request carried, written out where it is the same on every run. */
export function sent(reply: string, name: string, value: Value): Value {
  return value.kind === 'literal' ? value : { kind: 'reply', reply, name: 'sent', args: [pointer([name])] };
}

/** The template with each `{name}` replaced by the next value, percent-encoded. */
export function fill(template: string, values: Value[]): Value {
  if (values.length === 0) return json(template);
  return { kind: 'helper', name: 'fill', args: [json(template), ...values] };
}

export function isSame(left: Value | undefined, right: Value | undefined): boolean {
  return JSON.stringify(left) === JSON.stringify(right);
}
