/** An object of a payload. Nothing about its shape is taken on trust. */
export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

/** The first of these keys that holds text. Each client has its own name for the same thing. */
export function textAt(fields: Fields, ...keys: string[]): string | undefined {
  return keys.map((key) => fields[key]).find((value) => typeof value === 'string');
}
