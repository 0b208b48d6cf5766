import { hasWord } from '../../english/word-list.ts';
import type { RequirementItem } from '../../trace/requirements/item.ts';
import { ANY_SUCCESS, type Api, type Endpoint, type Field } from '../design/api.ts';
import { readConstraints } from '../design/constraints.ts';
import { isNumeric, isSecret, typeOf } from './constraints.ts';
import { type Reading, readCriterion } from './criteria.ts';
import { fieldsNamed } from './rejections.ts';
import { collectionOf, findEndpoint, isCreator, isItemPath, nounOf } from './routes.ts';
import { fieldNamed, successOf } from './shapes.ts';
import { mentions, nameKey } from './words.ts';

const TOO_MUCH = /\b(?:exceed(?:s|ing)?|(?:longer|more|greater) than) (\d[\d,]*)/i;
const TOO_LITTLE = /\b(?:shorter|less|fewer) than (\d[\d,]*)/i;
/** A limit that holds only sometimes, or counts something else, is not the field's. */
const QUALIFIED = hasWord(String.raw`unless, except, while, where, per, times, attempts, total, sum, digits?,
  letters?, words?, for (?:an? )?\w+ (?:user|account|plan)s?`);
const EXISTING = /\ban? (?:existing|duplicate) (\w+)/;
const ALREADY_TAKEN = /(\w+ )?(\w+) (?:that )?(?:is )?already (?:exists|registered|taken|in use)/;
const TAKEN = new RegExp(`${EXISTING.source}|${ALREADY_TAKEN.source}`, 'i');

/** The limits that a criterion puts on a field, as a rule ("at most 80") or as a refusal ("exceeds 80"). */
function limitsIn({ text, trigger, isRefusal, isDemand }: Reading, field: Field): Partial<Field> {
  const isText = typeOf(field) === 'string';
  const isAboutLength = /\bchar(?:acter)?s?\b/i.test(text);
  if (!isDemand || QUALIFIED.test(text) || (isText ? !isAboutLength : !isNumeric(field) || isAboutLength))
    return {};
  // In "at most 10 notes with one rating", the number is not the field's.
  if (!mentions(text.split(/\b\d/)[0] ?? '', field.name)) return {};
  const outside = /\b(?:not|outside(?: the range)?) ((?:between )?\d+ ?(?:and|to|-|–) ?\d+)/i.exec(
    trigger,
  )?.[1];
  const [most, least] = [TOO_MUCH, TOO_LITTLE].map((cue) =>
    /\b(?:not?|and) /i.test(trigger) ? undefined : cue.exec(trigger)?.[1],
  );
  const rule = isRefusal
    ? [outside, most && `max ${most}`, least && `min ${least}`].filter(Boolean).join(', ')
    : text.slice(trigger === text ? 0 : trigger.length).replace(/\blimit .{1,60}? to (?=\d)/i, 'max ');
  const { minLength, maxLength, minimum, maximum } = readConstraints(
    `${rule} ${isText ? 'characters' : ''}`,
    {
      type: typeOf(field),
    },
  );
  return Object.fromEntries(
    Object.entries({ minLength, maxLength, minimum, maximum }).filter(([, each]) => each !== undefined),
  );
}

/** The one collection whose field the criterion is about. */
function targetOf(
  api: Api,
  { text, subject, item }: Reading,
): { collection: string; name: string } | undefined {
  const having = subject.endpoints.filter(
    (each) => each !== api.auth?.login && fieldsNamed(text, each.body ?? []).length > 0,
  );
  const titled = having.filter((each) => mentions(item.title, nounOf(collectionOf(api, each))));
  const endpoints = titled.length > 0 ? titled : having;
  const [collection, other] = new Set(endpoints.map((each) => collectionOf(api, each)));
  const [name, another] = new Set(endpoints.flatMap(({ body = [] }) => fieldsNamed(text, body)));
  return collection && name && !other && !another ? { collection, name } : undefined;
}

/** "An existing email" makes the email unique, and "an existing note without a title" does not. */
function isTaken({ trigger, isRefusal }: Reading, { name }: Field): boolean {
  return isRefusal && mentions(TAKEN.exec(trigger)?.slice(1).join(' ') ?? '', name);
}

/** The collections of which a criterion says that the item itself is returned. */
function returningItems(api: Api, readings: readonly Reading[]): Set<string> {
  const returns =
    /\b(?:return|respond)\b.{0,40}?\bthe (?:created |new |updated |requested )?(\w+(?: \w+)?)\W*$/i;
  return new Set(
    readings.flatMap(({ text, subject, isRefusal }) => {
      const returned = returns.exec(text)?.[1]?.replace(/ (?:object|details)$/, '');
      if (!returned || isRefusal || subject.isGeneral) return [];
      return subject.endpoints
        .map((each) => collectionOf(api, each))
        .filter((path) => nameKey(nounOf(path)) === nameKey(returned));
    }),
  );
}

/** A stored record may hold more than a reply shows, so only its id and what a request writes are expected. */
function itemReply(api: Api, endpoint: Endpoint): Field[] | undefined {
  if (!isCreator(api, endpoint) && (!isItemPath(endpoint.path) || endpoint.method === 'DELETE'))
    return undefined;
  const written = findEndpoint(api, 'POST', collectionOf(api, endpoint))?.body;
  const shown = endpoint.entity?.filter(
    ({ name }) => !isSecret(name) && (/^_?id$/i.test(name) || fieldNamed(written, name)),
  );
  return shown?.length ? shown : undefined;
}

/** Completes a design with what the criteria state and it does not: limits, unique fields and what is returned. */
export function withStatedFacts(api: Api, requirements: readonly RequirementItem[]): Api {
  const readings = requirements.flatMap((item) => readCriterion(api, item) ?? []);
  const rules = readings.flatMap((reading) => {
    const target = targetOf(api, reading);
    return target ? [{ reading, ...target }] : [];
  });
  const returning = returningItems(api, readings);
  const complete = (endpoint: Endpoint): Endpoint => {
    const own = rules.filter(({ collection }) => collection === collectionOf(api, endpoint));
    const body = endpoint.body?.map((field): Field => {
      const facts = own
        .filter(({ name }) => name === field.name)
        .map(({ reading }) => ({
          ...limitsIn(reading, field),
          ...(isTaken(reading, field) && { unique: true }),
        }));
      return Object.assign({}, ...facts, field);
    });
    const item = returning.has(collectionOf(api, endpoint)) ? itemReply(api, endpoint) : undefined;
    const success = successOf(endpoint);
    const fields = success?.fields || success?.status === 204 ? undefined : (endpoint.replyType ?? item);
    if (!fields) return { ...endpoint, body };
    const others = endpoint.responses.filter((each) => each !== success);
    return { ...endpoint, body, responses: [{ status: ANY_SUCCESS, ...success, fields }, ...others] };
  };
  const endpoints = api.endpoints.map(complete);
  const login = api.auth?.login && endpoints[api.endpoints.indexOf(api.auth.login)];
  return { ...api, endpoints, auth: api.auth && { ...api.auth, login } };
}
