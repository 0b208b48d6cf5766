import { wordsOf } from '../../english/word-forms.ts';
import { type Api, type Endpoint, type Field, seedAdvice } from '../design/api.ts';
import { ROLE_COLUMN } from '../design/roles.ts';
import { isSecret } from './constraints.ts';
import { NotStated } from './plan.ts';
import { fieldNamed } from './shapes.ts';
import { nameKey } from './words.ts';

/** Someone a test can act as. Without a row, the test registers a new user. */
export interface Account {
  roles: string[];
  row?: Record<string, string>;
}

const UNUSABLE = /^(?:disabled|locked|inactive|suspended|blocked|revoked|expired|deleted|banned|pending)\b/i;
const KEY_COLUMN = /^(?:(?:x?api|access|auth|bearer)?(?:key|token))$/;
const NAME_COLUMN = /^(?:user(?:name|id)?|login|email)$/;

export function cell(row: Record<string, string>, name: string | RegExp): string | undefined {
  const matches = (column: string): boolean =>
    typeof name === 'string' ? nameKey(column) === nameKey(name) : name.test(nameKey(column));
  return Object.entries(row).find(([column, value]) => value !== '' && matches(column))?.[1];
}

export function keyOf(row: Record<string, string>): string | undefined {
  return cell(row, KEY_COLUMN);
}

export function basicLoginOf(row: Record<string, string>): string | undefined {
  const [name, password] = [cell(row, NAME_COLUMN), cell(row, 'password')];
  return name && password ? `${name}:${password}` : undefined;
}

/** The row's value for a field of the login. A column "User" or "Login" serves for `username`. */
export function loginCell(row: Record<string, string>, name: string): string | undefined {
  return (
    cell(row, name) ?? (NAME_COLUMN.test(nameKey(name)) ? cell(row, /^(?:user|login|account)$/) : undefined)
  );
}

function loginFields(api: Api): Field[] {
  return api.auth?.login?.body?.filter((field) => field.required !== false) ?? [];
}

function canSignIn(api: Api, row: Record<string, string>): boolean {
  const isOff =
    UNUSABLE.test(cell(row, /^(?:status|state|note)$/) ?? '') ||
    /^(?:no|false|0)$/i.test(cell(row, /^(?:is)?(?:active|enabled)$/) ?? '') ||
    /^(?:yes|true|1)$/i.test(cell(row, /^(?:is)?(?:locked|disabled|revoked)$/) ?? '');
  if (isOff) return false;
  if (api.auth?.scheme === 'basic') return basicLoginOf(row) !== undefined;
  if (!api.auth?.login || api.auth.scheme === 'api-key') return keyOf(row) !== undefined;
  return loginFields(api).length > 0 && loginFields(api).every((field) => loginCell(row, field.name));
}

/** The public endpoint at which a new user signs up. */
export function registrationOf(api: Api): Endpoint | undefined {
  const needed = loginFields(api);
  if (!needed.some((field) => isSecret(field.name))) return undefined;
  return api.endpoints.find(
    (each) =>
      each.method === 'POST' &&
      each.access?.isPublic !== false &&
      /regist|sign[ _-]?up/i.test(`${each.path} ${each.summary}`) &&
      needed.every((field) => fieldNamed(each.body, field.name)),
  );
}

export function isPrivileged({ roles }: Account): boolean {
  return roles.some((role) => /admin|super|root|owner/i.test(role));
}

/** The least privileged first, so that a test proves what an ordinary caller can do. */
export function accountsOf(api: Api): Account[] {
  const seeded = api.seeds
    .flatMap((table) => table.rows)
    .filter((row) => canSignIn(api, row))
    .map((row) => ({ row, roles: cell(row, ROLE_COLUMN)?.split(/\s*,\s*/) ?? [] }));
  if (seeded.length === 0 && registrationOf(api)) return [{ roles: [] }, { roles: [] }];
  const rank = (account: Account): number =>
    isPrivileged(account)
      ? Number.MAX_SAFE_INTEGER
      : api.endpoints.filter((each) => mayCall(account, each)).length;
  return seeded.sort((left, right) => rank(left) - rank(right));
}

export function mayCall(account: Account, { access }: Endpoint): boolean {
  const keyOfRole = (role: string): string =>
    nameKey(
      wordsOf(role)
        .filter((word) => word !== 'role')
        .join(' '),
    ).replace('administrator', 'admin');
  const held = account.roles.map(keyOfRole);
  return !access?.roles.length || access.roles.some((role) => held.includes(keyOfRole(role)));
}

/** Whether the design says that the endpoint turns away a caller without credentials. */
export function isProtected(api: Api, endpoint: Endpoint): boolean {
  if (endpoint === api.auth?.login) return false;
  return endpoint.access
    ? !endpoint.access.isPublic
    : endpoint.responses.some(({ status }) => status === 401);
}

/** Where the design has an auth model and is silent on an endpoint, credentials are sent to be safe. */
export function takesCredentials(api: Api, endpoint: Endpoint): boolean {
  if (endpoint.access?.isPublic || endpoint === api.auth?.login || endpoint === registrationOf(api))
    return false;
  return api.auth !== undefined || isProtected(api, endpoint);
}

export function noAccountFor(api: Api, { access }: Endpoint): NotStated {
  if (!api.auth)
    return new NotStated('The design does not say how a caller signs in. Add an Authentication section.');
  const role = access?.roles.length ? ` with the role ${access.roles.join(' or ')}` : '';
  return new NotStated(`The design has no credentials${role}. Add them as seed data: ${seedAdvice(api)}.`);
}
