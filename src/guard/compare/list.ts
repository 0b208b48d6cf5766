import { TextFile } from '../../core/text-file.ts';
import { plural } from '../../core/words.ts';
import { locate } from '../../engine/findings.ts';
import type { Repository } from '../../git/repository.ts';
import type { GuardedChange } from './change.ts';
import { type Lineage, lineageOf, pairFeatures } from './feature-pairs.ts';
import { canonical, fingerprint } from './fingerprint.ts';
import type { GuardConfig } from './guarded-files.ts';
import { listEdits, replacementSummary } from './list-edits.ts';
import { type ListVersion, lastSoundList, listRules, readListVersion } from './list-version.ts';
import { plainFlips } from './plain-flips.ts';
import type { Side } from './side.ts';

export interface ListComparison {
  change?: GuardedChange;
  /** Present when both ends can be read as lists. */
  lineage?: Lineage;
}

/** Undefined when the path held no list before, so that there is nothing to guard yet. */
export async function compareList(
  repository: Repository,
  config: GuardConfig,
  path: string,
  [before, after]: readonly [Side, Side],
): Promise<ListComparison | undefined> {
  const [was, is] = await Promise.all([before.read(path), after.read(path)]);
  const rules = listRules(path, config);
  const flips = was && is && !was.oddity && !is.oddity && plainFlips(was.file, is.file, rules.isNamed);
  if (flips) return { lineage: flips };

  const [parent, now] = [readListVersion(was, rules), readListVersion(is, rules)];
  const identity = canonical(now.identity);
  // Damage that the parent already had is not this commit's doing.
  const isAsParent = canonical(parent.identity) === identity;
  const lastSound = (at?: string) =>
    at === undefined ? undefined : lastSoundList(repository, before, at, rules);
  // A link stands for the list behind it, so it cannot be dropped or turned to another.
  const target = config.targets?.get(path);
  const old = parent.damage && !isAsParent ? ((await lastSound(target)) ?? (await lastSound(path))) : parent;
  if (!old?.list) return undefined;
  const pairs = now.list && pairFeatures(old.list, now.list);
  const lineage = pairs && now.list && lineageOf(now.list, pairs);
  if (isAsParent || (old !== parent && canonical(old.identity) === identity)) return { lineage };

  const whole = fingerprint([path], old.identity, now.identity);
  const edits = pairs && now.list ? listEdits(old.list, now.list, pairs, rules.mutable) : [];
  // All that is left to differ is that a duplicate key, which no parser saw, is gone.
  if (edits.length === 0 && old.damage && pairs && !now.damage) return { lineage };
  if (edits.length === 0) {
    const fate =
      target && is?.oddity === 'a symbolic link' ? 'is no longer what this link leads to' : fateOf(now);
    const message = `the list of ${plural(old.list.features.length, 'feature')} ${fate}`;
    edits.push({
      message,
      place: locate({ file: now.file ?? new TextFile(path, ''), start: 0 }),
      fingerprints: [whole],
    });
  }
  const summary = pairs && replacementSummary(pairs);
  return {
    lineage,
    change: { path, kind: 'list', fingerprint: whole, edits, summary, progressField: old.list.progress.key },
  };
}

function fateOf({ file, list, damage }: ListVersion): string {
  if (!file) return 'was deleted or renamed';
  return damage ?? (list ? 'changed its shape' : 'can no longer be read as one');
}
