import { groupBy } from '../../../../core/collections.ts';
import { plural, quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { shown } from '../code/splices.ts';
import { keyOf } from '../code/tree.ts';
import { type Assertion, assertionsOf } from '../read/assertions.ts';
import { casesOf } from '../read/cases.ts';
import { changed } from './edit.ts';
import { judgeEscapes, type Kept } from './escaped.ts';
import { judgeLost } from './lost.ts';
import type { Pair } from './skipped.ts';
import { isAlwaysTrue } from './strength.ts';

export interface Difference extends Pair {
  kept: Kept[];
  lost: Assertion[];
  added: Assertion[];
}

export function differenceOf({ old, now }: Pair): Difference {
  const waiting = groupBy(assertionsOf(now), ({ key }) => key);
  const [kept, lost]: [Kept[], Assertion[]] = [[], []];
  for (const assertion of assertionsOf(old)) {
    const same = waiting.get(assertion.key)?.shift();
    if (same) kept.push({ old: assertion, now: same });
    else if (!isAlwaysTrue(assertion.choice)) lost.push(assertion);
  }
  return {
    old,
    now,
    kept,
    lost,
    added: [...waiting.values()].flat().sort((a, b) => a.code.start - b.code.start),
  };
}

export function judgePair(difference: Difference, hasMoved: (assertion: Assertion) => boolean): GoalEdit[] {
  const edits = [...judgeEscapes(difference.kept), ...judgeLost(difference, hasMoved)];
  return edits.length > 0 ? edits : judgeCases(difference);
}

function judgeCases({ old, now }: Pair): GoalEdit[] {
  const text = [...now.marks, now.code].map(keyOf).join(' ');
  const lost = casesOf(old).filter((code) => !text.includes(keyOf(code)));
  if (!lost[0]) return [];
  const more = lost.length > 1 ? ` and ${plural(lost.length - 1, 'other')}` : '';
  const message = `${quote(now.name)} changes or drops the case or expected value ${shown(lost[0])}${more}`;
  return [changed('case', { unit: now, at: now.label, was: lost[0], message })];
}
