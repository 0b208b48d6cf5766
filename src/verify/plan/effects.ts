import type { Endpoint, Field } from '../design/api.ts';
import { isSecret, typeOf } from './constraints.ts';
import { idOf } from './fixtures.ts';
import { type Concern, NotStated, type Value } from './plan.ts';
import type { Body, Sent } from './requests.ts';
import { findEndpoint, itemEndpoints, nounOf, parametersOf } from './routes.ts';
import type { Scenario } from './scenario.ts';
import { fieldNamed, idField, listOf, objectsOf, recordOf, successOf } from './shapes.ts';
import { json, pointer, sent } from './values.ts';

/** The values that a request wrote, by field name, as later steps can refer to them. */
export function writtenBy({ reply, body }: Sent): Body {
  return new Map([...body].map(([name, value]) => [name, sent(reply, name, value)]));
}

/** A server may rewrite a time or a nested object without losing anything. */
function comesBackUnchanged(field: Field): boolean {
  const isTime = field.format === 'date-time' || /^\d{4}-\d\d-\d\dT/.test(String(field.example));
  return !isSecret(field.name) && !isTime && !field.fields && typeOf(field) !== 'object';
}

/** Checks each value for which the design gives the reply a field. Gives the number of checks. */
export function expectValues(scenario: Scenario, reply: Sent, values: Body, concern: Concern): number {
  const known = [...values.keys()].map((name) => ({ name }));
  const shape = recordOf(reply.endpoint, nounOf(reply.endpoint.path), known);
  const before = scenario.steps.length;
  for (const [name, value] of values) {
    const field = fieldNamed(shape?.fields, name);
    if (!shape || !field || !comesBackUnchanged(field)) continue;
    scenario.check(reply, 'expectField', concern, pointer([...shape.keys, field.name]), value);
  }
  return scenario.steps.length - before;
}

/** Checks that each documented field is there with its type, unless a check of its value already does. */
export function expectShape(scenario: Scenario, reply: Sent): void {
  const response = successOf(reply.endpoint);
  if (response?.isList) scenario.check(reply, 'expectType', 'behaviour', pointer([]), json('array'));
  const checked = scenario.steps.flatMap((step) =>
    step.kind === 'check' && step.reply === reply.reply ? [JSON.stringify(step.args[0])] : [],
  );
  const optional = new Set<Field[] | undefined>();
  for (const { keys, fields } of objectsOf(response)) {
    for (const field of fields) {
      const [place, type] = [pointer([...keys, field.name]), typeOf(field)?.replace('integer', 'number')];
      if (optional.has(fields) || field.required === false) optional.add(field.fields);
      else if (type && !checked.includes(JSON.stringify(place))) {
        // An example does not say that its field is never null.
        const isCertain = field.required || field.fields || /^_?id$|token$/i.test(field.name);
        scenario.check(reply, 'expectType', 'behaviour', place, json(isCertain ? type : `${type} or null`));
      }
    }
  }
  const secrets = [...reply.body.keys()].filter(isSecret);
  const shape = recordOf(reply.endpoint, nounOf(reply.endpoint.path), reply.endpoint.body ?? []);
  for (const name of secrets) {
    if (!shape || fieldNamed(shape.fields, name)) continue;
    scenario.check(reply, 'expectType', 'security', pointer([...shape.keys, name]), json('nothing'));
  }
}

/** The path values that name a created item. */
export function idsOf(created: Sent, endpoint: Endpoint): Value[] {
  return [...created.ids, idOf(created, parametersOf(endpoint.path).at(-1)?.name)];
}

/** Reads an item and checks that it holds the values. */
export function expectStored(
  scenario: Scenario,
  path: string,
  ids: Value[],
  values: Body,
  concern: Concern,
): void {
  const reader = findEndpoint(scenario.api, 'GET', path);
  if (!reader) throw new NotStated('No endpoint reads it back.');
  const stored = scenario.send('stored', reader, { ids });
  scenario.expectAnySuccess(stored, concern);
  expectValues(scenario, stored, values, concern);
}

function isPaged(lister: Endpoint): boolean {
  const names = [...lister.query, ...objectsOf(successOf(lister)).flatMap(({ fields }) => fields)].map(
    ({ name }) => name,
  );
  return /pag(?:e|in)|limit|offset|cursor|\bnext\b|\bsize\b/i.test([lister.summary, ...names].join(' '));
}

/** Checks that a list has, or lacks, a created item. */
export function expectListed(
  scenario: Scenario,
  list: Sent,
  created: Sent,
  isListed: boolean,
  concern: Concern,
): void {
  const shape = listOf(list.endpoint);
  const parameter = parametersOf(itemEndpoints(scenario.api, created.endpoint)[0]?.path ?? '').at(-1)?.name;
  const id = shape && idField(shape.fields, nounOf(created.endpoint.path), parameter);
  // A new item may be on any page.
  if (!shape || !id || (isListed && isPaged(list.endpoint)))
    throw new NotStated('The list need not show the item.');
  const args = [pointer(shape.keys), pointer([id.name]), idOf(created, id.name)];
  scenario.check(list, isListed ? 'expectSome' : 'expectNone', concern, ...args);
}

/** Fetches the collection that an item was created in, and checks that it has or lacks the item. */
export function expectInCollection(
  scenario: Scenario,
  created: Sent,
  isListed: boolean,
  concern: Concern,
): void {
  const lister = findEndpoint(scenario.api, 'GET', created.endpoint.path);
  if (!lister) throw new NotStated('No endpoint lists it.');
  const list = scenario.prepare('listed', lister, { ids: created.ids });
  expectListed(scenario, list, created, isListed, concern);
}

/** Checks that a created item can be read back with its values, or else that it is listed. */
export function expectCreated(scenario: Scenario, created: Sent, values: Body = writtenBy(created)): void {
  const reader = itemEndpoints(scenario.api, created.endpoint).find(({ method }) => method === 'GET');
  scenario.attempt(() =>
    reader
      ? expectStored(scenario, reader.path, idsOf(created, reader), values, 'data')
      : expectInCollection(scenario, created, true, 'data'),
  );
}
