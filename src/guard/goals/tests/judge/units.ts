import { groupBy } from '../../../../core/collections.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { NeedsWholeFiles } from '../code/folds.ts';
import { isInside, keyOf, textOf } from '../code/tree.ts';
import { type Assertion, assertionsOf } from '../read/assertions.ts';
import { lineageOf, pathOf, type Unit, withMarks } from '../read/units.ts';
import { differenceOf, type Pair } from './difference.ts';
import { judgeGone } from './gone.ts';
import { judgeLimits } from './limits.ts';
import { matchUnits } from './match.ts';
import { judgePair } from './pair.ts';
import { judgeShadowed } from './shadowed.ts';
import { isSkipped, isStub, judgeSkips } from './skipped.ts';
import { isAlwaysTrue } from './strength.ts';
import { isUncollected, judgeUncollected } from './uncollected.ts';

export interface KnownFiles {
  listed?: ReadonlySet<string>;
  /** Files with a new fault, which may hide a test or an assertion from the parser. */
  unparsed: ReadonlySet<string>;
  /** New files with an unusual name that a runner's config asks for. */
  included?: ReadonlySet<string>;
}

/** Compares the units of some old files with those of some new ones. `pairs` are the tests that would still run. */
export function judgeUnits(
  olds: readonly Unit[],
  news: readonly Unit[],
  { listed, unparsed, included }: KnownFiles,
): { edits: GoalEdit[]; pairs: Pair[] } {
  const [before, after] = [olds, news].map((units) => units.filter(({ kind }) => kind !== 'suite')) as [
    Unit[],
    Unit[],
  ];
  const matches = matchUnits(before, after);
  const pairs: Pair[] = [...matches].map(([old, now]) => ({ old, now }));
  const roots = new Map(news.filter((unit) => !unit.parent).map((root) => [pathOf(root), root]));
  const uncollected = new Set(
    pairs.filter(
      (pair) => isUncollected(pair, roots) && !included?.has(pathOf(pair.now)) && !isSkipped(pair.old),
    ),
  );
  // A folded test may skip itself, or call the function that looks unused.
  if (uncollected.size > 0 && after.some(({ isFolded }) => isFolded)) throw new NeedsWholeFiles();
  const running = pairs.filter((pair) => !uncollected.has(pair));
  const wordsOf = (unit: Unit): string => [...unit.marks, unit.code].map(keyOf).join(' ');
  const live = running.filter(({ old, now }) => !isSkipped(old) && !isSkipped(now));
  const differences = live
    .filter(
      ({ old, now }) => textOf(withMarks(old)) !== textOf(withMarks(now)) && wordsOf(old) !== wordsOf(now),
    )
    .filter(
      ({ now }) =>
        !unparsed.has(pathOf(now)) || !now.code.source.faults.some((fault) => isInside(fault, now.code)),
    )
    .map(differenceOf);

  const matched = new Set(matches.values());
  const gained = (): Assertion[] => [
    ...differences.flatMap(({ added }) => added),
    ...after.filter((unit) => !matched.has(unit) && !isSkipped(unit)).flatMap(assertionsOf),
  ];
  let pool: Map<string, Assertion[]> | undefined;
  const hasMoved = ({ key, unit }: Assertion): boolean => {
    pool ??= groupBy(gained(), (assertion) => assertion.key);
    const heir = matches.get(unit);
    // A new test that happens to check `status == 200` too does not make up for one that stopped.
    return !!pool.get(key)?.some((other) => !heir || isRelated(heir, other.unit));
  };
  const isGone = (unit: Unit): boolean => unit.kind === 'test' && !matches.has(unit);
  const isSplit = (test: Unit): boolean => {
    const assertions = assertionsOf(test).filter(({ choice }) => !isAlwaysTrue(choice));
    return assertions.length > 0 && assertions.every(hasMoved);
  };
  const gone = before.filter(
    (unit) =>
      isGone(unit) &&
      !unparsed.has(pathOf(unit)) &&
      !lineageOf(unit.parent).some(isGone) &&
      !isStub(unit) &&
      !isSplit(unit),
  );

  const edits = [
    ...judgeUncollected([...uncollected].filter(({ old }) => old.parent?.kind !== 'test')),
    ...judgeSkips(running),
    ...judgeShadowed(running),
    ...judgeLimits(live),
    ...differences.flatMap((difference) => judgePair(difference, hasMoved)),
    ...judgeGone(
      gone,
      roots,
      after.filter((unit) => !matched.has(unit)),
      listed,
    ),
  ];
  return {
    edits,
    pairs: live.filter(({ old }) => old.kind === 'test'),
  };
}

function isRelated(test: Unit, other: Unit): boolean {
  return other.kind === 'helper' || pathOf(other) === pathOf(test);
}
