import type { ApiResponse, Endpoint, Field } from '../design/api.ts';
import { nameKey } from './words.ts';

/** Some fields of a body, and the keys that lead to them through any envelope. */
export interface Shape {
  keys: string[];
  fields: Field[];
}

export function successOf(endpoint: Endpoint): ApiResponse | undefined {
  return successesOf(endpoint)[0];
}

export function successesOf(endpoint: Endpoint): ApiResponse[] {
  return endpoint.responses.filter(({ status }) => status >= 200 && status < 300);
}

export function fieldNamed(fields: readonly Field[] | undefined, name: string): Field | undefined {
  return (
    fields?.find((field) => field.name === name) ??
    fields?.find((field) => nameKey(field.name) === nameKey(name))
  );
}

/** The body's objects, outermost first. */
export function objectsOf(response: ApiResponse | undefined): Shape[] {
  const shapes: Shape[] = response?.fields && !response.isList ? [{ keys: [], fields: response.fields }] : [];
  for (const { keys, fields } of shapes) {
    for (const field of fields) {
      if (field.fields && field.type !== 'array')
        shapes.push({ keys: [...keys, field.name], fields: field.fields });
    }
  }
  return shapes;
}

export function idField(fields: readonly Field[], noun: string, parameter = 'id'): Field | undefined {
  const names = [parameter, ...(/id$/i.test(parameter) ? ['id', `${noun} id`] : [])];
  return names.map((name) => fieldNamed(fields, name)).find(Boolean);
}

/** The object in a successful reply that stands for the resource whose fields these are. */
export function recordOf(endpoint: Endpoint, noun: string, known: readonly Field[]): Shape | undefined {
  const score = ({ fields }: Shape): number =>
    known.filter((field) => fieldNamed(fields, field.name)).length + (idField(fields, noun) ? 1.5 : 0);
  return objectsOf(successOf(endpoint))
    .filter((shape) => score(shape) > 0)
    .sort((left, right) => score(right) - score(left))[0];
}

/** The list in a successful reply, with the fields of its items. */
export function listOf(endpoint: Endpoint): Shape | undefined {
  const response = successOf(endpoint);
  if (response?.isList) return { keys: [], fields: response.fields ?? [] };
  for (const { keys, fields } of objectsOf(response)) {
    if (fieldNamed(fields, 'id')) return undefined;
    const list = fields.find((field) => field.type === 'array' && field.fields);
    if (list) return { keys: [...keys, list.name], fields: list.fields ?? [] };
  }
  return undefined;
}
