import { groupBy } from '../../../core/collections.ts';
import { endOf, type Passage } from '../../../syntax/passage.ts';
import type { GoalEdit } from '../goal-edit.ts';
import { toEdit, type Undo } from './edit.ts';
import { type Fate, type FileVersions, fatesOf } from './fates.ts';
import { type Gap, gapsIn } from './gaps.ts';
import type { Goal } from './goal.ts';
import { isAsked } from './marks.ts';
import type { Matching } from './matching.ts';
import { putBack } from './put-back.ts';

export interface Losses {
  edits: GoalEdit[];
  /** The old goals that were merged or split, each with a new goal that has its words. */
  merged: [old: Goal, into: Goal][];
}

/** What became of the goals of one file that have no partner. */
export function lossesIn(versions: FileVersions, matching: Matching): Losses {
  const { olds, file } = versions;
  const gaps = gapsIn(olds, file, matching);
  const fates = fatesOf(versions, gaps, matching);
  const counted = gaps.flatMap((gap) =>
    gap.lost.filter(isAsked).map((old) => ({ old, gap, fate: fates.get(old) as Fate })),
  );
  // One edit for each stretch that is cut out, each comment, and each other fate.
  const byCause = groupBy(counted, ({ gap, fate }) =>
    fate.is === 'removed' ? gap : fate.is === 'commented out' ? fate.passage : fate.is,
  );
  const edits = [...byCause.values()].flatMap((group): GoalEdit[] => {
    const { gap, fate } = group[0] as (typeof group)[number];
    if (fate.is === 'merged' || fate.is === 'repeated') return [];
    const members = new Set(group.map(({ old }) => old));
    const common = {
      goals: [...members].filter(({ parent }) => !parent || !members.has(parent)),
      what: fate.is,
    };
    if ('passage' in fate) {
      const narrows = fate.is === 'commented out';
      const place = { file, start: fate.passage.start };
      return [toEdit({ ...common, narrows, place, undo: narrows ? uncomment(fate.passage) : undefined })];
    }
    const { start, undo } = putBack(gap, file, matching);
    const place = gap.fresh[0] ?? { file, start };
    if (fate.is === 'rewritten')
      return [toEdit({ ...common, narrows: false, what: 'lost in a rewrite', place })];
    return [toEdit({ ...common, narrows: true, place, undo: isCleanCut(gap, fates) ? undo : undefined })];
  });
  return {
    edits,
    merged: counted.flatMap(({ old, fate }) => (fate.is === 'merged' ? [[old, fate.into]] : [])),
  };
}

/** Whether filling the gap again would write nothing twice. */
function isCleanCut({ lost }: Gap, fates: ReadonlyMap<Goal, Fate>): boolean {
  return lost.every((old) => ['removed', 'repeated'].includes(fates.get(old)?.is ?? ''));
}

function uncomment(comment: Passage): Undo {
  const opener = /^<!--(?:[ \t]*\n| ?)/.exec(comment.text)?.[0] ?? '';
  const closer = /(?:\n[ \t]*| ?)-->$/.exec(comment.text)?.[0] ?? '';
  return [
    { start: comment.start, end: comment.start + opener.length, text: '' },
    { start: endOf(comment) - closer.length, end: endOf(comment), text: '' },
  ];
}
