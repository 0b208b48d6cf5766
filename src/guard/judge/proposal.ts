import type { Repository } from '../../git/repository.ts';
import type { GuardConfig } from '../compare/guarded-files.ts';
import type { Side } from '../compare/side.ts';

/** A commit that is being merged in, or replayed by a rebase or a cherry-pick. */
export interface Incoming {
  how: 'merge' | 'replay';
  commit: string;
  /** Whether its changes are lost if this commit leaves them out. Those of a cherry-pick stay on their branch. */
  isAbsorbed: boolean;
  /** Where its own work starts, if git cannot tell. */
  start?: string;
}

/** A commit, made or not. */
export interface Proposal {
  parent: Side;
  result: Side;
  incoming: readonly Incoming[];
  /** At least the guarded paths that differ between the two sides. */
  paths: readonly string[];
  config: GuardConfig;
  /** Every path that differs, where `paths` has only the guarded ones. */
  allPaths?(): Promise<readonly string[]>;
  /** For a merge: the paths whose content it does not simply take from the incoming side. */
  mergedPaths?(): Promise<readonly string[]>;
  /** For a report: every test and spec counts, whatever the config says, and each warning shows its lines. */
  isForReport?: true;
}

/** The commits that an incoming one's own work starts from. */
export async function startsOf(
  repository: Repository,
  { how, commit, start }: Incoming,
  parent: Side,
): Promise<string[]> {
  if (start !== undefined) return [start];
  const args =
    how === 'replay'
      ? ['rev-parse', `${commit}^@`]
      : ['merge-base', '--all', parent.commit ?? 'HEAD', commit];
  return (await repository.text(args, { okExitCodes: [1] })).split('\n').filter(Boolean);
}
