import { quote } from '../../../core/words.ts';
import type { Api, Endpoint, Field, Json } from '../../design/api.ts';
import { registrationOf } from '../accounts.ts';
import { isNumeric, matchesPattern, satisfies, typeOf } from '../constraints.ts';
import { expectCreated, expectStored, writtenBy } from '../effects.ts';
import { isStatedUnique, itemsFor, mustVary, validBody } from '../fixtures.ts';
import { NotStated, type Value } from '../plan.ts';
import { type Fault, rejectionOf } from '../rejections.ts';
import type { Body, Sent } from '../requests.ts';
import { isCreator, referredNoun } from '../routes.ts';
import { textOfLength, validSample } from '../samples.ts';
import type { Scenario } from '../scenario.ts';
import { loginBody } from '../sessions.ts';
import { json } from '../values.ts';
import { keepingKey } from './actions.ts';
import type { Case } from './case.ts';
import { refuseSharedState } from './success.ts';

/** Sends a request that is valid but for one field, which is left out if there is no value. */
function sendWith(scenario: Scenario, name: string, endpoint: Endpoint, field: Field, value?: Value): Sent {
  refuseSharedState(scenario, endpoint);
  if (value && endpoint.query.includes(field))
    return scenario.send(name, endpoint, { query: new Map([[field.name, value]]) });
  const headers = scenario.headersFor(endpoint);
  const { ids, created } = itemsFor(scenario, endpoint);
  const isLogin = endpoint === scenario.api.auth?.login && scenario.actor;
  const body: Body = isLogin ? loginBody(scenario, endpoint, scenario.actor) : validBody(scenario, endpoint);
  keepingKey(endpoint, body, created);
  if (value) body.set(field.name, value);
  else body.delete(field.name);
  return scenario.send(name, endpoint, { headers, ids, body });
}

function rejecting(endpoint: Endpoint, field: Field, name: string, fault: Fault, value?: () => Value): Case {
  return {
    name: `rejects ${name}`,
    exercises: `a request with ${name} is refused`,
    write(scenario) {
      const own = { ...fault, field: field.name };
      const rejection = scenario.rejectionOf(endpoint, own);
      // A general "400: validation failure" does not say that a query is validated at all.
      const commonResponses = scenario.api.commonResponses.filter(({ condition = '' }) =>
        /query|param/i.test(condition),
      );
      const isStated =
        rejectionOf({ ...scenario.api, commonResponses }, endpoint, own) ??
        scenario.isDemanded(endpoint, own);
      if (!isStated && endpoint.query.includes(field)) {
        throw new NotStated(
          `The design does not say whether a bad ${quote(field.name)} is refused or corrected.`,
        );
      }
      const reply = sendWith(scenario, 'refused', endpoint, field, value?.());
      scenario.expectRejection(reply, fault.situation === 'past-limit' ? 'limit' : 'input', rejection, own);
    },
  };
}

function accepting(endpoint: Endpoint, field: Field, name: string, fault: Fault, value: () => Value): Case {
  return {
    name: `accepts ${name}`,
    exercises: `a request with ${name}, the limit itself, is accepted`,
    write(scenario) {
      const reply = sendWith(scenario, 'accepted', endpoint, field, value());
      scenario.expectAnySuccess(reply, 'limit');
      const values = new Map([...writtenBy(reply)].filter(([key]) => key === field.name));
      if (isCreator(scenario.api, endpoint)) expectCreated(scenario, reply, values);
      else if (values.size > 0)
        scenario.attempt(() => expectStored(scenario, endpoint.path, reply.ids, values, 'data'));
      scenario.claims.push({ endpoint, ...fault, situation: 'at-limit', field: field.name });
    },
  };
}

/** A value that breaks the field's type, list of values, format or pattern, and nothing else. */
function malformed(field: Field): Json | undefined {
  if (field.enum) return isNumeric(field) ? Math.max(...field.enum.map(Number)) + 1 : 'not-a-listed-value';
  if (isNumeric(field)) return 'not-a-number';
  const type = typeOf(field);
  if (type === 'boolean' || type === 'array' || type === 'object') return `not-${type}`;
  if (field.format) return `not a valid ${field.format}`;
  const { pattern, minLength = 3, maxLength } = field;
  const texts = ['!', 'a', '0'].map((each) =>
    each.repeat(Math.min(Math.max(minLength, 1), maxLength ?? 1000, 1000)),
  );
  return pattern === undefined ? undefined : texts.find((text) => matchesPattern(pattern, text) === false);
}

function limitCases(api: Api, endpoint: Endpoint, field: Field): Case[] {
  const isText = typeOf(field) === 'string';
  if (field.enum || (!isText && !isNumeric(field))) return [];
  const limits = [
    { bound: 'lower', limit: isText ? field.minLength || undefined : field.minimum, step: -1 },
    { bound: 'upper', limit: isText ? field.maxLength : field.maximum, step: 1 },
  ] as const;
  return limits.flatMap(({ bound, limit, step }) => {
    if (limit === undefined || Math.abs(limit) >= Number.MAX_SAFE_INTEGER) return [];
    const fault: Fault = { situation: 'past-limit', bound, limit };
    const named = (size: number): string =>
      `${field.name} of ${String(size).replace('-', 'minus ')}${isText ? ` character${size === 1 ? '' : 's'}` : ''}`;
    const valued = (size: number, isUnique: boolean) => (): Value =>
      isText ? textOfLength(field, size, isUnique) : json(size);
    const past = Number((limit + step).toPrecision(15));
    // An empty text counts as missing and not as too short, since designs answer the two differently.
    const pastFault: Fault = isText && past === 0 ? { situation: 'missing' } : fault;
    const rejected = rejecting(endpoint, field, named(past), pastFault, valued(past, false));
    if (referredNoun(endpoint, field) || (!isText && !satisfies(field, limit))) return [rejected];
    const varies = mustVary(api, endpoint, field);
    return [accepting(endpoint, field, named(limit), fault, valued(limit, varies)), rejected];
  });
}

function duplicate(creator: Endpoint, field: Field): Case {
  return {
    name: `rejects a duplicate ${field.name}`,
    exercises: `a second item with the same ${field.name} is refused`,
    write(scenario) {
      const fault: Fault = { situation: 'duplicate', field: field.name };
      const first = scenario.prepare('first', creator);
      const value = writtenBy(first).get(field.name) ?? json(validSample(field));
      const body = validBody(scenario, creator).set(field.name, value);
      const second = scenario.send('second', creator, { ids: first.ids, body });
      scenario.expectRejection(second, 'input', scenario.rejectionOf(creator, fault), fault);
    },
  };
}

export function validationCases(api: Api, endpoint: Endpoint): Case[] {
  const body = endpoint.body ?? [];
  const missing = body
    .filter((field) => field.required)
    .map((field) => rejecting(endpoint, field, `a missing ${field.name}`, { situation: 'missing' }));
  // A login may answer any other bad value as it answers a wrong password.
  if (endpoint === api.auth?.login) return missing;
  const invalid = [...body, ...endpoint.query].flatMap((field) => {
    const value = malformed(field);
    const isWrong = value !== undefined && (typeOf(field) !== 'string' || !satisfies(field, value));
    const cases = isWrong
      ? [rejecting(endpoint, field, `an invalid ${field.name}`, { situation: 'invalid' }, () => json(value))]
      : [];
    return [...cases, ...limitCases(api, endpoint, field)];
  });
  const unique =
    isCreator(api, endpoint) || endpoint === registrationOf(api)
      ? body.filter((field) => isStatedUnique(endpoint, field))
      : [];
  return [...missing, ...invalid, ...unique.map((field) => duplicate(endpoint, field))];
}
