import { groupBy } from '../../core/collections.ts';

/** For each index after a change, the index that the same item had before it. Undefined for a new item. */
export type Origins = (number | undefined)[];

export interface Matching<Item> {
  /** Equal for two items exactly when they are the same in every way. */
  content(item: Item): string;
  /** Weaker likenesses, tried in turn on the items that are left. */
  likenesses: readonly ((item: Item) => string | undefined)[];
  /** Whether an item that took the place of another is that one, edited. */
  isRewrite(before: Item, after: Item): boolean;
}

/** Pairs the items of two versions of an array, in linear time. */
export function matchItems<Item>(
  before: readonly Item[],
  after: readonly Item[],
  how: Matching<Item>,
): Origins {
  const origins: Origins = after.map(() => undefined);
  const left = new Set(before.keys());
  const pair = (from: number, to: number): void => {
    origins[to] = from;
    left.delete(from);
  };

  // The common ends go first, so that equal items keep their places and nothing seems to move.
  const [was, is] = [before.map(how.content), after.map(how.content)];
  const shorter = Math.min(was.length, is.length);
  let start = 0;
  for (; start < shorter && was[start] === is[start]; start++) pair(start, start);
  for (let back = 1; back <= shorter - start && was.at(-back) === is.at(-back); back++) {
    pair(was.length - back, is.length - back);
  }

  for (const keyOf of [how.content, ...how.likenesses]) {
    const waiting = groupBy([...left].reverse(), (index) => keyOf(before[index] as Item));
    waiting.delete(undefined);
    for (const [index, item] of after.entries()) {
      const from = origins[index] === undefined ? waiting.get(keyOf(item))?.pop() : undefined;
      if (from !== undefined) pair(from, index);
    }
  }

  for (const [index, item] of after.entries()) {
    const from = index === 0 ? 0 : (origins[index - 1] ?? Number.NaN) + 1;
    if (origins[index] === undefined && left.has(from) && how.isRewrite(before[from] as Item, item))
      pair(from, index);
  }
  return origins;
}

/** The indexes before the change that nothing came from. */
export function removedIndexes(origins: Origins, countBefore: number): number[] {
  const kept = new Set(origins);
  return Array.from({ length: countBefore }, (_, index) => index).filter((index) => !kept.has(index));
}

/** The old indexes of the items that passed another or were passed, in their new order. */
export function movedIndexes(origins: Origins): number[] {
  const order = origins.filter((origin) => origin !== undefined);
  const sorted = order.toSorted((left, right) => left - right);
  let highest = -1;
  return order.filter((origin, position) => {
    highest = Math.max(highest, origin);
    return origin !== highest || origin !== sorted[position];
  });
}
