import { hasWord } from '../../english/word-list.ts';
import type { Api, ApiResponse, Endpoint, Field } from '../design/api.ts';
import type { Claim, Situation } from './plan.ts';
import { mentions } from './words.ts';

/** A limit in words, or as a sign before a number: "> 80". */
const limitCue = (sign: string, list: string): RegExp =>
  new RegExp(`${hasWord(list).source}|${sign} ?\\d`, 'i');

/** The words with which designs and requirements name each way for a request to be wrong. */
export const CUES = {
  missing: hasWord(
    'missing, required?s?, absent, omit*, without, lacks?, provided, mandatory, blank, empty, no',
  ),
  upper: limitCue(
    '>',
    String.raw`too (?:long|large|big|high|many), (?:longer|more|greater|larger|higher) than,
    exceed*, at most, max*, over, above, up to, limit(?:s|ed)? (?:\w+ ){0,4}to`,
  ),
  lower: limitCue(
    '<',
    `too (?:short|small|low|few), (?:shorter|less|fewer|smaller|lower) than, at least,
    min(?:imum)?, under, below, negative, positive`,
  ),
  range: /\b(?:between|range|outside|length)\b|\d ?(?:-|–|\.\.|to) ?\d/i,
  invalid:
    hasWord(`invalid, valid*, malformed, format, one of, unknown, unsupported, must be an?, not an?, match*,
    neither, wrong type, other than`),
  duplicate: hasWord('already, duplicat*, unique, taken, in use, existing, exists, same'),
  'not-found': hasWord(String.raw`not found, not exist*, doesn.t exist, non-?existent, unknown, no such,
    no \w+ (?:has|with|exists|matches)`),
  anonymous: hasWord(
    'missing, without, no*, absent, lack*, unauthenticated, anonymous*, requires? (?:auth*|an?)',
  ),
  'bad-token': hasWord(
    'invalid, unknown, malformed, unrecogni[sz]ed, wrong, bad, not valid, a valid, forged, not issue',
  ),
  'bad-login': hasWord('wrong, invalid, incorrect, bad, not match, mismatch'),
  'not-owner': hasWord(
    'own(?:s|er|ed)?, another, other (?:user|member|customer), someone else, belong*, author of',
  ),
};

export type Fault = Omit<Claim, 'endpoint' | 'status' | 'message'>;

/** What the design says happens. Without a status it says only that the request is refused. */
export type Rejection = Pick<Claim, 'status' | 'message'>;

const STATUSES: Partial<Record<Situation, number[]>> = {
  missing: [400, 422],
  invalid: [400, 422],
  'past-limit': [400, 422, 413],
  duplicate: [409, 400, 422],
  'not-found': [404],
  anonymous: [401],
  'bad-token': [401],
  'bad-login': [401, 400, 403],
  'wrong-role': [403],
  'not-owner': [403, 404],
};

const CUE_OF: Partial<Record<Situation, RegExp>> = CUES;

export const lacksCredentials = (situation: Situation): boolean =>
  situation === 'anonymous' || situation === 'bad-token';

/** Whether the text speaks of this kind of fault. */
export function describes(text: string, { situation, bound }: Fault): boolean {
  if (situation === 'at-limit' || situation === 'past-limit')
    return CUES[bound ?? 'range'].test(text) || CUES.range.test(text);
  if (situation === 'wrong-role') return !CUES['not-owner'].test(text);
  return CUE_OF[situation]?.test(text) ?? false;
}

/** The fields that a text names. "due date" names `dueDate`, and not also `date`. */
export function fieldsNamed(text: string, fields: readonly Field[]): string[] {
  const named = fields.map(({ name }) => name).filter((name) => mentions(text, name));
  return named.filter((name) => !named.some((other) => other !== name && mentions(other, name)));
}

export function inputsOf(endpoint: Endpoint): Field[] {
  return [...(endpoint.body ?? []), ...endpoint.query];
}

function namedBy({ condition = '', message = '' }: ApiResponse, endpoint: Endpoint): string[] {
  const named = fieldsNamed(condition, inputsOf(endpoint));
  return named.length > 0 ? named : fieldsNamed(message, inputsOf(endpoint));
}

/** 3: written for this very fault. 2: for any fault of this field or kind. 1: for anything. 0: for another. */
function fitness(response: ApiResponse, endpoint: Endpoint, fault: Fault): number {
  const text = response.condition ?? response.message ?? '';
  const named = fault.field === undefined ? [] : namedBy(response, endpoint);
  const isDescribed = describes(text, fault);
  if (fault.field === undefined) {
    if (isDescribed) return 3;
    const isImplied = STATUSES[fault.situation]?.[0] === response.status && fault.situation !== 'not-owner';
    return isImplied ? 1 : 0;
  }
  if (named.length > 0 && !named.includes(fault.field)) return 0;
  if (isDescribed) return named.length > 0 ? 3 : 2;
  if (fault.situation === 'duplicate') return response.status === 409 && text === '' ? 1 : 0;
  if (named.length > 0) return fault.situation === 'past-limit' && CUES.invalid.test(text) ? 2 : 0;
  return text === '' || /valid|bad request|unprocessable|^(?:client )?(?:error|problem)$/i.test(text) ? 1 : 0;
}

/** The message, unless it has a blank for the server to fill in. */
export function exactMessage(message: string | undefined): string | undefined {
  return /\{[^{}]*\}|<[^<>]*>|%[sd]|^(?:\.\.\.|…)$/.test(message ?? '') ? undefined : message;
}

/** The answer that the design gives to a fault, or undefined when it gives none. */
export function rejectionOf(api: Api, endpoint: Endpoint, fault: Fault): Rejection | undefined {
  for (const responses of [endpoint.responses, api.commonResponses]) {
    const possible = responses.filter(({ status }) => STATUSES[fault.situation]?.includes(status));
    const fits = possible.map((response) => fitness(response, endpoint, fault));
    const bestFit = Math.max(1, ...fits);
    const best = possible.filter((_, index) => fits[index] === bestFit);
    if (best.length === 0) continue;
    const agreed = <Key extends keyof Rejection>(key: Key): Rejection[Key] =>
      best.every((each) => each[key] === best[0]?.[key]) ? best[0]?.[key] : undefined;
    // Beside a broad condition such as "validation fails", a message may be only an example.
    const isExample = bestFit === 1 && best[0]?.condition !== undefined && fault.situation !== 'not-found';
    return { status: agreed('status'), message: isExample ? undefined : exactMessage(agreed('message')) };
  }
  return undefined;
}
