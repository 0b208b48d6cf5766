import { remember } from '../../core/collections.ts';
import { clip } from '../../core/words.ts';
import type { Api, Endpoint } from '../design/api.ts';
import type { RequirementItem } from '../requirements/item.ts';
import type { Claim, Situation } from './plan.ts';
import { CUES, describes, fieldsNamed, inputsOf } from './rejections.ts';
import { objectsOf, successOf } from './shapes.ts';
import { type Subject, subjectOf, triggerOf } from './subjects.ts';
import { stemsOf } from './words.ts';

/** Behaviour that no planned test observes, whatever else the criterion says. */
const UNOBSERVED =
  /\b(?:expir\w+|hash\w*|encrypt\w*|bcrypt|sort\w*|order(?:ed)? (?:\w+ )?by|(?:ascending|descending|newest|oldest)|rate.limit\w*|notif(?:y|ies)|sends? an? (?:e-?mail|message|notification)|publish(?:es)? an?|emits?|audit\w*|shall (?:also|log)|cascad\w+|associated|calculat\w+|comput\w+|cach\w+|retry|concurren\w+|\d+ ?(?:ms|milliseconds|seconds|minutes|hours|days)|locked|lock out|disabled|unavailable|database|payload|sign it)\b/i;

const REFUSAL =
  /\b(?:reject\w*|refus\w+|den(?:y|ies)|errors?|forbid\w*|prevent\w*|unauthori[sz]ed|not found|not (?:allow|create|accept))\b/i;
const RULE = /\b(?:validat\w+|require[sd]?|enforc\w+|limit\w*|verif\w+|restrict\w*|ensure|only|accept)\b/i;
const CREDENTIALS =
  /\b(?:token|authenticat\w+|unauthenticated|anonymous|session|cookie|api.key|credentials?|(?:signed|logged)[ -]in|authorization header|jwt)\b/i;
const ROLE = /\b(?:roles?|admin\w*|permissions?|privileges?|scope)\b/i;

/** Words that say nothing beyond "a valid request works". */
const PLAIN = new Set(
  stemsOf(
    `when if while where then the a an and or of to for with from in on by as at it its their them they that this is are be has have who which
    shall must will should system service api server application backend endpoint request response respond reply answer status code http json body
    user client caller visitor authenticated signed logged valid correct matching existing exists found successful successfully succeeds success ok no content
    create add submit register post put patch get delete remove update edit change modify replace save store persist keep record retrieve fetch view read list ask
    return include contain provide give send receive issue generate assign set accept allow process new all every each one id identifier unique
    field value data detail object item property array log sign login out session token cookie credential password email so later longer not more able want can i`,
  ),
);

interface Reading {
  item: RequirementItem;
  /** Without quoted messages, whose words are not the criterion's. */
  text: string;
  subject: Subject;
  statuses: number[];
  isRefusal: boolean;
}

function read(api: Api, item: RequirementItem): Reading {
  const full = clip(item.text, 2000);
  const text = full.replace(/"[^"]* [^"]*"|“[^”]* [^”]*”/g, '""');
  const statuses = [
    ...text.matchAll(
      /(?<!(?:than|most|least|of|to|exceeds?|and|over) |[\d.-])\b(20[0-4]|4[0-2]\d|50[0-4])\b(?! ?(?:char|item|byte|[-–]\d))|(?:status|code) of (\d{3})/g,
    ),
  ].map((match) => Number(match[1] ?? match[2]));
  const isRefusal = statuses.length > 0 ? statuses.some((status) => status >= 400) : REFUSAL.test(text);
  return { item, text, statuses, isRefusal, subject: subjectOf(api, { ...item, text }) };
}

/** Whether the criterion says nothing that the endpoint's happy path leaves untried. */
function isPlainSuccess({ text }: Reading, endpoint: Endpoint, roles: string[]): boolean {
  const shown = [
    ...objectsOf(successOf(endpoint)).flatMap(({ fields }) => fields),
    ...(successOf(endpoint)?.fields ?? []),
  ];
  const names = [...(endpoint.body ?? []), ...shown].map(({ name }) => name);
  const known = new Set(stemsOf([endpoint.path, endpoint.summary, ...names, ...roles].join(' ')));
  const others = stemsOf(text).filter((word) => !PLAIN.has(word) && !known.has(word) && !/^\d+$/.test(word));
  const isNarrowed =
    /\b(?:only|default\w*|filter\w*|paginat\w+|empty|unless|except|validate|verify|require)\b/i.test(text);
  return !isNarrowed && !/\bno \w+s exist/i.test(text) && new Set(others).size <= 2;
}

function isAboutInput(reading: Reading, claim: Claim): boolean {
  const { text, isRefusal } = reading;
  const named = fieldsNamed(text, inputsOf(claim.endpoint));
  if (!isRefusal && !RULE.test(text)) return false;
  if (named.length > 0 && !named.includes(claim.field ?? '')) return false;
  if (named.length === 0 && claim.situation === 'duplicate') return isRefusal && /duplicat/i.test(text);
  if (named.length === 0) {
    const isAnyInput = /\b(?:fields?|input|data|body|parameters?|validation)\b/i.test(triggerOf(text));
    if (!isAnyInput || CREDENTIALS.test(triggerOf(text).replace(/authenticated|(?:signed|logged).in/gi, '')))
      return false;
  }
  const kinds: Situation[] = ['missing', 'past-limit', 'duplicate'];
  const hasLimit =
    (CUES.upper.test(text) || CUES.lower.test(text) || CUES.range.test(text)) &&
    /\d|negative|positive|too /.test(text);
  // "requires a password of at least 8 characters" is about the limit, and "validates" alone is about all.
  if (claim.situation === 'missing')
    return describes(hasLimit ? text.replace(/\brequires?\b/gi, '') : text, claim);
  if (claim.situation === 'duplicate') return describes(text, claim);
  const isSpecific =
    hasLimit || kinds.some((situation) => situation !== 'past-limit' && describes(text, { situation }));
  if (claim.situation === 'invalid')
    return describes(isSpecific ? text.replace(/\bvalidat\w+/gi, '') : text, claim);
  return hasLimit
    ? describes(text, claim)
    : !isSpecific && claim.situation === 'past-limit' && /\binvalid\b|\bvalidat(?!.*format)/i.test(text);
}

function isExercised(api: Api, reading: Reading, claim: Claim, roles: string[]): boolean {
  const { item, text, statuses, isRefusal, subject } = reading;
  const { endpoint, situation, status, message, field = '' } = claim;
  const isAccepted = ['success', 'default', 'filter', 'page-size', 'at-limit'].includes(situation);
  const agrees =
    statuses.length === 0 ||
    situation === 'at-limit' ||
    (status ? statuses.includes(status) : isAccepted !== isRefusal);
  if (!agrees || !subject.endpoints.includes(endpoint)) return false;
  const quoted = /"([^"]* [^"]*)"|“([^”]* [^”]*)”/.exec(item.text);
  if (quoted && message && isRefusal && !item.text.includes(message)) return false;
  if (UNOBSERVED.test(text.replace(/\b(?:or|and) expired\b|\bexpired,? or\b/gi, ''))) return false;
  const isNamed = fieldsNamed(text, inputsOf(endpoint)).includes(field);
  const isDemand = isRefusal || RULE.test(text);
  switch (situation) {
    case 'success':
      return !isRefusal && !subject.isGeneral && isPlainSuccess(reading, endpoint, roles);
    case 'default':
      return !isRefusal && isNamed && /default|omit|without|\bno\b|not (?:given|provided|specif)/i.test(text);
    case 'filter':
      return !isRefusal && isNamed && /filter|only|matching|\bby\b/i.test(text);
    case 'page-size':
      return !isRefusal && !/default/i.test(text) && (isNamed || /paginat|page size/i.test(text));
    case 'anonymous':
    case 'bad-token': {
      const isLoginOnly = /password/i.test(text) || (api.auth?.login && /credentials are/i.test(text));
      const isAny = !CUES.anonymous.test(text) && !CUES.badToken.test(text);
      return (
        isDemand &&
        !isLoginOnly &&
        CREDENTIALS.test(text) &&
        (describes(text, claim) || (isAny && /\bverif\w+ the (?:\w+ )?(?:token|key|session)/i.test(text))) &&
        (statuses.includes(401) || !fieldsNamed(text, inputsOf(endpoint)).length)
      );
    }
    case 'bad-login':
      return isRefusal && !subject.isGeneral
        ? describes(text, claim) && !/token/i.test(triggerOf(text))
        : isRefusal && /password/i.test(text) && describes(text, claim);
    case 'wrong-role':
      return (
        isDemand &&
        describes(text, claim) &&
        (statuses.includes(403) ||
          ((ROLE.test(text) || roles.some((role) => stemsOf(text).includes(stemsOf(role)[0] ?? ''))) &&
            /\b(?:only|non-|not an?|without|lacks?|restrict\w*|forbid\w*)/i.test(text) &&
            statuses.length === 0))
      );
    case 'not-owner':
      return isDemand && describes(text, claim);
    case 'not-found':
      return isRefusal && (describes(text, claim) || (statuses.includes(404) && !CUES.owner.test(text)));
    default:
      return isAboutInput(reading, claim);
  }
}

/** Gives the criteria that a claim really exercises. In doubt it gives none: uncovered is the safer error. */
export function linker(
  api: Api,
  requirements: readonly RequirementItem[],
): (claim: Claim) => RequirementItem[] {
  const readings = requirements.filter((item) => item.class === 'TESTABLE').map((item) => read(api, item));
  const seeded = api.seeds.flatMap(({ rows }) => rows.flatMap((row) => row.role ?? []));
  const roles = [...new Set([...seeded, ...api.endpoints.flatMap(({ access }) => access?.roles ?? [])])];
  const byEndpoint = new Map<Endpoint, Reading[]>();
  return (claim) =>
    remember(byEndpoint, claim.endpoint, () =>
      readings.filter(({ subject }) => subject.endpoints.includes(claim.endpoint)),
    )
      .filter((reading) => isExercised(api, reading, claim, roles))
      .map(({ item }) => item);
}
