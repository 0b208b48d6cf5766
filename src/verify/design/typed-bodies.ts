import type { Endpoint, Field } from './api.ts';
import type { Line } from './lines.ts';
import { type NamedTypes, typeKey } from './named-types.ts';

const REQUEST = ['Request', 'Input', 'Body', 'Payload', 'Dto', 'Command'];
const VERBS: Partial<Record<Endpoint['method'], string>> = { POST: 'Create', PUT: 'Update', PATCH: 'Update' };
const SIGNS_IN = /^(?:login|signin|register|signup)$/;

export function collectionOf(path: string): string {
  return path.replace(/\/\{[^{}]*\}$/, '');
}

/** The name of what a path ends in, as a type would spell it: `category` for `/categories/{id}`. */
export function nounOf(path: string): string {
  return typeKey(collectionOf(path).split('/').at(-1) ?? '');
}

/** With an envelope, a type's name alone does not give the shape of the reply. */
export function hasEnvelope(lines: readonly Line[]): boolean {
  return lines.some(({ text }) =>
    /\benvelope|\bwrapped in|(?:^|[{,] ?)"?(?:data|success)"?\??:|\bApiResponse</i.test(text),
  );
}

/**
 * Gives an endpoint the types that are named after it, where it shows no body of its own: `CreateNoteRequest`
 * for `POST /notes`, `LoginResponse` for `POST /login`, and `Note` for what `/notes/{id}` names.
 */
export function withTypedBodies(endpoint: Endpoint, types: NamedTypes, takesJson: boolean): Endpoint {
  const { method, path } = endpoint;
  const named = (names: string[]): Field[] | undefined =>
    names.map((name) => types.get(typeKey(name))).find(Boolean);
  const [noun, verb] = [nounOf(path), VERBS[method]];
  const isItem = path.endsWith('}');
  const isAction = method === 'POST' && !isItem && !types.has(noun) && !path.endsWith('s');
  const stems = [
    ...(verb && isItem !== (method === 'POST') ? [verb + noun, noun + verb] : []),
    ...(isAction ? [noun] : []),
  ];
  const request = named(stems.flatMap((stem) => REQUEST.map((suffix) => stem + suffix)));
  const replies = [...stems, ...(SIGNS_IN.test(noun) ? ['Auth'] : [])].map((stem) => `${stem}Response`);
  const pathParameters = endpoint.pathParameters.map((parameter) => {
    const entity = types.get(nounOf(path.slice(0, path.indexOf(`/{${parameter.name}}`))));
    const names = [parameter.name, ...(/id$/i.test(parameter.name) ? ['id'] : [])];
    const id = names.map((name) => entity?.find((field) => field.name.toLowerCase() === name.toLowerCase()));
    return { ...id.find(Boolean), ...parameter };
  });
  return {
    ...endpoint,
    pathParameters,
    body: endpoint.body ?? (takesJson ? request : undefined),
    replyType: named(replies),
    entity: types.get(noun),
  };
}
