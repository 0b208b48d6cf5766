import { type CallerSettings, CONFIG_FILE } from '../../core/config.ts';
import { CannotCheck } from '../../core/errors.ts';
import { snakeCase } from '../../english/word-forms.ts';
import { listOf, type Scheme } from '../contract/contract.ts';
import { type Caller, CREDENTIAL_HEADER, type Credentials, type Login, PASSWORD, Secret } from './caller.ts';

const VARIABLE = /\$\{(\w+)\}/g;
const HEADER = /^([\w!#$%&'*+.^`|~-]+):[ \t]*([\t -~]*)$/;

/** Those whom the config and the command line name. */
export interface Callers {
  callers: Caller[];
  /** The `--header` values that are no credential. They go with every request. */
  commonHeaders: Record<string, string>;
  secrets: Secret[];
}

export function configuredCallers(
  auth: Record<string, CallerSettings>,
  flags: readonly string[],
  schemes: readonly Scheme[] = [],
): Callers {
  const secrets: Secret[] = [];
  function secret(written: string, names: string[]): Secret {
    const own = `SPECGATE_${snakeCase(names.join(' ')).toUpperCase()}`;
    const isTaken = secrets.some(({ variable }) => variable === own);
    const made = new Secret(
      /^\$\{(\w+)\}$/.exec(written)?.[1] ?? (isTaken ? `${own}_${secrets.length}` : own),
      written,
    );
    secrets.push(made);
    return made;
  }
  function hidden(value: unknown, caller: string, key = ''): Credentials {
    if (Array.isArray(value)) return value.map((each) => hidden(each, caller, key));
    if (typeof value === 'object' && value !== null)
      return Object.fromEntries(
        Object.entries(value).map(([name, each]) => [name, hidden(each, caller, name)]),
      );
    const isName = /^(?:e-?mail|user|login|account|grant|scope|client_?id|tenant|org|name)/i.test(key);
    const isPlain =
      isName && !PASSWORD.test(key) && !CREDENTIAL_HEADER.test(key) && !String(value).includes('${');
    return typeof value === 'string' && value !== '' && !isPlain
      ? secret(value, [caller, key])
      : (value as Credentials);
  }
  function toCaller([name, { role, headers = {}, login }]: [string, CallerSettings]): Caller {
    if (login?.json && login?.form)
      throw new CannotCheck(`verify.auth.${name}.login has both "json" and "form". Keep one.`);
    if (!login && Object.keys(headers).length === 0)
      throw new CannotCheck(`verify.auth.${name} needs "headers" or a "login".`);
    const [method = '', path = ''] = login?.request.split(/ +/) ?? [];
    return {
      name,
      roles: listOf<string>(role),
      headers: Object.fromEntries(
        Object.entries(headers).map(([key, each]) => [key, secret(each, [name, key])]),
      ),
      login: login && {
        method,
        path,
        encoding: login.form ? 'form' : 'json',
        fields: hidden(login.form ?? login.json ?? {}, name) as Login['fields'],
        token: login.token,
        prefix: login.prefix,
        csrf: login.csrf,
      },
    };
  }

  const given = flags.map((flag): [string, string] => {
    const [, name, value] = HEADER.exec(flag) ?? [];
    // The flag is not quoted, since it may be a secret.
    if (!name || !value)
      throw new CannotCheck('--header needs a name and a value, as in --header "X-Api-Key: abc".');
    return [name, value];
  });
  const own = given.filter(
    ([name]) =>
      CREDENTIAL_HEADER.test(name) || schemes.some((each) => each.name.toLowerCase() === name.toLowerCase()),
  );
  const first: [string, CallerSettings][] =
    own.length > 0 ? [['header', { headers: Object.fromEntries(own) }]] : [];
  const common = given.filter((each) => !own.includes(each));
  for (const [name, value] of common) secret(value, ['header', name]);
  return {
    callers: [...first, ...Object.entries(auth)].map(toCaller),
    commonHeaders: Object.fromEntries(common),
    secrets,
  };
}

/** The environment that tests read the secrets from. */
export function secretValues(secrets: readonly Secret[]): Record<string, string> {
  const valueFor = (_: string, name: string): string => {
    const value = process.env[name];
    if (!value)
      throw new CannotCheck(
        `verify.auth in ${CONFIG_FILE} needs the environment variable ${name}, which is not set.`,
      );
    return value;
  };
  return Object.fromEntries(
    secrets.map(({ variable, written }) => [variable, written.replace(VARIABLE, valueFor)]),
  );
}
