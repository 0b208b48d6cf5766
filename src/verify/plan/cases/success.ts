import type { Api, Endpoint, Field } from '../../design/api.ts';
import { isNumeric, satisfies } from '../constraints.ts';
import { expectCreated, expectListed, expectShape, expectValues } from '../effects.ts';
import { itemsFor, validBody } from '../fixtures.ts';
import { NotStated } from '../plan.ts';
import { findEndpoint, isCreator, isItemPath, isLogout, nounOf, parametersOf } from '../routes.ts';
import { otherSample, validSample } from '../samples.ts';
import type { Scenario } from '../scenario.ts';
import { fieldNamed, listOf } from '../shapes.ts';
import { json, pointer } from '../values.ts';
import { act, create, logIn, probeOf, read, remove, succeed, update } from './actions.ts';
import type { Case } from './case.ts';

/** Whether a request that goes through would alter what the tests share, such as a seeded user's password. */
function changesSharedState(api: Api, endpoint: Endpoint): boolean {
  if (parametersOf(endpoint.path).length > 0 || isLogout(endpoint) || isCreator(api, endpoint)) return false;
  return /^(?:PUT|PATCH|DELETE)$/.test(endpoint.method) || /password|reset/i.test(endpoint.path);
}

export function refuseSharedState({ api, actor }: Scenario, endpoint: Endpoint): void {
  const isOwnUser = actor !== undefined && !actor.row && /\b(?:me|profile|account)\b/.test(endpoint.path);
  if (changesSharedState(api, endpoint) && !isOwnUser) {
    throw new NotStated(
      'It would change data that other tests rely on. Tests change only what they have created.',
    );
  }
}

function list(scenario: Scenario, lister: Endpoint): void {
  const { ids } = itemsFor(scenario, lister);
  const creator = findEndpoint(scenario.api, 'POST', lister.path);
  const created = creator && scenario.attempt(() => scenario.prepare('created', creator, { ids }));
  const listed = succeed(scenario, scenario.send('listed', lister, { ids }));
  expectShape(scenario, listed);
  if (created) scenario.attempt(() => expectListed(scenario, listed, created, true, 'behaviour'));
}

function logOut(scenario: Scenario, logout: Endpoint): void {
  const headers = scenario.headersFor(logout);
  expectShape(scenario, succeed(scenario, scenario.send('logout', logout, { headers })));
  // A stateless token outlives a logout, unless the design says otherwise.
  if (!/invalidat|revok|\bends?\b|destroy/i.test(logout.summary)) return;
  scenario.attempt(() => {
    scenario.expectRejection(scenario.send('refused', probeOf(scenario), { headers }), 'security');
  });
}

function happyPath(api: Api, endpoint: Endpoint): Case {
  const { method, path } = endpoint;
  const caseOf = (name: string, exercises: string, action: typeof list): Case => ({
    name,
    exercises,
    write: (scenario) => action(scenario, endpoint),
  });
  const onItem = (action: typeof read) => (scenario: Scenario) => {
    refuseSharedState(scenario, endpoint);
    action(scenario, endpoint, itemsFor(scenario, endpoint));
  };
  const [noun, asDocumented] = [nounOf(path), 'the reply is the documented one'];
  if (endpoint === api.auth?.login) return caseOf('signs in', 'valid credentials are accepted', logIn);
  if (isLogout(endpoint)) return caseOf('signs out', 'a session can be ended', logOut);
  if (isCreator(api, endpoint))
    return caseOf('stores valid input', 'valid input is accepted and kept', create);
  if (method === 'GET') {
    if (isItemPath(path)) return caseOf(`returns the ${noun}`, asDocumented, onItem(read));
    if (listOf(endpoint)) return caseOf('returns the list', 'the list has its documented form', list);
    return caseOf('answers', asDocumented, onItem(read));
  }
  if (method === 'DELETE') return caseOf(`removes the ${noun}`, 'a deletion takes effect', onItem(remove));
  if (/^(?:PUT|PATCH)$/.test(method))
    return caseOf('saves changes', 'new values replace the old', onItem(update));
  return caseOf('accepts a valid request', asDocumented, onItem(act));
}

function defaulting(creator: Endpoint, field: Field): Case {
  return {
    name: `defaults ${field.name}`,
    exercises: `a request without ${field.name} gets ${JSON.stringify(field.default)}`,
    write(scenario) {
      const body = validBody(scenario, creator);
      body.delete(field.name);
      const created = scenario.send('created', creator, { body });
      scenario.expectAnySuccess(created, 'behaviour');
      const values = new Map([[field.name, json(field.default ?? null)]]);
      if (expectValues(scenario, created, values, 'behaviour') === 0) {
        throw new NotStated(`The response shows no ${field.name}. Add it to the example.`);
      }
      expectCreated(scenario, created, values);
      scenario.claims.push({ endpoint: creator, situation: 'default', field: field.name });
    },
  };
}

/** A query parameter that limits a page, or that names a field whose values can be listed. */
function querying(api: Api, lister: Endpoint, parameter: Field): Case[] {
  const [shape, creator] = [listOf(lister), findEndpoint(api, 'POST', lister.path)];
  if (!shape || !creator) return [];
  const field = fieldNamed(creator.body, parameter.name);
  const shown = fieldNamed(shape.fields, parameter.name);
  const isPageSize =
    /^(?:limit|per_?page|page_?size)$/i.test(parameter.name) &&
    isNumeric(parameter) &&
    satisfies(parameter, 1);
  const isFilter = field && shown && (field.enum || field.type === 'boolean');
  if (!isPageSize && !isFilter) return [];
  const write = (scenario: Scenario): void => {
    const { ids } = itemsFor(scenario, lister);
    const wanted = json(isFilter ? validSample(field) : 1);
    const [match] = [wanted, json((field && otherSample(field)) ?? null)].map((value) => {
      const body = validBody(scenario, creator);
      return scenario.prepare('created', creator, {
        ids,
        body: isFilter ? body.set(field.name, value) : body,
      });
    });
    const listed = scenario.send('listed', lister, { ids, query: new Map([[parameter.name, wanted]]) });
    const status = scenario.expectSuccess(listed);
    if (isFilter)
      scenario.check(listed, 'expectEvery', 'behaviour', pointer(shape.keys), pointer([shown.name]), wanted);
    else scenario.check(listed, 'expectAtMost', 'behaviour', pointer(shape.keys), wanted);
    if (isFilter && match) scenario.attempt(() => expectListed(scenario, listed, match, true, 'behaviour'));
    scenario.claims.push({
      endpoint: lister,
      situation: isFilter ? 'filter' : 'page-size',
      field: parameter.name,
      status,
    });
  };
  if (isFilter && otherSample(field) === undefined) return [];
  const exercises = isFilter ? 'only matching items are listed' : 'a page holds no more than was asked for';
  return [{ name: `${isFilter ? 'filters by' : 'obeys'} ${parameter.name}`, exercises, write }];
}

export function successCases(api: Api, endpoint: Endpoint): Case[] {
  const defaulted = isCreator(api, endpoint) ? (endpoint.body ?? []) : [];
  return [
    happyPath(api, endpoint),
    ...defaulted
      .filter((field) => field.default !== undefined && !field.required)
      .map((field) => defaulting(endpoint, field)),
    ...(endpoint.method === 'GET'
      ? endpoint.query.flatMap((parameter) => querying(api, endpoint, parameter))
      : []),
  ];
}
