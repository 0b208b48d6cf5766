import { stem } from '../../english/word-forms.ts';
import { anyOf, opensWith, wordSet } from '../../english/word-list.ts';
import { type Clauses, endsWith } from './clauses.ts';
import type { Medium } from './screen.ts';

const ROUTE = '(?:GET|POST|PUT|PATCH|DELETE) `?/';
const STATUS = '(?:status|HTTP|returns?|with) (?:code )?(?:an? )?`?[2-5]\\d\\d';
const CHANNEL = anyOf('exit (?:code|status), stdout, stderr, response body');
const INTERFACE = new RegExp(`\\b(?:${ROUTE}|${STATUS}\\b|${CHANNEL}\\b)`);
const SERVES = endsWith('endpoint');
const ASKS = opensWith('call, send, fetch, request, submit');

/** A route, a status or a stream. These read the same in every language. */
export function findInterface(
  { condition, subject, response }: Clauses,
  hasScreen: boolean,
): string | undefined {
  if (!hasScreen) return (SERVES.exec(subject) ?? INTERFACE.exec(`${condition} ${subject} ${response}`))?.[0];
  // A screen is set off by replies and sends requests, so neither shows that a server is meant.
  return (SERVES.exec(subject) ??
    (ASKS.test(response) ? null : INTERFACE.exec(`${subject} ${response}`)))?.[0];
}

const stemsOf = (words: string): Set<string> => new Set([...wordSet(words)].map(stem));
/** What a caller gets back, or can read back. A verb that is missing here only leaves the class unknown. */
const RESULT_VERBS = `return respond reject refuse deny accept raise throw fail exit print log emit send sent
  store save persist record create delete calculate compute`;
const RESULTS: Record<Medium, ReadonlySet<string>> = {
  terminal: stemsOf(`${RESULT_VERBS} list display show`),
  unknown: stemsOf(`${RESULT_VERBS} list`),
  screen: stemsOf(RESULT_VERBS),
  'screen alone': stemsOf('return respond raise throw'),
  'not English': new Set(),
};
/** In "Then the order is rejected", a subject stands before the verb. */
const LONGEST_SUBJECT = 4;

/** The verb of "SHALL reject the order", "SHALL be stored" or "Then the API returns a token". */
export function findResult({ subject, response }: Clauses, medium: Medium): string | undefined {
  const words = response
    .toLowerCase()
    .replace(/\blog(?:s|ged)? (?:in|out)\b/, '')
    .split(/[\s,.:;]+/, 2 * LONGEST_SUBJECT)
    .filter((word) => !/^(?:be|also|only|never|\w{4,}ly)$/.test(word));
  const verbs = subject
    ? words.slice(0, 1)
    : words.slice(0, LONGEST_SUBJECT + 1).filter((word) => /(?:s|ed|^sent)$/.test(word));
  return verbs.find((word) => RESULTS[medium].has(stem(word)));
}

const OCCASION = /^\W*(?:when|if|given|while|where)\b/i;
/** In quotes or in code. A bare number is as often a size or a reference. */
const VALUE = /`[^`]{1,60}`|"[^"]{1,60}"|(?<!\w)'[^']{1,60}'/;
/** The value must be the outcome, as in "changes to `closed`", and not just a name in the sentence. */
const OUTCOME = new RegExp(`\\b${anyOf('to, be, is, are, equals?, contains?, includes?')} (${VALUE.source})`);

/** With an occasion and an exact value, a criterion gives a test both its input and its assertion. */
export function findExpectedValue({ condition, response }: Clauses): string | undefined {
  return OCCASION.test(condition) ? OUTCOME.exec(response)?.[1] : undefined;
}
