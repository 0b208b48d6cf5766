import type { Node } from '../contract/contract.ts';
import type { Field } from './api.ts';

function requestField({ name: _name, required: _required, unique, fields, example, ...facts }: Field): Node {
  const inner = fields?.length ? requestSchema(fields) : undefined;
  return {
    ...facts,
    ...(facts.type === 'array' ? { items: inner ?? {} } : inner),
    ...(example !== undefined && { examples: [example] }),
    ...(unique && { 'x-unique': true }),
  };
}

export function parameterSchema(field: Field): Node {
  return requestField({ ...field, fields: undefined });
}

export function requestSchema(fields: readonly Field[]): Node {
  const names = (required: boolean | undefined): string[] =>
    fields.filter((each) => each.required === required).map(({ name }) => name);
  const [required, unstated] = [names(true), names(undefined)];
  return {
    type: 'object',
    ...(unstated.length > 0 && {
      'x-guess': `The design does not say whether a request needs ${unstated.join(', ')}. They are taken as optional, and always sent.`,
    }),
    ...(required.length > 0 && { required }),
    properties: Object.fromEntries(fields.map((field) => [field.name, requestField(field)])),
  };
}

/** An example states the type of each field that it shows. It does not state that the field is always there, or never null. */
export function replySchema(fields: readonly Field[], isList = false): Node {
  if (isList) return { type: 'array', items: fields.length > 0 ? replySchema(fields) : {} };
  const required = fields.filter((each) => each.type && each.required !== false).map(({ name }) => name);
  const propertyOf = ({ type, fields: inner }: Field): Node => ({
    ...(inner?.length && replySchema(inner, type === 'array')),
    ...(type && { type: [type, 'null'] }),
  });
  return {
    type: 'object',
    ...(required.length > 0 && {
      'x-guess': 'Each field that the design shows is taken to be in every reply.',
      required,
    }),
    properties: Object.fromEntries(fields.map((field) => [field.name, propertyOf(field)])),
  };
}
