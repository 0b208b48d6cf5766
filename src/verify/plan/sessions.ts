import type { Auth, Endpoint } from '../design/api.ts';
import { type Account, basicLoginOf, keyOf, loginCell, noAccountFor, registrationOf } from './accounts.ts';
import { NotStated, type Value } from './plan.ts';
import type { Body, Requester, Sent } from './requests.ts';
import { fieldNamed, objectsOf, successOf } from './shapes.ts';
import { at, json, pointer, record, sent } from './values.ts';

/** What the account sends to the login endpoint. An account without seed data registers first. */
export function loginBody(scenario: Requester, login: Endpoint, account: Account | undefined): Body {
  const registration = registrationOf(scenario.api);
  if (!account) throw noAccountFor(scenario.api, login);
  const registered = !account.row && registration ? scenario.prepare('registered', registration) : undefined;
  const body: Body = new Map();
  for (const { name } of login.body ?? []) {
    const seeded = account.row && loginCell(account.row, name);
    const given = fieldNamed(registration?.body, name)?.name ?? name;
    const chosen = registered?.body.get(given);
    if (seeded) body.set(name, json(seeded));
    else if (registered && chosen) body.set(name, sent(registered.reply, given, chosen));
  }
  return body;
}

/** From the login's body or from a cookie that it sets, whichever the design shows. */
export function csrfToken({ login, csrf }: Auth, reply: string): Value | undefined {
  for (const { keys, fields } of objectsOf(login && successOf(login))) {
    const field = fields.find(({ name }) => /[cx]srf/i.test(name));
    if (field) return at(reply, [...keys, field.name]);
  }
  return csrf?.cookie ? { kind: 'reply', reply, name: 'cookie', args: [json(csrf.cookie)] } : undefined;
}

/** The headers that a login's reply entitles its caller to. */
export function sessionOf({ api }: Requester, { reply }: Sent): Value {
  if (api.auth?.scheme === 'cookie') {
    const headers: Body = new Map([['Cookie', { kind: 'reply', reply, name: 'cookies', args: [] }]]);
    const token = csrfToken(api.auth, reply);
    return record(token && api.auth.csrf ? headers.set(api.auth.csrf.header, token) : headers);
  }
  if (api.auth?.tokenPath)
    return { kind: 'reply', reply, name: 'bearer', args: [pointer(api.auth.tokenPath)] };
  throw new NotStated(
    "The design does not show where the token is in the login's response. Add an example of it.",
  );
}

/** The headers that present a key, a token or a `name:password` pair under the design's scheme. */
export function presenting({ api: { auth } }: Requester, secret: string): Value {
  if (auth?.scheme === 'basic')
    return json({ Authorization: `Basic ${Buffer.from(secret).toString('base64')}` });
  if (auth?.scheme === 'bearer') return json({ Authorization: `Bearer ${secret}` });
  if (!auth?.name)
    throw new NotStated('The design does not name the header or cookie that carries credentials.');
  return json(auth.scheme === 'cookie' ? { Cookie: `${auth.name}=${secret}` } : { [auth.name]: secret });
}

export function signIn(scenario: Requester, account: Account): Value {
  const { scheme, login } = scenario.api.auth ?? {};
  const { row = {}, roles } = account;
  if (scheme === 'basic') return presenting(scenario, basicLoginOf(row) ?? '');
  if (!login || scheme === 'api-key') return presenting(scenario, keyOf(row) ?? '');
  const name = `as ${roles[0] ?? 'user'} login`;
  return sessionOf(scenario, scenario.prepare(name, login, { body: loginBody(scenario, login, account) }));
}
