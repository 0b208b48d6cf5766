import { quote } from '../../core/words.ts';
import { ANY_SUCCESS, type Api, type Endpoint, endpointName, type Field } from '../design/api.ts';
import { cell } from './accounts.ts';
import { isNumeric } from './constraints.ts';
import { NotStated, type Value } from './plan.ts';
import { CUES, fieldsNamed } from './rejections.ts';
import type { Body, Requester, Sent } from './requests.ts';
import {
  creatorFor,
  findEndpoint,
  isCreator,
  nounOf,
  type Parameter,
  parametersOf,
  referredNoun,
} from './routes.ts';
import { uniqueSample, validSample } from './samples.ts';
import { fieldNamed, idField, recordOf, successOf } from './shapes.ts';
import { at, json, record, sent } from './values.ts';
import { nameKey } from './words.ts';

/** The values of a path's parameters, and the request or seed row that gave the last one. */
export interface Items {
  ids: Value[];
  created?: Sent;
  seed?: Record<string, string>;
}

export function isStatedUnique(endpoint: Endpoint, field: Field): boolean {
  const namesIt = (text: string): boolean =>
    CUES.duplicate.test(text) && fieldsNamed(text, endpoint.body ?? []).includes(field.name);
  return (
    field.unique ?? endpoint.responses.some(({ condition, message }) => namesIt(`${condition} ${message}`))
  );
}

/** Whether two tests that sent the same value might collide. */
export function mustVary(api: Api, endpoint: Endpoint, field: Field): boolean {
  const creator = findEndpoint(api, 'POST', parametersOf(endpoint.path).at(-1)?.collection ?? endpoint.path);
  const original = fieldNamed(creator?.body, field.name);
  const isKey = api.endpoints.some(({ path }) => path.startsWith(`${endpoint.path}/{${field.name}}`));
  return (
    isStatedUnique(endpoint, field) ||
    (creator !== undefined && original !== undefined && isStatedUnique(creator, original)) ||
    isKey ||
    (creator?.responses.some(({ status }) => status === 409) === true && /^(?:name|sku)$/.test(field.name)) ||
    /^(?:email|username|login|slug)$/.test(nameKey(field.name))
  );
}

export function validValue(scenario: Requester, endpoint: Endpoint, field: Field): Value {
  const noun = referredNoun(endpoint, field);
  const varies = mustVary(scenario.api, endpoint, field);
  if (noun !== undefined && (!varies || creatorFor(scenario.api, noun))) {
    const id = existingId(scenario, noun, field);
    return field.type === 'array' ? { kind: 'list', items: [id] } : id;
  }
  if (field.fields && field.example === undefined) {
    const item = record(valuesOf(scenario, endpoint, field.fields));
    return field.type === 'array' ? { kind: 'list', items: [item] } : item;
  }
  return varies ? uniqueSample(field) : json(validSample(field));
}

function valuesOf(scenario: Requester, endpoint: Endpoint, fields: readonly Field[]): Body {
  const body: Body = new Map();
  for (const field of fields) {
    const compute = (): Value => validValue(scenario, endpoint, field);
    if (field.required === false && referredNoun(endpoint, field)) continue;
    const value = field.required === false ? scenario.attempt(compute) : compute();
    if (value) body.set(field.name, value);
  }
  return body;
}

export function validBody(scenario: Requester, endpoint: Endpoint): Body {
  if (endpoint.body) return valuesOf(scenario, endpoint, endpoint.body);
  const isBareAction =
    (successOf(endpoint)?.status ?? ANY_SUCCESS) !== ANY_SUCCESS &&
    !isCreator(scenario.api, endpoint) &&
    !endpoint.path.endsWith('}') &&
    !endpoint.responses.some(({ status }) => [400, 413, 415, 422].includes(status));
  if (isBareAction || !/^(?:POST|PUT|PATCH)$/.test(endpoint.method)) return new Map();
  throw new NotStated(`The design shows no JSON request body for ${endpointName(endpoint)}. Add its fields.`);
}

/** The id that a creation gave its item. */
export function idOf({ endpoint, reply, body }: Sent, parameter = 'id'): Value {
  const chosen = fieldNamed(endpoint.body, parameter)?.name ?? '';
  const value = body.get(chosen);
  if (value) return sent(reply, chosen, value);
  const noun = nounOf(endpoint.path);
  const shape = recordOf(endpoint, noun, [...(endpoint.body ?? []), { name: parameter }]);
  const field = shape && idField(shape.fields, noun, parameter);
  if (shape && field) return at(reply, [...shape.keys, field.name]);
  throw new NotStated(
    `The response of ${endpointName(endpoint)} shows no ${quote(parameter)}. Add an example of it.`,
  );
}

export function seededItem(
  api: Api,
  noun: string,
  parameter: string,
): { id: string; row: Record<string, string> } | undefined {
  const table = api.seeds.find(
    ({ name }) => nameKey(name).replace(/^seed(?:ed)?|table$/g, '') === nameKey(noun),
  );
  const row = table?.rows[0];
  const column =
    row &&
    idField(
      Object.keys(row).map((name) => ({ name })),
      noun,
      parameter,
    );
  const id = row && column && cell(row, column.name);
  return row && id ? { id, row } : undefined;
}

function existingId(scenario: Requester, noun: string, field: Field): Value {
  const creator = creatorFor(scenario.api, noun);
  const seeded = seededItem(scenario.api, noun, field.name);
  const create = creator && ((): Value => idOf(scenario.prepare(`new ${noun} reply`, creator), field.name));
  const created = seeded && create ? scenario.attempt(create) : create?.();
  if (created) return created;
  if (seeded) return json(isNumeric(field) && /^\d+$/.test(seeded.id) ? Number(seeded.id) : seeded.id);
  throw new NotStated(
    `${quote(field.name)} refers to something that no endpoint creates. Add it as seed data.`,
  );
}

function nextItem(
  scenario: Requester,
  ids: Value[],
  { name, collection }: Parameter,
  maySeed: boolean,
): Items {
  const noun = nounOf(collection);
  const creator = findEndpoint(scenario.api, 'POST', collection);
  const seeded = maySeed ? seededItem(scenario.api, noun, name) : undefined;
  const create = (endpoint: Endpoint): Items => {
    const created = scenario.prepare(`new ${noun} reply`, endpoint, { ids });
    return { ids: [...ids, idOf(created, name)], created };
  };
  const made = creator && (seeded ? scenario.attempt(() => create(creator)) : create(creator));
  if (made) return made;
  if (seeded) return { ids: [...ids, json(seeded.id)], seed: seeded.row };
  const remedy = maySeed ? 'Add one, or seed data.' : 'Tests change only what they have created.';
  throw new NotStated(`No endpoint creates the ${noun} that ${quote(name)} names. ${remedy}`);
}

/** Makes what the path's parameters name. Seed data serves only where the request cannot change it. */
export function itemsFor(scenario: Requester, endpoint: Endpoint, count?: number): Items {
  const parameters = parametersOf(endpoint.path);
  const isHarmless = endpoint.method === 'GET' || isCreator(scenario.api, endpoint);
  return parameters
    .slice(0, count)
    .reduce<Items>(
      ({ ids }, parameter, index) =>
        nextItem(scenario, ids, parameter, isHarmless || index < parameters.length - 1),
      { ids: [] },
    );
}
