import { plural, quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { shapeOf, unwrapped } from '../code/shapes.ts';
import { shown } from '../code/splices.ts';
import type { Code } from '../code/tree.ts';
import { keyOf, tokensOf } from '../code/tree.ts';
import type { Assertion } from '../read/assertions.ts';
import { casesOf } from '../read/cases.ts';
import { variablesOf } from './aliases.ts';
import type { Difference, Pair } from './difference.ts';
import { changed } from './edit.ts';
import { judgeEscapes } from './escaped.ts';
import { judgeLost } from './lost.ts';
import { isWider } from './strength.ts';
import { subjectIn } from './successor.ts';

/** Past this many pairs of an old and a new assertion, a test is only said to have changed. */
const MOST_PAIRS = 40_000;

export function judgePair(difference: Difference, hasMoved: (assertion: Assertion) => boolean): GoalEdit[] {
  const { old, now, kept, lost, added } = difference;
  if (lost.length * added.length > MOST_PAIRS)
    return [
      changed('rewritten', {
        unit: now,
        at: now.label,
        was: old.label,
        message: `${quote(now.name)} changes ${lost.length} assertions`,
      }),
    ];
  const reworded = lost.flatMap((old) => {
    const heirs = added.filter(
      (now) =>
        (subjectIn(now) === subjectIn(old) || variablesOf(now.unit).get(subjectIn(now)) === subjectIn(old)) &&
        (isWider(old.choice, now.choice) || old.choice[0]?.relation === now.choice[0]?.relation),
    );
    return heirs.length === 1 ? [{ old, now: heirs[0] as Assertion }] : [];
  });
  const edits = [...judgeEscapes([...kept, ...reworded]), ...judgeLost(difference, hasMoved)];
  return edits.length > 0 ? edits : judgeCases(difference);
}

function judgeCases({ old, now }: Pair): GoalEdit[] {
  const text = [...now.marks, now.code].map(keyOf).join(' ');
  const rows = casesOf(now).map((code) => new Set(tokensOf(code)));
  const hasGrown = (code: Code): boolean =>
    shapeOf(unwrapped(code)) !== undefined &&
    rows.some((row) => tokensOf(code).every((token) => row.has(token)));
  const lost = casesOf(old).filter((code) => !text.includes(keyOf(code)) && !hasGrown(code));
  if (!lost[0]) return [];
  const more = lost.length > 1 ? ` and ${plural(lost.length - 1, 'other')}` : '';
  const message = `${quote(now.name)} changes or drops the case or expected value ${shown(lost[0])}${more}`;
  return [changed('case', { unit: now, at: now.label, was: lost[0], message })];
}
