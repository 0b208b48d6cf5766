import { quote } from '../../core/words.ts';
import { isEnglish } from '../../english/language.ts';
import { ESCAPE_CLAUSE, VAGUE_TERM } from '../../english/phrases.ts';
import { UNDECIDED } from '../../english/placeholders/words.ts';
import { hasWord } from '../../english/word-list.ts';
import { type Clauses, clausesOf } from './clauses.ts';
import { findOperations, findTechnology, findUpkeep, mayBeConstruction } from './construction.ts';
import { findExpectedValue, findInterface, findResult } from './evidence.ts';
import { CLASSES, type RequirementClass } from './item.ts';
import { findScreen, isScreen, type Medium, mayBeInBrowser, mediumAt } from './screen.ts';

export interface Classification {
  class: RequirementClass;
  reason: string;
}

const NAMES = [...CLASSES.filter((name) => name !== 'UNKNOWN'), 'INFRA'].join('|');
export const CLASS_MARK: RegExp = new RegExp(
  `<!--\\s*specgate:\\s*(${NAMES})\\b([^>]{0,300}?)-->|[[(](${NAMES})[\\])]`,
  'i',
);

/** Such as "95% of users finish without help", which takes a study. */
const ABOUT_PEOPLE = hasWord(
  '\\d+% of (?:[\\w-]+ ){0,2}(?:users|developers), user satisfaction, support (?:tickets|requests)',
);

const NO_EVIDENCE = { class: 'UNKNOWN', reason: 'Its words do not show what a test could observe.' } as const;
const MIXED = { class: 'UNKNOWN', reason: 'It names both a screen and an interface.' } as const;
const NOT_ENGLISH = { class: 'UNKNOWN', reason: 'It is not in English.' } as const;

/**
 * `markedLines` is the source of the criterion and of its requirement's heading, where an author's mark may stand.
 * Every class but `UNKNOWN` needs words that show it.
 */
export function classify(
  text: string,
  markedLines: readonly string[],
  mediumOfSpec: Medium = 'unknown',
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
  const medium = mediumAt(clauses, mediumOfSpec);
  const technology = findTechnology(clauses);
  if (technology)
    return { class: 'INFRASTRUCTURE', reason: `It is a choice of technology: ${quote(technology)}.` };
  if (medium === 'not English' || !isEnglish(text))
    return byInterface(findInterface(clauses, isScreen(medium))) ?? NOT_ENGLISH;
  const upkeep = findUpkeep(clauses);
  if (upkeep) return { class: 'INFRASTRUCTURE', reason: `It is about documents or code: ${quote(upkeep)}.` };
  const onScreen = findScreen(clauses, medium);
  const onInterface = byInterface(findInterface(clauses, !!onScreen || isScreen(medium)));
  if (onScreen && onInterface) return MIXED;
  if (onScreen) return { class: 'UI-ONLY', reason: `It is about the screen: ${quote(onScreen)}.` };
  if (onInterface) return onInterface;
  const operational = findOperations(clauses);
  if (operational)
    return { class: 'INFRASTRUCTURE', reason: `It is about operations: ${quote(operational)}.` };
  const study = found(ABOUT_PEOPLE);
  if (study) return { class: 'AMBIGUOUS', reason: `Only a study of people can measure ${quote(study)}.` };
  const unmeasurable = /\d/.test(text) ? undefined : (found(VAGUE_TERM) ?? found(ESCAPE_CLAUSE));
  if (unmeasurable)
    return { class: 'AMBIGUOUS', reason: `Nothing says how to measure ${quote(unmeasurable)}.` };
  if (mayBeConstruction(text) || mayBeInBrowser(text)) return NO_EVIDENCE;
  return byOutcome(clauses, medium) ?? NO_EVIDENCE;
}

function byInterface(words: string | undefined): Classification | undefined {
  return words ? { class: 'TESTABLE', reason: `It names an interface: ${quote(words)}.` } : undefined;
}

function byOutcome(clauses: Clauses, medium: Medium): Classification | undefined {
  const result = findResult(clauses, medium);
  if (result) return { class: 'TESTABLE', reason: `It demands a result: ${quote(result)}.` };
  const value = isScreen(medium) ? undefined : findExpectedValue(clauses);
  return value
    ? { class: 'TESTABLE', reason: `It gives an occasion and a value: ${quote(value)}.` }
    : undefined;
}
