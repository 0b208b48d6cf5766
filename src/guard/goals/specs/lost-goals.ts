import { groupBy } from '../../../core/collections.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { endOf, type Passage } from '../../../syntax/passage.ts';
import type { GoalEdit } from '../goal-edit.ts';
import { toEdit, type Undo } from './edit.ts';
import type { Fate, Fates } from './fates.ts';
import type { Gap } from './gaps.ts';
import type { Goal } from './goal.ts';
import { isAsked } from './marks.ts';
import type { Matching } from './matching.ts';
import { putBack } from './put-back.ts';

export interface Losses {
  edits: GoalEdit[];
  /** Requirements and criteria that other words stand in for, each with a new goal in its place. */
  reworded: Map<Goal, Goal>;
}

/** The edits that leave a gap in a file. */
export function lossesIn(gap: Gap, file: TextFile, matching: Matching, fates: Fates): Losses {
  const fateOf = new Map(gap.lost.map((old) => [old, fates.of(old, gap, file)]));
  const losses: Losses = { edits: [], reworded: new Map() };
  const counted = gap.lost.filter((old) => isAsked(old) && sharesFateOfChildren(old, fateOf));
  const causeOf = (old: Goal): unknown => {
    const fate = fateOf.get(old) as Fate;
    return fate.is === 'commented out' ? fate.passage : fate.is;
  };
  for (const group of groupBy(counted, causeOf).values()) {
    const fate = fateOf.get(group[0] as Goal) as Fate;
    const goals = group.filter(({ parent }) => !parent || !group.includes(parent));
    const [substitute] = gap.fresh;
    if (fate.is === 'removed') {
      const { start, undo } = putBack(gap, file, matching);
      const isAlone = gap.lost.every(
        (old) => ['removed', 'repeated'].includes(fateOf.get(old)?.is ?? '') || old.children.length > 0,
      );
      const place = { file, start };
      losses.edits.push(
        toEdit({ narrows: true, goals, what: 'removed', place, undo: isAlone ? undo : undefined }),
      );
    } else if (fate.is === 'commented out') {
      const place = { file, start: fate.passage.start };
      losses.edits.push(
        toEdit({ narrows: true, goals, what: fate.is, place, undo: uncomment(fate.passage) }),
      );
    } else if (fate.is === 'prose') {
      const place = { file, start: fate.passage.start };
      losses.edits.push(toEdit({ narrows: false, goals, what: 'now plain text', place }));
    } else if (fate.is === 'replaced' && substitute?.task) {
      losses.edits.push(
        toEdit({ narrows: false, goals, what: 'replaced by other tasks', place: substitute }),
      );
    } else if (fate.is !== 'repeated') {
      for (const old of group.filter(({ task }) => !task)) {
        const own = fateOf.get(old) as Fate;
        losses.reworded.set(old, own.is === 'merged' ? own.into : (substitute as Goal));
      }
    }
  }
  return losses;
}

/** A requirement or task that only heads others asks nothing of its own while any of them lives on. */
function sharesFateOfChildren(old: Goal, fateOf: ReadonlyMap<Goal, Fate>): boolean {
  if (old.children.length === 0) return true;
  return (
    old.children.some(isAsked) && old.children.every((child) => fateOf.get(child)?.is === fateOf.get(old)?.is)
  );
}

function uncomment(comment: Passage): Undo {
  const opener = /^<!--(?:[ \t]*\n| ?)/.exec(comment.text)?.[0] ?? '';
  const closer = /(?:\n[ \t]*| ?)-->$/.exec(comment.text)?.[0] ?? '';
  return [
    { start: comment.start, end: comment.start + opener.length, text: '' },
    { start: endOf(comment) - closer.length, end: endOf(comment), text: '' },
  ];
}
