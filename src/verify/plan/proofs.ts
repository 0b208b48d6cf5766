import { hasWord } from '../../english/word-list.ts';
import { isSecret } from './constraints.ts';
import type { Reading } from './criteria.ts';
import type { Claim, Situation } from './plan.ts';
import { CUES, describes, fieldsNamed, inputsOf } from './rejections.ts';
import { objectsOf, successOf } from './shapes.ts';
import { triggerOf } from './subjects.ts';
import { mentions, stemsOf } from './words.ts';

/** Whether a claim proves a criterion that is about its endpoint. `roles` are those of the design. */
type Proof = (reading: Reading, claim: Claim, roles: readonly string[]) => boolean;

const CREDENTIALS =
  hasWord(`token, authenticat(?:e|ion), unauthenticated, anonymous, session, cookie, api.key,
  credentials?, not (?:signed|logged|authenticated), authorization header, jwt`);
/** "marks it as done" */
const SETS_VALUE = /\b(?:set|mark|initiali[sz]e)\b.{1,60}\b(?:to|as)\b/i;
/** "with status 'open'" */
const NAMES_STATE = /\b(?:status|state) (?:of )?["'`“]?(?!code)[a-z]+["'`”]/i;
const ROLE = /\b(?:roles?|admin\w*|permissions?|privileges?|scope)\b/i;
const LACKING = /\b(?:only|non-|not an?|without|lacks?|restrict\w*|forbid\w*|insufficient)/i;
const OMITTED = /\b(?:default\w*|omit\w*|without|no(?! content| longer)|not (?:given|provided|specified))\b/i;
const NARROWED =
  /\b(?:only|filter\w*|paginat\w+|pages?|empty|unless|except|validate|verify|require|restrict)\b/i;
const MOST_UNKNOWN_WORDS = 2;

/** Words that say nothing beyond "a valid request works". */
const PLAIN = new Set(
  stemsOf(
    `when if while where then the a an and or of to for with from in on by as at it its their them they that this is are be has have who which
    shall must will should system service api server application backend endpoint request response respond reply answer status code http json body
    user client caller visitor authenticated signed logged valid correct matching existing exists found successful successfully succeeds success ok no content
    create add submit register post put patch get delete remove update edit change modify replace save store persist keep record retrieve fetch view read list ask
    return include contain provide give send receive issue generate assign set accept allow process new all every each one id identifier unique
    field value data detail object item property array log sign login out session token cookie credential password email so later longer not more able want can i given set other end listed`,
  ),
);

function namesField({ text }: Reading, { endpoint, field = '' }: Claim): boolean {
  return fieldsNamed(text, inputsOf(endpoint)).includes(field);
}

/** Holds when the endpoint's happy path tries everything that the criterion says. */
const success: Proof = (
  { text, isRefusal, subject, numbers, statuses },
  { endpoint, field, isStatusOnly },
  roles,
) => {
  const response = successOf(endpoint);
  const shown = [...objectsOf(response).flatMap(({ fields }) => fields), ...(response?.fields ?? [])];
  const names = [...(endpoint.body ?? []), ...shown].map(({ name }) => name);
  const known = new Set(stemsOf([endpoint.path, endpoint.summary, ...names, ...roles].join(' ')));
  const unknownWords = new Set(
    stemsOf(text).filter((word) => !PLAIN.has(word) && !known.has(word) && !/^\d+$/.test(word)),
  );
  // A test that sends a secret checks that it does not come back.
  const rest = endpoint.body?.some(({ name }) => isSecret(name))
    ? text.replace(/without (?:the|its) password/i, '')
    : text;
  const isSpecial =
    NARROWED.test(rest) ||
    OMITTED.test(rest) ||
    numbers.some((each) => !endpoint.path.includes(String(each)));
  const setsValue = SETS_VALUE.test(text) || NAMES_STATE.test(text);
  if (isRefusal || subject.isGeneral || isSpecial || (setsValue && field === undefined)) return false;
  const asksForMore =
    statuses.length === 0 || /\b(?:and|with the)\b/.test(text.slice(triggerOf(text).length));
  return unknownWords.size <= MOST_UNKNOWN_WORDS && !(isStatusOnly && asksForMore);
};

const badInput: Proof = (reading, claim) => {
  const { text, trigger, isRefusal, isDemand, numbers } = reading;
  const { situation, endpoint, limit } = claim;
  if (!isDemand) return false;
  if (fieldsNamed(text, inputsOf(endpoint)).length > 0) {
    if (!namesField(reading, claim)) return false;
  } else if (situation === 'duplicate') return isRefusal && /duplicat/i.test(text);
  else if (
    !/\b(?:fields?|input|data|body|parameters?|validation)\b/i.test(trigger) ||
    CREDENTIALS.test(trigger)
  )
    return false;

  const hasLimit =
    [CUES.upper, CUES.lower, CUES.range].some((cue) => cue.test(text)) &&
    (numbers.length > 0 || /negative|positive|too |range/.test(text));
  // "requires a password of at least 8 characters" is about the limit, and "validates" alone is about any fault.
  if (situation === 'missing')
    return describes(hasLimit ? text.replace(/\b(?:requires?|no)\b/gi, '') : text, claim);
  if (situation === 'duplicate') return describes(text, claim);
  const isSpecific = hasLimit || CUES.missing.test(text) || CUES.duplicate.test(text);
  if (situation === 'invalid')
    return describes(isSpecific ? text.replace(/\bvalidat\w+/gi, '') : text, claim);
  if (!hasLimit)
    return !isSpecific && situation === 'past-limit' && /\binvalid\b|\bvalidat(?!.*format)/i.test(text);
  // If the design gives a different limit, the test does not try the criterion's.
  return (
    describes(text, claim) &&
    (numbers.length === 0 || numbers.some((each) => Math.abs(each - Math.abs(limit ?? 0)) <= 1))
  );
};

const badCredentials: Proof = ({ text, isDemand, statuses }, claim) => {
  const isAboutLogin = /password|credentials are/i.test(text);
  const isAboutField = !statuses.includes(401) && fieldsNamed(text, inputsOf(claim.endpoint)).length > 0;
  const isChecked =
    describes(text, claim) || /\b(?:verif|validat)\w+ the (?:\w+ )?(?:token|key|session)/i.test(text);
  return (
    isDemand &&
    isChecked &&
    CREDENTIALS.test(text) &&
    !isAboutLogin &&
    !isAboutField &&
    !(ROLE.test(text) && !statuses.includes(401))
  );
};

export const PROOFS: Record<Situation, Proof> = {
  success,
  default: (reading, claim) => !reading.isRefusal && namesField(reading, claim) && OMITTED.test(reading.text),
  filter: (reading, claim) =>
    !reading.isRefusal && namesField(reading, claim) && /filter|only|matching|\bby\b/i.test(reading.text),
  'page-size': (reading, claim) =>
    !reading.isRefusal &&
    reading.numbers.length === 0 &&
    (namesField(reading, claim) || /paginat|page size/i.test(reading.text)),
  'at-limit': badInput,
  missing: badInput,
  invalid: badInput,
  'past-limit': badInput,
  duplicate: badInput,
  'not-found': ({ text, isRefusal, statuses }, claim) =>
    isRefusal && (describes(text, claim) || (statuses.includes(404) && !CUES['not-owner'].test(text))),
  anonymous: badCredentials,
  'bad-token': badCredentials,
  'bad-login': ({ text, trigger, isRefusal }, claim) =>
    isRefusal &&
    describes(text, claim) &&
    /password|credentials/i.test(text) &&
    !/token|format/i.test(trigger),
  'wrong-role': ({ text, isDemand, statuses }, claim, roles) => {
    const namesRole = ROLE.test(text) || roles.some((role) => mentions(text, role));
    return isDemand && describes(text, claim) && namesRole && (statuses.includes(403) || LACKING.test(text));
  },
  'not-owner': ({ text, isDemand }, claim) => isDemand && describes(text, claim),
};
