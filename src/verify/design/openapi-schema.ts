import type { Field } from './api.ts';

export type Data = Record<string, unknown>;
type Follow = (value: unknown) => Data;

/** The flag of properties to leave out: `readOnly` in a request, `writeOnly` in a response. */
export type Hidden = 'readOnly' | 'writeOnly';

const TYPES = ['string', 'integer', 'number', 'boolean', 'array', 'object'];
const FORMATS = ['email', 'uuid', 'date', 'date-time', 'uri'];
const NUMBER_KEYS = ['minLength', 'maxLength', 'minimum', 'maximum', 'multipleOf'];
/** Schemas may refer to themselves. */
const DEEPEST_FIELD = 4;

export function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** Gives a value as an object, following `$ref`s within the document. Anything else is an empty object. */
export function follower(root: Data): Follow {
  const asData = (value: unknown): Data =>
    typeof value === 'object' && value !== null ? (value as Data) : {};
  return (value) => {
    let data = asData(value);
    for (let hops = 0; textOf(data.$ref).startsWith('#/') && hops < 20; hops++) {
      const keys = textOf(data.$ref).slice(2).split('/');
      data = keys.reduce(
        (holder, key) => asData(holder[key.replaceAll('~1', '/').replaceAll('~0', '~')]),
        root,
      );
    }
    return data;
  };
}

export function fieldOf(name: string, written: unknown, follow: Follow, hidden?: Hidden, depth = 0): Field {
  const parts = partsOf(written, follow, 0);
  const schema: Data = Object.assign({}, ...parts);
  const type = [schema.type].flat().find((each) => TYPES.includes(textOf(each)));
  const example = schema.example ?? listOf(schema.examples)[0];
  const required = parts.flatMap((part) => listOf(part.required));
  const properties = depth < DEEPEST_FIELD ? parts.flatMap((part) => entriesOf(part.properties)) : [];
  const fields = properties
    .filter(([, property]) => !hidden || follow(property)[hidden] !== true)
    .map(([key, property]) => {
      const own = follow(property);
      const field = fieldOf(
        key,
        { ...own, example: follow(example)[key] ?? own.example },
        follow,
        hidden,
        depth + 1,
      );
      return { ...field, required: required.includes(key) };
    });
  const items =
    type === 'array' && depth < DEEPEST_FIELD
      ? fieldOf('', schema.items, follow, hidden, depth + 1).fields
      : undefined;
  const facts = {
    type: type ?? (fields.length > 0 ? 'object' : undefined),
    format: FORMATS.find((format) => format === schema.format),
    pattern: textOf(schema.pattern) || undefined,
    enum: Array.isArray(schema.enum) ? schema.enum : undefined,
    ...(type === 'number' && {
      above: exclusiveBound(schema.exclusiveMinimum, schema.minimum),
      below: exclusiveBound(schema.exclusiveMaximum, schema.maximum),
    }),
    default: schema.default,
    example,
    fields: fields.length > 0 ? fields : items,
    ...Object.fromEntries(NUMBER_KEYS.map((key) => [key, boundOf(schema, key)])),
  };
  return { name, ...Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined)) };
}

/** OpenAPI 3.0 flags the bound as exclusive, and 3.1 gives the bound itself. */
function exclusiveBound(exclusive: unknown, bound: unknown): number | undefined {
  const value = exclusive === true ? bound : exclusive;
  return typeof value === 'number' ? value : undefined;
}

function partsOf(written: unknown, follow: Follow, depth: number): Data[] {
  const schema = follow(written);
  const inherited = depth < DEEPEST_FIELD ? listOf(schema.allOf) : [];
  return [...inherited.flatMap((part) => partsOf(part, follow, depth + 1)), schema];
}

/** An exclusive bound has an inclusive one only among integers. */
function boundOf(schema: Data, key: string): number | undefined {
  const exclusive = { minimum: schema.exclusiveMinimum, maximum: schema.exclusiveMaximum }[key];
  const value = typeof exclusive === 'number' ? exclusive : schema[key];
  if (typeof value !== 'number') return undefined;
  if (exclusive === undefined || exclusive === false) return value;
  return schema.type === 'integer' ? value + (key === 'minimum' ? 1 : -1) : undefined;
}
