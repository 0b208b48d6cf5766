import { unlessRefused } from '../../core/errors.ts';
import type { TextFile } from '../../core/text-file.ts';
import { readFeatureList } from '../../formats/features/read/list.ts';
import type { Lineage } from './feature-pairs.ts';

/** Splitting on it leaves the values at the odd indexes. */
const PASSES_VALUE = /(?<="passes" ?: ?)(true|false)/;

/** Four commits in five change no byte but those of `passes`. Seeing that spares parsing and matching the old list. */
export function plainFlips(before: TextFile, after: TextFile, isNamed: boolean): Lineage | undefined {
  const [old, now] = [before.text.split(PASSES_VALUE), after.text.split(PASSES_VALUE)];
  if (old.length !== now.length) return undefined;
  const flipped = new Set<number | undefined>();
  let offset = 0;
  for (const [index, piece] of now.entries()) {
    if (piece !== old[index] && index % 2 === 0) return undefined;
    if (piece !== old[index]) flipped.add(offset);
    offset += piece.length;
  }
  const list = unlessRefused(() => readFeatureList(after, isNamed));
  const earlier = list?.features.map(({ progress, passes }) => ({
    passed: passes !== flipped.delete(progress?.offset),
    isEdited: false,
  }));
  // One that is left over is no feature's own `passes`.
  return list && earlier && flipped.size === 0 ? { list, earlier } : undefined;
}
