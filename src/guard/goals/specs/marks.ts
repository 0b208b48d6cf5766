import { endOf, type Passage } from '../../../syntax/passage.ts';
import { textOf } from './blocks.ts';
import type { Undo } from './edit.ts';
import type { Goal } from './goal.ts';
import { EVEN, MOST, wordsOf } from './wording.ts';

const STRUCK = /~~(?!~)[\s\S]+?~~|<(del|s|strike)>[\s\S]+?<\/\1>/g;
/** `### ~~Requirement 2~~` or `#### Scenario: ~~Late return~~`. */
const STRUCK_HEADING = /^#+ +(?:[^:\n]*: +)?(?:~~|<(?:del|s|strike)>)/;
/** Kiro's star, after the box or the number. */
const STAR = /(?<=^\s*\S+\s+\[.\](?: [\d.]+)?)\\?\*(?=\s)/;
const OPTIONAL_NOTE = / ?[*_]{0,2}[([]optional[)\]][*_]{0,2}|(?<=[\d\]] )optional: /i;

/** The struck-out stretches of a passage, if they hold its heading or most of these words. */
export function strikesIn({ start, text }: Passage, words: ReadonlySet<string>): Passage[] {
  const strikes = [...text.matchAll(STRUCK)].map((match) => ({ start: start + match.index, text: match[0] }));
  if (strikes.length === 0) return [];
  const struck = wordsOf(strikes.map((strike) => strike.text).join(' '));
  return STRUCK_HEADING.test(text) || EVEN.share(words, struck) >= MOST ? strikes : [];
}

export function strikesOn(goal: Goal, words = goal.words): Passage[] {
  return strikesIn({ start: goal.own.start, text: textOf(goal.file, goal.own) }, words);
}

export function withoutStrike(strike: Passage): Undo {
  const opener = strike.text.startsWith('~') ? 2 : strike.text.indexOf('>') + 1;
  const closer = strike.text.startsWith('~') ? 2 : opener + 1;
  return [
    { start: strike.start, end: strike.start + opener, text: '' },
    { start: endOf(strike) - closer, end: endOf(strike), text: '' },
  ];
}

/** The mark that makes a task optional. */
export function optionalMarkOn({ task, file, own }: Goal): Passage | undefined {
  const line = file.lineText(file.lineAt(own.start));
  const mark = task && (STAR.exec(line) ?? OPTIONAL_NOTE.exec(line));
  return mark ? { start: own.start + mark.index, text: mark[0] } : undefined;
}

export function isInert({ criterion, requirement }: Goal): boolean {
  return (criterion ?? requirement)?.isInert === true;
}

/** Neither done nor withdrawn, nor part of what is withdrawn. */
export function isOpen(goal: Goal): boolean {
  return !goal.task?.done && !isOrIsIn(goal, (each) => isInert(each) || strikesOn(each).length > 0);
}

/** Open, and not optional. */
export function isAsked(goal: Goal): boolean {
  return isOpen(goal) && !isOrIsIn(goal, (each) => optionalMarkOn(each) !== undefined) && !onlyPermits(goal);
}

function onlyPermits({ task, file, block }: Goal): boolean {
  const text = textOf(file, block);
  return !task && /\bMAY\b(?! NOT| ONLY)/.test(text) && !/\b(?:shall|must|should)\b/i.test(text);
}

function isOrIsIn(goal: Goal | undefined, matches: (goal: Goal) => boolean): boolean {
  return goal !== undefined && (matches(goal) || isOrIsIn(goal.parent, matches));
}
