import { quote } from '../../core/words.ts';
import { isEnglish } from '../../english/language.ts';
import { ESCAPE_CLAUSE, VAGUE_TERM } from '../../english/phrases.ts';
import { UNDECIDED } from '../../english/placeholders/words.ts';
import { anyOf, hasWord } from '../../english/word-list.ts';
import { clausesOf } from './clauses.ts';
import { findOperations, findTechnology, findUpkeep } from './construction.ts';
import { CLASSES, type RequirementClass } from './item.ts';
import { findScreen, type Medium } from './screen.ts';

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
/** Such as "95% of users finish without help", which takes a study. */
const ABOUT_PEOPLE = hasWord(
  '\\d+% of (?:[\\w-]+ ){0,2}(?:users|developers), user satisfaction, support (?:tickets|requests)',
);

/**
 * `markedLines` is the source of the criterion and of its requirement's heading, where an author's mark may stand.
 * In a spec for the terminal, to display something is to print it.
 */
export function classify(
  text: string,
  markedLines: readonly string[],
  medium: Medium = 'unknown',
): Classification {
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
  const clauses = clausesOf(text);
  const technology = findTechnology(clauses);
  if (technology)
    return { class: 'INFRASTRUCTURE', reason: `It is a choice of technology: ${quote(technology)}.` };
  const onScreen = isEnglish(text) ? findScreen(clauses, medium) : undefined;
  // What sets a screen off may well be a reply: "WHEN the API returns 400 THE form SHALL show the error".
  const onInterface = INTERFACE.exec(onScreen ? clauses.response : text)?.[0];
  if (onInterface) return { class: 'TESTABLE', reason: `It names an interface: ${quote(onInterface)}.` };
  if (!isEnglish(text))
    return { class: 'TESTABLE', reason: 'It is not in English, so it counts until it is marked otherwise.' };
  const upkeep = findUpkeep(clauses);
  if (upkeep) return { class: 'INFRASTRUCTURE', reason: `It is about documents or code: ${quote(upkeep)}.` };
  if (onScreen) return { class: 'UI-ONLY', reason: `It is about the screen: ${quote(onScreen)}.` };
  const operational = findOperations(clauses);
  if (operational)
    return { class: 'INFRASTRUCTURE', reason: `It is about operations: ${quote(operational)}.` };
  const study = found(ABOUT_PEOPLE);
  if (study) return { class: 'AMBIGUOUS', reason: `Only a study of people can measure ${quote(study)}.` };
  const unmeasurable = /\d/.test(text) ? undefined : (found(VAGUE_TERM) ?? found(ESCAPE_CLAUSE));
  if (unmeasurable)
    return { class: 'AMBIGUOUS', reason: `Nothing says how to measure ${quote(unmeasurable)}.` };
  return { class: 'TESTABLE', reason: 'It states behaviour that can be observed.' };
}
