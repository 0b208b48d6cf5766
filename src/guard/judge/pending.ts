import type { Finding } from '../../core/finding.ts';
import { requireRepository, type Workspace } from '../../engine/workspace.ts';
import type { Repository } from '../../git/repository.ts';
import { readStatus } from '../../git/status.ts';
import { listTree, TreeListing } from '../../git/tree-listing.ts';
import { changesBetween } from '../../git/trees.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import { commitTree, treeOf } from '../../snapshot/git-tree.ts';
import { listWorkingTree, workingTree } from '../../snapshot/working-tree.ts';
import { isApproved, recordApproval } from '../approval/approvals.ts';
import type { GuardedChange } from '../compare/change.ts';
import { type GuardConfig, guardedKind, SETTINGS_FILES } from '../compare/guarded-files.ts';
import { type GuardedRepository, guardConfig } from '../compare/history.ts';
import { type Side, treeSide } from '../compare/side.ts';
import { type Standing, standingFindings, standingOf } from './findings.ts';
import { NO_GOAL_EDITS } from './goals.ts';
import { type Judgement, judgeFromEachSide } from './judge.ts';
import { currentOperation } from './operation.ts';
import type { Incoming } from './proposal.ts';
import { type Proposal, startsOf } from './proposal.ts';

export type PendingChange = GuardedChange & { standing: Standing };

/** The guard's view of what is not committed yet. */
export interface Pending extends Omit<Judgement, 'changes'> {
  changes: PendingChange[];
  /** All of it, ready for a report. An unapproved change is an error, and an approved one is info. */
  findings: Finding[];
}

export interface PendingOptions {
  /** Whether an agent is known to be at work, which takes approval for more changes. */
  byAgent?: boolean;
  /** At least the paths that differ from HEAD, where the caller has asked git already. */
  uncommitted?: Iterable<string>;
  /** Where the caller has read it already. */
  head?: Head;
}

interface Head {
  side: Side;
  config: GuardConfig;
  paths: string[];
}

export type ListedHead = Head & { listing: TreeListing };

/** A watcher asks whenever the index changes, and HEAD seldom moves. */
const lastHeads = new WeakMap<Repository, ListedHead>();

/**
 * The guard's findings for the change from HEAD to a tree: the working tree, the index, or an overlay.
 * While HEAD stays and no guarded file differs, it costs two git calls and no parsing. Outside git it finds nothing.
 */
export async function pendingGuard(
  { repository, cache }: Workspace,
  files: FileTree,
  options: PendingOptions = {},
): Promise<Pending> {
  if (!repository)
    return {
      ...NO_GOAL_EDITS,
      changes: [],
      flips: [],
      flipped: [],
      reopened: [],
      findings: [],
      isGuarded: false,
    };
  return judgePending(
    { repository, cache },
    await proposalOf({ repository, cache }, files, options),
    options,
  );
}

export async function proposalOf(
  where: GuardedRepository,
  files: FileTree,
  options: PendingOptions = {},
): Promise<Proposal> {
  const [head, { incoming }] = await Promise.all([
    options.head ?? readHead(where),
    currentOperation(where.repository),
  ]);
  return proposalFrom(where.repository, head, incoming, files, options.uncommitted);
}

/** For a caller that has HEAD's tree already. */
export function headOf(tree: FileTree, commit: string | undefined, config: GuardConfig): Head {
  const guarded = tree.pathsBelow('').filter((path) => guardedKind(path, config));
  const paths = [...new Set([...SETTINGS_FILES, ...guarded])];
  return { side: treeSide(tree, commit), config, paths };
}

export function proposalFrom(
  repository: Repository,
  { side, config, paths }: Head,
  incoming: Proposal['incoming'],
  files: FileTree,
  uncommitted?: PendingOptions['uncommitted'],
): Proposal {
  const allPaths = async (): Promise<string[]> => [
    ...new Set([
      ...(uncommitted ?? (await readStatus(repository)).uncommitted),
      ...(files.source.overlaid ?? []),
    ]),
  ];
  return { parent: side, result: treeSide(files), incoming, config, paths, allPaths };
}

export async function judgePending(
  where: GuardedRepository,
  proposal: Proposal,
  { byAgent = false }: PendingOptions,
): Promise<Pending> {
  const { repository } = where;
  const judgement = await judgeFromEachSide(where, [proposal, ...(await otherSides(where, proposal))]);
  const changes = await Promise.all(
    judgement.changes.map(
      async (change): Promise<PendingChange> => ({
        ...change,
        standing: (await isApproved(repository, change))
          ? 'approved'
          : standingOf(change, proposal.config, byAgent),
      }),
    ),
  );
  const findings = [
    ...changes.flatMap((change) => standingFindings(change, change.standing)),
    ...judgement.flips,
    ...judgement.notes,
  ];
  return { ...judgement, changes, findings };
}

/** The same result beside each incoming commit, to which HEAD is then what comes in. */
async function otherSides(where: GuardedRepository, proposal: Proposal): Promise<Proposal[]> {
  const { parent, result, incoming } = proposal;
  const sides = incoming
    .filter(({ isAbsorbed }) => isAbsorbed)
    .map(async (own): Promise<Proposal[]> => {
      const [start] = own.how === 'replay' ? await startsOf(where.repository, own, parent) : [];
      if (parent.commit === undefined || (own.how === 'replay' && start === undefined)) return [];
      const tree = await commitTree(where.repository, own.commit);
      const { side, config, paths } = headOf(tree, own.commit, await guardConfig(where, tree, own.commit));
      const head: Incoming = { how: 'merge', commit: parent.commit, isAbsorbed: true, start };
      const allPaths = async (): Promise<string[]> => {
        const committed = await changesBetween(where.repository, own.commit, head.commit);
        return [
          ...new Set([
            ...committed.map(({ path }) => path),
            ...((await proposal.allPaths?.()) ?? proposal.paths),
          ]),
        ];
      };
      return [
        {
          parent: side,
          result,
          incoming: [head, ...incoming.filter((each) => each !== own)],
          config,
          paths,
          allPaths,
        },
      ];
    });
  return (await Promise.all(sides)).flat();
}

/** For a command that wrote these files after `askPerson` gave a yes: approves them as they now are on disk. */
export async function approveWritten(workspace: Workspace, paths: readonly string[]): Promise<void> {
  const repository = requireRepository(workspace, 'An approval');
  const files = await workingTree(workspace, await listWorkingTree(workspace, paths));
  const { changes } = await pendingGuard(workspace, files);
  await recordApproval(
    repository,
    changes.filter((change) => paths.includes(change.path)),
  );
}

export async function readHead(where: GuardedRepository): Promise<ListedHead> {
  const { repository } = where;
  const commit = await repository.commitId('HEAD');
  const last = lastHeads.get(repository);
  if (last && last.side.commit === commit) return last;
  const listing = commit ? await listTree(repository, commit) : new TreeListing('');
  const tree = treeOf(repository, listing);
  const head = { ...headOf(tree, commit, await guardConfig(where, tree, commit)), listing };
  lastHeads.set(repository, head);
  return head;
}
