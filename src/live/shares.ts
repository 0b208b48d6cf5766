import { ancestorsOf, folderOf } from '../core/paths.ts';

/** chokidar looks at all of a tree's files at once, which takes about 3 KB for each. */
const FILES_AT_ONCE = 2000;

/** Cuts a large tree's folders into shares, to be watched one after another. A small tree has none. */
export function sharesOf(paths: readonly string[]): string[][] {
  const counts = new Map([['', paths.length]]);
  for (const path of paths)
    for (const folder of ancestorsOf(path).filter(Boolean)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  const shares: string[][] = [];
  let room = 0;
  for (const [folder, count] of counts) {
    if (count > FILES_AT_ONCE || (counts.get(folderOf(folder)) ?? 0) <= FILES_AT_ONCE) continue;
    if (count > room) {
      shares.push([]);
      room = FILES_AT_ONCE;
    }
    shares.at(-1)?.push(folder);
    room -= count;
  }
  return shares;
}
