import type { Endpoint } from '../../design/api.ts';
import { isProtected } from '../accounts.ts';
import { isSecret } from '../constraints.ts';
import {
  expectCreated,
  expectInCollection,
  expectShape,
  expectStored,
  expectValues,
  writtenBy,
} from '../effects.ts';
import { type Items, mustVary, validBody } from '../fixtures.ts';
import { NotStated, type Value } from '../plan.ts';
import type { Body, Sent } from '../requests.ts';
import { findEndpoint, isItemPath, isLogout, parametersOf, referredNoun } from '../routes.ts';
import { otherSample } from '../samples.ts';
import type { Scenario } from '../scenario.ts';
import { loginBody, sessionOf } from '../sessions.ts';
import { fieldNamed, objectsOf, successOf } from '../shapes.ts';
import { isSame, json } from '../values.ts';
import { mentions } from '../words.ts';

/** Checks the status that the design gives, and records that the test proves the endpoint's success. */
export function succeed(scenario: Scenario, sent: Sent, field?: string): Sent {
  const { endpoint } = sent;
  const hasEffect =
    endpoint.method === 'DELETE' || endpoint === scenario.api.auth?.login || isLogout(endpoint);
  const shows = (each?: Endpoint): boolean => each !== undefined && successOf(each)?.fields !== undefined;
  const reader = endpoint.method === 'GET' ? undefined : findEndpoint(scenario.api, 'GET', endpoint.path);
  const isStatusOnly =
    !hasEffect && !shows(endpoint) && !shows(isItemPath(endpoint.path) ? reader : undefined);
  scenario.claims.push({
    endpoint,
    situation: 'success',
    status: scenario.expectSuccess(sent),
    field,
    isStatusOnly,
  });
  return sent;
}

/** A read that needs nothing but credentials, with which to try them. */
export function probeOf({ api }: Scenario): Endpoint {
  const probe = api.endpoints.find(
    (each) =>
      each.method === 'GET' &&
      isProtected(api, each) &&
      !each.access?.roles.length &&
      !each.path.includes('{'),
  );
  if (probe) return probe;
  throw new NotStated('No endpoint can be read with credentials alone.');
}

export function logIn(scenario: Scenario, login: Endpoint): void {
  const body = loginBody(scenario, login, scenario.actor);
  const reply = succeed(scenario, scenario.send('login', login, { body }));
  expectValues(scenario, reply, writtenBy(reply), 'behaviour');
  expectShape(scenario, reply);
  scenario.attempt(() => {
    const admitted = scenario.send('admitted', probeOf(scenario), { headers: sessionOf(scenario, reply) });
    scenario.expectAnySuccess(admitted, 'behaviour');
  });
}

export function create(scenario: Scenario, creator: Endpoint): Sent {
  const created = succeed(scenario, scenario.send('created', creator));
  // Read back first: a value that is lost matters more than one that the reply leaves out.
  expectCreated(scenario, created);
  expectValues(scenario, created, writtenBy(created), 'behaviour');
  expectShape(scenario, created);
  return created;
}

export function read(scenario: Scenario, reader: Endpoint, { ids, created, seed = {} }: Items): void {
  const reply = succeed(scenario, scenario.send('fetched', reader, { ids }));
  if (created && isItemPath(reader.path)) expectValues(scenario, reply, writtenBy(created), 'data');
  // A table's cells are text, so only those that cannot be another type are compared.
  const texts = Object.entries(seed).filter(([, text]) =>
    /^(?!true$|false$|null$|yes$|no$)\p{L}/iu.test(text),
  );
  const seeded: Body = new Map(texts.map(([name, text]) => [name, json(text)]));
  if (isItemPath(reader.path)) expectValues(scenario, reply, seeded, 'behaviour');
  expectShape(scenario, reply);
}

/** A valid body whose values differ from those of the creation wherever the design allows it. */
function changedBody(scenario: Scenario, updater: Endpoint, created: Sent | undefined): Body {
  const body = validBody(scenario, updater);
  for (const field of updater.body ?? []) {
    const original = fieldNamed(created?.endpoint.body, field.name);
    const isFixed =
      referredNoun(updater, field) || isSecret(field.name) || mustVary(scenario.api, updater, field);
    const other = isFixed ? undefined : otherSample(field);
    const isUnchanged = original && isSame(body.get(field.name), created?.body.get(original.name));
    if (other !== undefined && isUnchanged) body.set(field.name, json(other));
  }
  return keepingKey(
    updater,
    body,
    created && parametersOf(updater.path).length > created.ids.length ? created : undefined,
  );
}

/** An update must not rename the item whose path it was sent to. */
export function keepingKey(updater: Endpoint, body: Body, created: Sent | undefined): Body {
  const key = fieldNamed(updater.body, parametersOf(updater.path).at(-1)?.name ?? '')?.name ?? '';
  const value: Value | undefined = created && writtenBy(created).get(key);
  return value && body.has(key) ? body.set(key, value) : body;
}

export function update(scenario: Scenario, updater: Endpoint, { ids, created }: Items): void {
  const body = changedBody(scenario, updater, created);
  const updated = succeed(scenario, scenario.send('updated', updater, { ids, body }));
  const kept = created && updater.method === 'PATCH' ? writtenBy(created) : [];
  const path = findEndpoint(scenario.api, 'GET', updater.path) ? updater.path : itemPathOf(updater);
  scenario.attempt(() =>
    expectStored(scenario, path, ids, new Map([...kept, ...writtenBy(updated)]), 'data'),
  );
  expectValues(scenario, updated, writtenBy(updated), 'behaviour');
  expectShape(scenario, updated);
}

/** Any other request. If its description and example name the same state ("marks it done"), that is read back. */
export function act(scenario: Scenario, action: Endpoint, { ids }: Items): void {
  const state = objectsOf(successOf(action))
    .flatMap(({ fields }) => fields)
    .find(
      ({ name, example }) =>
        /^(?:status|state)$/.test(name) && typeof example === 'string' && mentions(action.summary, example),
    );
  const reply = succeed(scenario, scenario.send('reply', action, { ids }), state?.name);
  if (state && ids.length > 0) {
    const values = new Map([[state.name, json(state.example ?? null)]]);
    expectValues(scenario, reply, values, 'state');
    scenario.attempt(() => expectStored(scenario, itemPathOf(action), ids, values, 'state'));
  }
  expectShape(scenario, reply);
}

function itemPathOf({ path }: Endpoint): string {
  return path.slice(0, path.lastIndexOf('}') + 1);
}

export function remove(scenario: Scenario, remover: Endpoint, { ids, created }: Items): void {
  expectShape(scenario, succeed(scenario, scenario.send('deleted', remover, { ids })));
  if (!isItemPath(remover.path) || /soft|archiv|deactivat|disabl|cancel|mark/i.test(remover.summary)) return;
  const reader = findEndpoint(scenario.api, 'GET', remover.path);
  scenario.attempt(() => {
    if (!reader) return;
    const gone = scenario.send('gone', reader, { ids });
    const statuses = [...reader.responses, ...scenario.api.commonResponses].map(({ status }) => status);
    const status = [410, 404].find((each) => statuses.includes(each));
    scenario.expectRejection(gone, 'state', { status });
  });
  if (created) scenario.attempt(() => expectInCollection(scenario, created, false, 'state'));
}
