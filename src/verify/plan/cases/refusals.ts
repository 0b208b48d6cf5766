import type { Api, Endpoint, Field } from '../../design/api.ts';
import { isRoleCode } from '../../design/roles.ts';
import { type Account, accountsOf, isPrivileged, isProtected, mayCall } from '../accounts.ts';
import { isSecret, typeOf } from '../constraints.ts';
import { expectStored, writtenBy } from '../effects.ts';
import { type Items, itemsFor, seededItem, validBody } from '../fixtures.ts';
import type { Linker } from '../link.ts';
import { NotStated, type Situation, type Value } from '../plan.ts';
import type { Rejection } from '../rejections.ts';
import { describes, exactMessage, lacksCredentials, rejectionOf } from '../rejections.ts';
import type { Body, Request } from '../requests.ts';
import { findEndpoint, nounOf, type Parameter, parametersOf, referredNoun } from '../routes.ts';
import { absentId } from '../samples.ts';
import type { Scenario } from '../scenario.ts';
import { loginBody, presenting } from '../sessions.ts';
import { fieldNamed, idField, recordOf } from '../shapes.ts';
import { json, NOTHING } from '../values.ts';
import { mentions } from '../words.ts';
import type { Case } from './case.ts';

function refuse(scenario: Scenario, endpoint: Endpoint, situation: Situation, request: Request): void {
  // A write without credentials has no CSRF token either, and may be refused for that first.
  const isForgery = scenario.api.auth?.csrf && endpoint.method !== 'GET' && lacksCredentials(situation);
  const rejection = isForgery ? undefined : scenario.rejectionOf(endpoint, { situation });
  scenario.expectRejection(scenario.send('refused', endpoint, request), 'security', rejection, { situation });
}

/** The endpoint's own answer to a fault, without the responses that all endpoints share. */
function ownRejection(api: Api, endpoint: Endpoint, situation: Situation): Rejection | undefined {
  return rejectionOf({ ...api, commonResponses: [] }, endpoint, { situation });
}

/** An id in the form that the design gives it: beside the parameter, in a response, or in seed data. */
function absentIdFor(api: Api, endpoint: Endpoint, { name, collection }: Parameter): Value {
  const noun = nounOf(collection);
  const sources = [findEndpoint(api, 'POST', collection), findEndpoint(api, 'GET', `${collection}/{}`)];
  const shown = sources.map(
    (source) => source && idField(recordOf(source, noun, [{ name }])?.fields ?? [], noun, name),
  );
  const seeded = seededItem(api, noun, name);
  const forms: (Field | undefined)[] = [
    fieldNamed(endpoint.pathParameters, name),
    fieldNamed(sources[0]?.body, name),
    ...shown,
    seeded && { name, example: seeded.id },
  ];
  const typed = forms.filter((form) => form && typeOf(form));
  return json(absentId(Object.assign({ name }, ...typed.reverse())));
}

/** A valid request from the wrong caller, which must also leave the item as it was. */
function intruding(
  endpoint: Endpoint,
  situation: Situation,
  headersOf: (scenario: Scenario) => Value,
): Case['write'] {
  return (scenario) => {
    const headers = headersOf(scenario);
    const absent = (): Items => ({
      ids: parametersOf(endpoint.path).map((each) => absentIdFor(scenario.api, endpoint, each)),
    });
    // Credentials are checked before anything is looked up, so a caller without them needs no real item.
    const isStranger = lacksCredentials(situation);
    const real = (): Items => itemsFor(scenario, endpoint);
    const { ids, created } = isStranger ? (scenario.attempt(real) ?? absent()) : real();
    const valid = (): Body => validBody(scenario, endpoint);
    const body = isStranger || !endpoint.body ? (scenario.attempt(valid) ?? new Map()) : valid();
    refuse(scenario, endpoint, situation, { headers, ids, body });
    if (created && endpoint.method === 'DELETE') {
      scenario.attempt(() =>
        expectStored(scenario, endpoint.path, ids, new Map([...writtenBy(created)].slice(0, 1)), 'data'),
      );
    }
  };
}

function asOutsider(isOutsider: (account: Account, scenario: Scenario) => boolean, lack: string) {
  return (scenario: Scenario): Value => {
    const outsider = scenario.accounts.find(
      (account) => !isPrivileged(account) && isOutsider(account, scenario),
    );
    if (outsider) return scenario.headersOf(outsider);
    throw new NotStated(`The design has no credentials of ${lack}. Add them to the seed data.`);
  };
}

function another(character: string): string {
  if (/\d/.test(character)) return String((Number(character) + 1) % 10);
  const letter = /x/i.test(character) ? 'y' : 'x';
  return character < 'a' ? letter.toUpperCase() : letter;
}

function wrongPassword(login: Endpoint): Case {
  return {
    name: 'rejects a wrong password',
    exercises: 'a known user with a wrong password is not signed in',
    write(scenario) {
      const secret = login.body?.find((field) => isSecret(field.name));
      if (!secret)
        throw new NotStated("The design shows no password in the login's request. Add its fields.");
      const body = loginBody(scenario, login, scenario.actor);
      const right = body.get(secret.name);
      // Only one character changes, to another of its kind, so that no rule about the form is broken.
      const wrong = String(right?.kind === 'literal' ? right.value : 'Passw0rd!').replace(
        /[a-z\d]/i,
        another,
      );
      refuse(scenario, login, 'bad-login', { body: body.set(secret.name, json(wrong)) });
    },
  };
}

function notFound(endpoint: Endpoint, last: Parameter): Case {
  const noun = nounOf(last.collection);
  return {
    name: `reports an unknown ${noun}`,
    exercises: `an id that no ${noun} has is answered as not found`,
    write(scenario) {
      const { api } = scenario;
      // An endpoint may have a 404 for each thing that it looks up.
      const own = endpoint.responses.filter(({ condition, message }) =>
        mentions(`${condition} ${message}`, noun),
      );
      const situation = 'not-found';
      const designed = ownRejection(api, { ...endpoint, responses: own }, situation);
      const rejection = scenario.rejectionOf(endpoint, { situation }, designed);
      if (!rejection)
        throw new NotStated('The design gives no status for an unknown id. Add a 404 response.');
      const ids = [...itemsFor(scenario, endpoint, -1).ids, absentIdFor(api, endpoint, last)];
      scenario.expectRejection(scenario.send('refused', endpoint, { ids }), 'behaviour', rejection, {
        situation,
      });
    },
  };
}

/** A body that refers to something that is not there, where the design says what then happens. */
function danglingReference(endpoint: Endpoint, field: Field): Case[] {
  const noun = referredNoun(endpoint, field);
  const response = endpoint.responses.find(
    ({ status, condition = '', message = '' }) =>
      status >= 400 &&
      noun &&
      mentions(`${condition} ${message}`, noun) &&
      describes(`${condition} ${message}`, { situation: 'not-found' }),
  );
  if (
    !response ||
    field.type === 'array' ||
    parametersOf(endpoint.path).some(({ collection }) => nounOf(collection) === noun)
  )
    return [];
  const write = (scenario: Scenario): void => {
    const body = validBody(scenario, endpoint).set(field.name, json(absentId(field)));
    const rejection = { status: response.status, message: exactMessage(response.message) };
    const reply = scenario.send('refused', endpoint, { body });
    scenario.expectRejection(reply, 'input', rejection, { situation: 'not-found', field: field.name });
  };
  return [
    { name: `rejects an unknown ${field.name}`, exercises: `an id that no ${noun} has is refused`, write },
  ];
}

export function refusalCases(api: Api, endpoint: Endpoint, linker: Linker): Case[] {
  if (endpoint === api.auth?.login) return [wrongPassword(endpoint)];
  const cases: Case[] = [];
  const add = (name: string, situation: Situation, headersOf: (scenario: Scenario) => Value): void => {
    cases.push({
      name: `refuses ${name}`,
      exercises: `a request from ${name} is turned away`,
      write: intruding(endpoint, situation, headersOf),
    });
  };
  if (isProtected(api, endpoint)) {
    add('a caller without credentials', 'anonymous', () => NOTHING);
    const forged = api.auth?.scheme === 'basic' ? 'nobody:not-issued' : 'not-issued';
    add('a caller with false credentials', 'bad-token', (scenario) => presenting(scenario, forged));
  }
  const roles = endpoint.access?.roles ?? [];
  const admitsAll = roles.length > 1 && accountsOf(api).every((account) => mayCall(account, endpoint));
  if (roles.length > 0 && !admitsAll) {
    // A code such as "A" may mean the required role, unless another account is known to hold that role.
    const isUnderstood = (role: string): boolean =>
      !isRoleCode(role) || accountsOf(api).some((account) => mayCall(account, endpoint));
    const lacksRole = (account: Account): boolean =>
      !mayCall(account, endpoint) && (account.roles.some(isUnderstood) || !account.row);
    add('a caller without the role', 'wrong-role', asOutsider(lacksRole, 'a user with another role'));
  }
  const last = parametersOf(endpoint.path).at(-1);
  const situation = 'not-owner';
  if (last && (ownRejection(api, endpoint, situation) || linker.isDemanded({ endpoint, situation }))) {
    const isPeer = (account: Account, { actor }: Scenario): boolean =>
      account !== actor && mayCall(account, endpoint) && account.roles.join() === actor?.roles.join();
    add('a caller who is not the owner', 'not-owner', asOutsider(isPeer, 'a second user with the same role'));
  }
  if (last) cases.push(notFound(endpoint, last));
  return [...cases, ...(endpoint.body ?? []).flatMap((field) => danglingReference(endpoint, field))];
}
