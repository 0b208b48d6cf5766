/** In a sorted list, the index of the first item for which `isBefore` no longer holds. */
export function partitionPoint<Item>(items: readonly Item[], isBefore: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** Each item whose key an earlier item had, with that first item. An undefined key never repeats. */
export function* repeats<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string | undefined,
): Iterable<{ first: Item; repeat: Item }> {
  const firsts = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, item);
    else yield { first, repeat: item };
  }
}

/** A Map or a WeakMap. */
interface Memo<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

export function remember<Key, Value>(memo: Memo<Key, Value>, key: Key, compute: () => Value): Value {
  if (!memo.has(key)) memo.set(key, compute());
  return memo.get(key) as Value;
}

/** Orders by code unit, so that output is the same under every locale. */
export function compareText(left: string, right: string): number {
  return left < right ? -1 : Number(left > right);
}
