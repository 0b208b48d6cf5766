import type { Config } from '../core/config.ts';
import { TextFile } from '../core/text-file.ts';
import { plural } from '../core/words.ts';
import { mutableFields } from '../formats/features/list.ts';
import type { Repository } from '../git/repository.ts';
import type { GuardedChange } from './change.ts';
import { type FeaturePairs, pairFeatures } from './feature-pairs.ts';
import { canonical, link } from './links.ts';
import { listEdits, replacementSummary } from './list-edits.ts';
import { type DefinedList, type ListVersion, lastSoundList, readListVersion } from './list-version.ts';
import type { Side } from './side.ts';

export interface ListComparison {
  change?: GuardedChange;
  /** Present when both ends can be read as lists. */
  paired?: { list: DefinedList; pairs: FeaturePairs };
}

/** Undefined when the path held no list before, so that there is nothing to guard yet. */
export async function compareList(
  repository: Repository,
  config: Config,
  path: string,
  [before, after]: readonly [Side, Side],
): Promise<ListComparison | undefined> {
  const mutable = mutableFields(path, config);
  const read = async (side: Side): Promise<ListVersion> => readListVersion(await side.read(path), mutable);
  const [parent, now] = await Promise.all([read(before), read(after)]);
  const identity = canonical(now.identity);
  const pairedWith = ({ list }: ListVersion): ListComparison['paired'] =>
    list && now.list && { list: now.list, pairs: pairFeatures(list, now.list) };
  // Damage that the parent already had is not this commit's doing.
  if (canonical(parent.identity) === identity) return { paired: pairedWith(parent) };

  const old = parent.damage ? await lastSoundList(repository, before, path, mutable) : parent;
  if (!old?.list) return undefined;
  const paired = pairedWith(old);
  if (old !== parent && canonical(old.identity) === identity) return { paired };

  const whole = link([path], old.identity, now.identity);
  const edits = paired ? listEdits(old.list, paired.list, paired.pairs, mutable) : [];
  // All that is left to differ is that a duplicate key, which no parser saw, is gone.
  if (edits.length === 0 && old.damage && paired && !now.damage) return { paired };
  if (edits.length === 0) {
    const fate = now.file
      ? (now.damage ?? (now.list ? 'changed its shape' : 'can no longer be read as one'))
      : 'was deleted or renamed';
    const message = `the list of ${plural(old.list.features.length, 'feature')} ${fate}`;
    edits.push({ message, place: { file: now.file ?? new TextFile(path, ''), start: 0 }, links: [whole] });
  }
  const summary = paired && replacementSummary(paired.pairs);
  return { paired, change: { path, kind: 'list', link: whole, edits, summary } };
}
