import { readStatus } from '../../git/status.ts';
import { listIndex } from '../../git/tree-listing.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import { transitionOf } from '../../snapshot/git-tree.ts';
import { listingOf, workingTree } from '../../snapshot/working-tree.ts';
import type { GuardedRepository } from '../compare/history.ts';
import { headOf, judgePending, type Pending, pendingGuard, proposalFrom } from './pending.ts';
import { type StagedCommit, stagedCommitOf } from './staged.ts';

/** The working tree, the index and HEAD. */
export interface WorkInProgress {
  files: FileTree;
  /** Every path that differs from HEAD. */
  uncommitted: readonly string[];
  /** While a conflict is open, nothing can be committed, and this is its path. */
  staged: StagedCommit | { conflict: string };
  /** The guard's findings for the change from HEAD to `files`, or to an overlay of them. */
  guard(tree: FileTree, byAgent: boolean): Promise<Pending>;
}

/** Takes two git calls, side by side. `status` and agents' hooks spend most of their time on such calls. */
export async function readWorkInProgress({ repository, cache }: GuardedRepository): Promise<WorkInProgress> {
  const where = { repository, cache, root: repository.root };
  const [status, index] = await Promise.all([readStatus(repository), listIndex(repository)]);
  const {
    uncommitted,
    untracked,
    conflicts: [conflict],
  } = status;
  // The names that `listWorkingTree` gives, without a third call that would walk the tree again.
  const files = await workingTree(where, listingOf(index.paths.concat(untracked), new Set(index.sparse())));
  const staged =
    conflict === undefined
      ? await stagedCommitOf(where, transitionOf(repository, index, status))
      : { conflict };
  const guard = (tree: FileTree, byAgent: boolean): Promise<Pending> => {
    if ('conflict' in staged) return pendingGuard(where, tree, { byAgent, uncommitted });
    const head = headOf(staged.before, staged.head, staged.config);
    return judgePending(where, proposalFrom(repository, head, staged.operation.incoming, tree, uncommitted), {
      byAgent,
    });
  };
  return { files, uncommitted, staged, guard };
}
