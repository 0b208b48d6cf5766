import { groupBy } from '../../../../core/collections.ts';
import { nameOf } from '../../../../core/paths.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import type { Splice } from '../code/splices.ts';
import { replacement } from '../code/splices.ts';
import { textOf, tokensOf } from '../code/tree.ts';
import type { Unit } from '../read/units.ts';
import { lineageOf, pathOf, withMarks } from '../read/units.ts';
import type { Pair } from './difference.ts';
import { testsAre, weakened } from './edit.ts';

/** Whether a test still stands, under a name or in a file that the runner does not collect. */
export function isUncollected({ old, now }: Pair, newRoots: ReadonlyMap<string, Unit>): boolean {
  if (old.kind !== 'test') return false;
  if (hasLeftTheRun({ old, now })) return !newRoots.has(pathOf(old));
  // A test that has become a helper of other tests still runs.
  const root = lineageOf(now).at(-1) as Unit;
  return now.kind === 'helper' && tokensOf(root.code).filter((token) => token === now.name).length === 1;
}

function hasLeftTheRun({ old, now }: Pair): boolean {
  const { collectedPath } = old.language;
  return collectedPath.test(pathOf(old)) && !collectedPath.test(pathOf(now));
}

export function judgeUncollected(pairs: readonly Pair[]): GoalEdit[] {
  const causeOf = (pair: Pair): Unit | string => {
    if (hasLeftTheRun(pair)) return pathOf(pair.now);
    const { old, now } = pair;
    return old.name === now.name && old.parent?.name !== now.parent?.name && now.parent?.parent
      ? now.parent
      : now;
  };
  return [...groupBy(pairs, causeOf)].map(([cause, group]) => {
    const { old, now } = group[0] as Pair;
    const start = `${testsAre(group.map((pair) => pair.old))} no longer run`;
    if (typeof cause === 'string')
      return {
        ...weakened('moved', {
          unit: now,
          at: now.label,
          was: old.label,
          message: `${start}: the runner does not collect ${nameOf(cause)}`,
        }),
        isRename: true,
      };
    const former = cause === now ? old : (old.parent as Unit);
    const isRenamed = former.name !== cause.name;
    const reason = isRenamed
      ? `the runner does not collect the name ${cause.name}`
      : 'it is not marked as a test';
    const undo = isRenamed ? [replacement(cause.label, former.label)] : markRestored({ old, now });
    return weakened('uncollected', {
      unit: cause,
      at: cause.label,
      was: former.label,
      undo,
      message: `${start}: ${reason}`,
    });
  });
}

/** Puts back what stood above a function, if its test mark was all of that. */
function markRestored({ old, now }: Pair): Splice[] | undefined {
  const [was, is] = [old, now].map((unit) => textOf({ ...withMarks(unit), end: unit.label.start })) as [
    string,
    string,
  ];
  const { start } = withMarks(now);
  return was.endsWith(is) ? [{ start, end: start, text: was.slice(0, was.length - is.length) }] : undefined;
}
