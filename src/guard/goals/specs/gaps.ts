import type { Goal } from './goal.ts';
import type { Matching } from './matching.ts';

/** Old goals that stood together in one file, of which none has a partner. */
export interface Gap {
  lost: Goal[];
  /** The old goals on each side, which have partners. */
  previous?: Goal;
  next?: Goal;
  /** The new goals without a partner that stand in the same place. */
  fresh: Goal[];
}

/** `olds` are the goals of one file. */
export function gapsIn(olds: readonly Goal[], matching: Matching): Gap[] {
  const gaps: Gap[] = [];
  let previous: Goal | undefined;
  let open: Gap | undefined;
  for (const old of olds) {
    if (matching.partnerOf(old)) {
      if (open) open.next = old;
      [previous, open] = [old, undefined];
    } else if (open) open.lost.push(old);
    else {
      open = { lost: [old], previous, fresh: [] };
      gaps.push(open);
    }
  }
  for (const gap of gaps) gap.fresh = freshIn(gap, matching);
  return gaps;
}

function freshIn({ lost, previous, next }: Gap, matching: Matching): Goal[] {
  const path = ((previous ?? next) && matching.partnerOf((previous ?? next) as Goal))?.file.path;
  const goals = matching.current.filter(({ file }) => file.path === (path ?? lost[0]?.file.path));
  const runFrom = (side: readonly Goal[], neighbour: Goal | undefined): Goal[] => {
    const rest = side.slice(neighbour ? side.indexOf(matching.partnerOf(neighbour) as Goal) + 1 : 0);
    const end = rest.findIndex((goal) => matching.partnerOf(goal));
    return end < 0 ? rest : rest.slice(0, end);
  };
  return [...new Set([...runFrom(goals, previous), ...runFrom(goals.toReversed(), next).reverse()])];
}
