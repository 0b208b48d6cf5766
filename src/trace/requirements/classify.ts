import { quote } from '../../core/words.ts';
import { isEnglish } from '../../english/language.ts';
import { ESCAPE_CLAUSE, VAGUE_TERM } from '../../english/phrases.ts';
import { UNDECIDED } from '../../english/placeholders/words.ts';
import { anyOf, hasWord } from '../../english/word-list.ts';
import { CLASSES, type RequirementClass } from './item.ts';

export interface Classification {
  class: RequirementClass;
  reason: string;
}

const NAMES = [...CLASSES, 'INFRA'].join('|');
export const CLASS_MARK: RegExp = new RegExp(
  `<!--\\s*specgate:\\s*(${NAMES})\\b([^>]{0,300}?)-->|[[(](${NAMES})[\\])]`,
  'i',
);

const REQUEST = '(?:GET|POST|PUT|PATCH|DELETE) `?/';
const STATUS = '(?:status|HTTP|returns?|with) (?:code )?(?:an? )?`?[2-5]\\d\\d';
const CHANNEL = anyOf('[Ee]ndpoint, API request, JSON, exit (?:code|status), stdout, stderr, response body');
const INTERFACE = new RegExp(`\\b(?:${REQUEST}|${STATUS}\\b|${CHANNEL}\\b)`);
const INFRASTRUCTURE = hasWord(`deploy(?:ed|ment)?, docker(?:file)?, kubernetes, terraform, load balanc*,
  auto-?scal*, scale horizontally, uptime, back-?ups?, disaster recovery, fail-?over, CI/CD, CI pipeline, at rest,
  TLS, connection pool*, database (?:migrations?|index*), log rotation, concurrent users, replicas?`);
const USER_INTERFACE =
  hasWord(`buttons?, modal, dialog, tooltips?, dropdown, sidebar, spinner, toast, hovers?,
  clicks?, taps?, scrolls?, drags?, animat*, fonts?, colou?r scheme, responsive, dark (?:mode|theme),
  screen readers?, viewport, icons?, keyboard (?:navigation|focus), on (?:the )?screen, UI`);

/** `markedLines` is the source of the criterion and of its requirement's heading, where an author's mark may stand. */
export function classify(text: string, markedLines: readonly string[]): Classification {
  const mark = markedLines.map((line) => CLASS_MARK.exec(line)).find(Boolean);
  if (mark) {
    const name = (mark[1] ?? mark[3] ?? '').toUpperCase();
    const why = mark[2]?.replace(/^[\s:,-]+/, '').trim();
    return {
      class: name === 'INFRA' ? 'INFRASTRUCTURE' : (name as RequirementClass),
      reason: why || 'The author marked it so.',
    };
  }
  const found = (pattern: RegExp): string | undefined => text.match(pattern)?.[0];
  const undecided = found(UNDECIDED);
  if (undecided) return { class: 'AMBIGUOUS', reason: `It is undecided: ${quote(undecided)}.` };
  const onInterface = found(INTERFACE);
  if (onInterface) return { class: 'TESTABLE', reason: `It names an interface: ${quote(onInterface)}.` };
  if (!isEnglish(text))
    return { class: 'TESTABLE', reason: 'It is not in English, so it counts until it is marked otherwise.' };
  const onScreen = found(USER_INTERFACE);
  if (onScreen) return { class: 'UI-ONLY', reason: `It is about the screen: ${quote(onScreen)}.` };
  const operational = found(INFRASTRUCTURE);
  if (operational)
    return { class: 'INFRASTRUCTURE', reason: `It is about operations: ${quote(operational)}.` };
  const unmeasurable = /\d/.test(text) ? undefined : (found(VAGUE_TERM) ?? found(ESCAPE_CLAUSE));
  if (unmeasurable)
    return { class: 'AMBIGUOUS', reason: `Nothing says how to measure ${quote(unmeasurable)}.` };
  return { class: 'TESTABLE', reason: 'It states behaviour that can be observed.' };
}
