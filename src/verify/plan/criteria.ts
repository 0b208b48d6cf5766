import { clip } from '../../core/words.ts';
import { anyOf, hasWord } from '../../english/word-list.ts';
import type { RequirementItem } from '../../trace/requirements/item.ts';
import type { Api } from '../design/api.ts';
import { type Subject, subjectOf, triggerOf } from './subjects.ts';

/** What the linking needs to know of a criterion. */
export interface Reading {
  item: RequirementItem;
  /** Without quoted messages, whose words are not the criterion's own. */
  text: string;
  trigger: string;
  subject: Subject;
  statuses: number[];
  /** Its other numbers, such as limits. */
  numbers: number[];
  quotesMessage: boolean;
  /** The quoted text that it names as the message or error, if any. */
  message?: string;
  /** It says that a request is turned down. */
  isRefusal: boolean;
  /** It is a refusal, or states a rule that a request can break. */
  isDemand: boolean;
}

export const LONGEST_CRITERION = 2000;

/** Behaviour that no planned test observes, whatever else the criterion says. */
const UNOBSERVED =
  hasWord(String.raw`expir*, hash*, encrypt*, bcrypt, sort*, order(?:ed)? (?:\w+ )?by, ascending,
  descending, newest, oldest, rate.limit*, notif(?:y|ies), sends? an? (?:e-?mail|message|notification),
  publish(?:es)? an?, emits?, audit*, shall (?:also|log), cascad*, associated, calculat*, comput*, cach*, retry,
  concurren*, \d+[ -]?(?:ms|millisecond|second|minute|hour|day)s?, locked, lock out, disabled, unavailable,
  database, sign it, soft`);
const MESSAGE = /"[^"]* [^"]*"|“[^”]* [^”]*”/g;
const BEFORE_AMOUNT = /(?:than|most|least|to|exceeds?|and|over|(?<!status|code) of) |[\d.-]/.source;
const AFTER_AMOUNT = / ?(?:char|item|byte|[-–]\d)/.source;
/** The 404 of "returns 404", and not the 200 of "at most 200" or "200 characters". */
const STATUS = new RegExp(`(?<!${BEFORE_AMOUNT})\\b(?:20[0-4]|4[0-2]\\d|50[0-4])\\b(?!${AFTER_AMOUNT})`, 'g');
const REFUSAL =
  hasWord(`reject*, refus*, den(?:y|ies), errors?, forbid*, prevent*, unauthori[sz]ed, not found,
  not (?:allow|create|accept)`);
const RULE = hasWord(`validat*, require[sd]?, enforc*, limit*, verif*, restrict*, ensure, only, accept,
  at (?:most|least)`);
const ANSWER_OR_CHECK =
  anyOf(String.raw`be\b, have, only, not (?:be|allow|accept|create|exceed), return, respond,
  answer, reply, reject, refuse, deny, forbid, prevent, validate, verify, check, require, enforce, ensure, limit,
  restrict, accept, allow`);

/** After SHALL stands something other than an answer or a check, such as "roll back" or "not require". */
const OTHER_RESPONSE = new RegExp(`\\b(?:shall|must) (?!${ANSWER_OR_CHECK})`, 'i');

/** Undefined for a criterion that no planned test can prove. */
export function readCriterion(api: Api, item: RequirementItem): Reading | undefined {
  const written = clip(item.text, LONGEST_CRITERION);
  const text = written.replace(MESSAGE, '""');
  const withoutExpiry = text.replace(/\b(?:or|and) (?:an? )?expired\b|\bexpired,? or\b/gi, '');
  if (item.class !== 'TESTABLE' || UNOBSERVED.test(withoutExpiry)) return undefined;
  const statuses = (text.match(STATUS) ?? []).map(Number);
  // A criterion that quotes one of the design's error messages describes a refusal, whatever its verb.
  const quotesError = api.endpoints.some(({ responses }) =>
    responses.some(({ status, message }) => status >= 400 && message && written.includes(`"${message}"`)),
  );
  const isRefusal =
    statuses.length > 0 ? statuses.some((status) => status >= 400) : quotesError || REFUSAL.test(text);
  return {
    item,
    text,
    trigger: triggerOf(text),
    subject: subjectOf(api, { ...item, text }),
    statuses,
    numbers: (
      text
        .replace(STATUS, '')
        .replace(/(?<=\d),(?=\d{3})/g, '')
        .match(/\b\d+(?:\.\d+)?/g) ?? []
    ).map(Number),
    quotesMessage: text !== written,
    message: /\b(?:message|error|\d{3} and):? ["“]([^"”]+)["”]\W*$/.exec(written)?.[1],
    isRefusal,
    isDemand:
      (isRefusal || RULE.test(text)) && (statuses.length > 0 || quotesError || !OTHER_RESPONSE.test(text)),
  };
}
