import { requireRepository, type Workspace } from '../../engine/workspace.ts';
import { stagedTransition } from '../../snapshot/git-tree.ts';
import { workingTree } from '../../snapshot/working-tree.ts';
import { judgePending, type PendingChange, proposalOf } from './pending.ts';
import type { Proposal } from './proposal.ts';

export interface Uncommitted {
  area: 'index' | 'working tree';
  proposal: Proposal;
  changes: PendingChange[];
}

/** The guarded changes in the index and in the working tree, since either may be what is committed next. */
export async function uncommittedChanges(
  workspace: Workspace,
  job: string,
  { withApproved = false } = {},
): Promise<Uncommitted[]> {
  const repository = requireRepository(workspace, job);
  const [{ after }, onDisk] = await Promise.all([stagedTransition(repository), workingTree(workspace)]);
  const trees = [
    ['index', after],
    ['working tree', onDisk],
  ] as const;
  const areas = await Promise.all(
    trees.map(async ([area, files]) => {
      const proposal = await proposalOf({ repository, cache: workspace.cache }, files);
      const { changes } = await judgePending({ repository, cache: workspace.cache }, proposal, {
        byAgent: true,
      });
      return {
        area,
        proposal,
        changes: changes.filter((change) => withApproved || change.standing !== 'approved'),
      };
    }),
  );
  return areas.filter(({ changes }) => changes.length > 0);
}
