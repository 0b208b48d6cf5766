import { groupBy } from '../../../core/collections.ts';
import type { Happening } from './edit.ts';
import { type Fate, type FileVersions, fatesOf } from './fates.ts';
import { gapsIn } from './gaps.ts';
import type { Goal } from './goal.ts';
import type { Heirs } from './heirs.ts';
import { isAsked, isOpen } from './marks.ts';
import type { Matching } from './matching.ts';
import { putBack } from './put-back.ts';

export interface Losses {
  happenings: Happening[];
  /** The old goals that were merged or split, each with a new goal that has its words. */
  merged: [old: Goal, into: Goal][];
}

/** What became of the goals of one file that have no partner. */
export function lossesIn(versions: FileVersions, matching: Matching, heirs: Heirs): Losses {
  const { olds, file } = versions;
  const gaps = gapsIn(olds, file, matching);
  const fates = fatesOf(versions, gaps, matching, heirs);
  const lost = gaps.flatMap((gap) =>
    gap.lost.filter(isOpen).map((old) => ({ old, gap, fate: fates.get(old) as Fate })),
  );
  // One edit for each stretch that is cut out, each comment, and each other fate.
  const byCause = groupBy(lost, ({ gap, fate }) =>
    fate.is === 'removed' ? gap : 'undo' in fate ? fate.start : fate.is,
  );
  const happenings = [...byCause.values()].flatMap((group): Happening[] => {
    const { gap, fate } = group[0] as (typeof group)[number];
    if (fate.is === 'merged' || fate.is === 'repeated') return [];
    const members = new Set(group.map(({ old }) => old));
    const goals = [...members].filter(({ parent }) => !parent || !members.has(parent));
    const common = { goals, what: fate.is, narrows: goals.some(isAsked) };
    if ('undo' in fate) {
      const narrows = goals.some((old) => isAsked(old) && !heirs.mayReplace(old, versions.home));
      return [{ ...common, narrows, place: { file, start: fate.start }, undo: fate.undo }];
    }
    if ('start' in fate) return [{ ...common, place: { file, start: fate.start }, narrows: false }];
    const { start, undo } = putBack(gap, file, matching);
    const place = gap.fresh[0] ?? { file, start };
    if (fate.is === 'marked as withdrawn') return [{ ...common, place }];
    if (fate.is !== 'removed') return [{ ...common, place, narrows: false }];
    // Filling the gap again must write nothing twice.
    const isCleanCut = gap.lost.every((old) => ['removed', 'repeated'].includes(fates.get(old)?.is ?? ''));
    return [{ ...common, place, undo: isCleanCut ? undo : undefined }];
  });
  return {
    happenings,
    merged: lost.flatMap(({ old, fate }) => (fate.is === 'merged' ? [[old, fate.into]] : [])),
  };
}
