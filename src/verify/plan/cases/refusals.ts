import { FALSE_TOKEN, PASSWORD } from '../../callers/caller.ts';
import { answerOf, type Operation } from '../../contract/contract.ts';
import { flatten } from '../../contract/schemas.ts';
import { CSRF_NAME } from '../../contract/security.ts';
import type { Context } from '../context.ts';
import { expectNoCrash, expectRefusal } from '../expectations.ts';
import { LeftOut, type Situation } from '../plan.ts';
import { scalar } from '../scalars.ts';
import type { Case, Key, Request, Scenario } from '../scenario.ts';
import { loginFields, proofWith, schemeOf, sendLogin } from '../sessions.ts';
import { helper, joined, type Sample, standIn } from '../values.ts';

const WRONG_PASSWORD = 'Wrong-pass-1';

/** The path's keys with a last one that names nothing. It has the form of a real key, where one is at hand. */
export function unknownKeys(scenario: Scenario, operation: Operation, mayAsk: boolean): Key[] {
  const { contract, validator } = scenario.context;
  const parameters = operation.parameters.filter(({ place }) => place === 'path');
  const real = mayAsk ? scenario.keysFor({ ...operation, method: 'GET' }) : [];
  return parameters.map(({ name, schema: written }, at): Key => {
    const key = real[at];
    if (key && at < parameters.length - 1) return key;
    const schema = flatten(contract.document, written);
    const like = key?.value ?? scalar(validator, { name, schema, variant: 0 });
    const isNumber = /integer|number/.test(schema.type);
    const example = isNumber ? 987_654 : `${String(standIn(like)).slice(0, -6)}987654`;
    const fits = validator.accepts(schema, example);
    const value: Sample = isNumber ? 987_654 : helper('unknown', [like]);
    return { value, source: fits && (key?.source === 'created' || isNumber) ? 'created' : 'made up' };
  });
}

/** The rest of a valid request. Without a caller to create its items, ids are made up: they should not be looked at. */
function despiteNoCaller(scenario: Scenario, operation: Operation): Request {
  const { context } = scenario;
  if (context.callerFor(operation)) return {};
  return { keys: unknownKeys(scenario, operation, false), body: operation.body && {} };
}

function credentialCases(context: Context, operation: Operation): Case[] {
  const { contract, login, registration } = context;
  // Generators give the login the security of every other operation.
  if (operation === login) return [];
  const isEntrance =
    operation === registration ||
    context.fieldsOf(operation).some(({ name }) => /token|password/i.test(name));
  const isImplied =
    operation.access === 'open' && contract.schemes.length === 0 && answerOf(operation, 401) && !isEntrance;
  if (operation.access !== 'protected' && !isImplied) return [];
  const refusing = (
    name: string,
    situation: Situation,
    proof: (scenario: Scenario) => Request['proof'],
  ): Case => ({
    name,
    write(scenario) {
      const call = scenario.call(operation, 'refused', {
        ...despiteNoCaller(scenario, operation),
        proof: proof(scenario),
      });
      const isCookieWrite =
        operation.method !== 'GET' && schemeOf(scenario, operation).csrfHeader !== undefined;
      // A service may look at the CSRF token before the session.
      const statuses =
        situation === 'no-csrf' ? [403] : situation === 'anonymous' && !isCookieWrite ? [401] : [401, 403];
      const isOpen =
        situation !== 'no-csrf' &&
        (isCookieWrite || (situation === 'bad-token' && !answerOf(operation, 401)));
      expectRefusal(scenario, call, { situation }, 'security', isOpen ? [] : statuses);
    },
  });
  const withoutCsrf = (scenario: Scenario): Request['proof'] => {
    const entries = Object.entries(scenario.proofFor(operation).headers);
    if (!entries.some(([name]) => CSRF_NAME.test(name))) throw new LeftOut();
    return { headers: Object.fromEntries(entries.filter(([name]) => !CSRF_NAME.test(name))) };
  };
  // Only a token that looks real shows whether its signature is checked.
  const withChangedToken = (scenario: Scenario): Request['proof'] => {
    const token = context.callerFor(operation)?.login?.token;
    const { name } = schemeOf(scenario, operation);
    const real = token && scenario.proofFor(operation).headers[name];
    if (!real) throw new LeftOut();
    return { headers: { [name]: joined(real, FALSE_TOKEN) } };
  };
  return [
    refusing('refuses a caller without credentials', 'anonymous', () => ({ headers: {} })),
    refusing('refuses false credentials', 'bad-token', (scenario) =>
      proofWith(schemeOf(scenario, operation), FALSE_TOKEN),
    ),
    ...(operation.method === 'GET'
      ? [refusing('refuses a token that was changed', 'bad-token', withChangedToken)]
      : []),
    ...(operation.scheme?.csrfHeader && operation.method !== 'GET'
      ? [refusing('refuses a write without the CSRF token', 'no-csrf', withoutCsrf)]
      : []),
  ];
}

function unknownCases(operation: Operation): Case[] {
  if (!operation.path.includes('{')) return [];
  // A PUT may create what is not there, and a DELETE may succeed twice.
  const isStated = answerOf(operation, 404) && !(operation.method === 'PUT' && answerOf(operation, 201));
  const write = (scenario: Scenario): void => {
    const keys = unknownKeys(scenario, operation, true);
    const call = scenario.call(operation, 'refused', { keys });
    const concern = keys.every(({ source }) => source === 'created') ? 'behaviour' : 'attempt';
    if (isStated) expectRefusal(scenario, call, { situation: 'not-found' }, concern, [404]);
    else expectNoCrash(scenario, call);
  };
  return [{ name: isStated ? 'answers 404 for an unknown id' : 'does not fail on an unknown id', write }];
}

function wrongPassword(context: Context, operation: Operation): Case[] {
  const caller = context.callers.findLast((each) => each.login);
  const login = caller?.login;
  if (operation !== context.login || !caller || !login) return [];
  const wrong = (fields: Sample): Sample =>
    fields?.constructor === Object
      ? Object.fromEntries(
          Object.entries(fields).map(([name, each]) => [
            name,
            PASSWORD.test(name) ? WRONG_PASSWORD : wrong(each),
          ]),
        )
      : fields;
  const write = (scenario: Scenario): void => {
    const fields = loginFields(scenario, caller, login);
    if (!JSON.stringify(wrong(fields)).includes(WRONG_PASSWORD)) throw new LeftOut();
    // With the right password first, a refusal cannot be due to an account that does not exist.
    scenario.expectBetween(sendLogin(scenario, login, fields, 'accepted'), 'setup', 200, 399);
    const reply = sendLogin(scenario, login, wrong(fields), 'refused');
    expectRefusal(scenario, { operation, reply }, { situation: 'bad-login' }, 'security', [401]);
  };
  return [{ name: 'refuses a wrong password', write }];
}

export function refusalCases(context: Context, operation: Operation): Case[] {
  return [
    ...unknownCases(operation),
    ...credentialCases(context, operation),
    ...wrongPassword(context, operation),
  ];
}
