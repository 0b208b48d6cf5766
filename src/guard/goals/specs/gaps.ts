import type { TextFile } from '../../../core/text-file.ts';
import { type Goal, isIn } from './goal.ts';
import type { Matching } from './matching.ts';

/** Old goals without a partner, which stood together in one file. */
export interface Gap {
  lost: Goal[];
  /** The nearest old goals on each side that are still in the file. */
  previous?: Goal;
  next?: Goal;
  /** The new goals without a partner that stand in the same place. */
  fresh: Goal[];
}

/** `olds` are the goals of one file, and `file` is its new version. */
export function gapsIn(olds: readonly Goal[], file: TextFile, matching: Matching): Gap[] {
  const gaps: Gap[] = [];
  let previous: Goal | undefined;
  let open: Gap | undefined;
  for (const old of olds) {
    const goal = matching.partnerOf(old);
    if (isIn(goal, file)) {
      if (open) open.next = old;
      [previous, open] = [old, undefined];
    } else if (!goal) {
      if (!open) gaps.push({ lost: [], previous, fresh: [] });
      open = gaps.at(-1) as Gap;
      open.lost.push(old);
    }
  }

  const goals = matching.current.filter((goal) => isIn(goal, file));
  const reversed = goals.toReversed();
  const freshBeside = (neighbour: Goal | undefined, side: readonly Goal[]): Goal[] => {
    const rest = side.slice(neighbour ? side.indexOf(matching.partnerOf(neighbour) as Goal) + 1 : 0);
    const end = rest.findIndex((goal) => matching.partnerOf(goal));
    return end < 0 ? rest : rest.slice(0, end);
  };
  return gaps.map((gap) => ({
    ...gap,
    fresh: [...new Set([...freshBeside(gap.previous, goals), ...freshBeside(gap.next, reversed).reverse()])],
  }));
}
