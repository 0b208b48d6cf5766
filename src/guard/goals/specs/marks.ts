import type { Passage } from '../../../syntax/passage.ts';
import { textOf } from './blocks.ts';
import type { Goal } from './goal.ts';
import { Scale, wordsOf } from './wording.ts';

const STRUCK = /~~(?!~)[\s\S]+?~~|<(del|s|strike)>[\s\S]+?<\/\1>/g;
/** Kiro's star, after the box or the number. */
const STAR = /(?<=^\s*\S+\s+\[.\](?: [\d.]+)?)\\?\*(?=\s)/;
const OPTIONAL_NOTE = / ?[*_]{0,2}[([]optional[)\]][*_]{0,2}|(?<=[\d\]] )optional: /i;
const EVEN = new Scale([]);

/** The struck-out stretches of a goal, if they hold most of the words that it has or had. */
export function strikesOn(goal: Goal, words = goal.words): Passage[] {
  const text = textOf(goal.file, goal.own);
  const strikes = [...text.matchAll(STRUCK)].map((match) => ({
    start: goal.own.start + match.index,
    text: match[0],
  }));
  if (strikes.length === 0) return [];
  const struck = wordsOf(strikes.map((strike) => strike.text).join(' '));
  const isHeadingStruck = /^#+ +(?:~~|<)|^#[^:\n]*: +~~.*~~/.test(text);
  return isHeadingStruck || EVEN.share(words, struck) >= 0.8 ? strikes : [];
}

/** The mark that makes a task optional. */
export function optionalMarkOn({ task, file, own }: Goal): Passage | undefined {
  const line = file.lineText(file.lineAt(own.start));
  const mark = task && (STAR.exec(line) ?? OPTIONAL_NOTE.exec(line));
  return mark ? { start: own.start + mark.index, text: mark[0] } : undefined;
}

/** Whether a goal still demands something: it is not done, optional or withdrawn, nor part of what is withdrawn. */
export function isAsked(goal: Goal): boolean {
  return !goal.task?.done && !optionalMarkOn(goal) && !isWithdrawn(goal);
}

export function isWithdrawn(goal: Goal): boolean {
  const isItself = goal.criterion?.isInert || strikesOn(goal).length > 0;
  return isItself || (goal.parent !== undefined && isWithdrawn(goal.parent));
}
