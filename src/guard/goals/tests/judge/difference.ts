import { groupBy } from '../../../../core/collections.ts';
import type { Assertion } from '../read/assertions.ts';
import { assertionsOf } from '../read/assertions.ts';
import type { Unit } from '../read/units.ts';
import { inTermsOf } from './aliases.ts';
import { isAlwaysTrue } from './strength.ts';

/** A test or a helper, before and after. */
export interface Pair {
  old: Unit;
  now: Unit;
}

export interface Kept {
  old: Assertion;
  now: Assertion;
}

export interface Difference extends Pair {
  kept: Kept[];
  lost: Assertion[];
  added: Assertion[];
}

export function differenceOf({ old, now }: Pair): Difference {
  const subjects = new Set(assertionsOf(old).flatMap(({ choice }) => choice.map(({ subject }) => subject)));
  const waiting = groupBy(
    assertionsOf(now).map((each) => inTermsOf(subjects, each)),
    ({ key }) => key,
  );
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
