import type { Finding } from '../../core/finding.ts';
import { requireRepository, type Workspace } from '../../engine/workspace.ts';
import type { Repository } from '../../git/repository.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import { commitTree } from '../../snapshot/git-tree.ts';
import { overlayTree } from '../../snapshot/overlay.ts';
import { listWorkingTree, workingTree } from '../../snapshot/working-tree.ts';
import { isApproved, recordApproval } from '../approval/approvals.ts';
import type { GuardedChange } from '../compare/change.ts';
import { type GuardConfig, guardedKind, SETTINGS_FILES } from '../compare/guarded-files.ts';
import { type GuardedRepository, guardConfig } from '../compare/history.ts';
import { type Side, treeSide } from '../compare/side.ts';
import { type Standing, standingFindings } from './findings.ts';
import type { Incoming } from './judge.ts';
import { type Judgement, judgeFromEachSide, type Proposal, startsOf } from './judge.ts';
import { currentOperation } from './operation.ts';

export type PendingChange = GuardedChange & { standing: Standing };

/** The guard's view of what is not committed yet. */
export interface Pending extends Omit<Judgement, 'changes'> {
  changes: PendingChange[];
  /** All of it, ready for a report. An unapproved change is an error, and an approved one is info. */
  findings: Finding[];
}

export interface PendingOptions {
  /** Whether an agent is known to be at work, so that `guard.unknownAuthor: "allow"` does not apply. */
  byAgent?: boolean;
}

interface Head {
  side: Side;
  config: GuardConfig;
  paths: string[];
}

/** A watcher asks on every save, and HEAD seldom moves. */
const lastHeads = new WeakMap<Repository, Head>();

/**
 * The guard's findings for the change from HEAD to a tree: the working tree, the index, or an overlay.
 * While HEAD stays and no guarded file differs, it costs one git call and no parsing. Outside git it finds nothing.
 */
export async function pendingGuard(
  { repository, cache }: Workspace,
  files: FileTree,
  options: PendingOptions = {},
): Promise<Pending> {
  if (!repository) return { changes: [], flips: [], flipped: [], findings: [], isGuarded: false };
  return judgePending({ repository, cache }, await proposalOf({ repository, cache }, files), options);
}

export async function proposalOf(where: GuardedRepository, files: FileTree): Promise<Proposal> {
  const [head, { incoming }] = await Promise.all([readHead(where), currentOperation(where.repository)]);
  return proposalFrom(head, incoming, files);
}

/** For a caller that has HEAD's tree already. */
export function headOf(tree: FileTree, commit: string | undefined, config: GuardConfig): Head {
  const guarded = tree.pathsBelow('').filter((path) => guardedKind(path, config));
  const paths = [...new Set([...SETTINGS_FILES, ...guarded])];
  return { side: treeSide(tree, commit), config, paths };
}

export function proposalFrom(
  { side, config, paths }: Head,
  incoming: Proposal['incoming'],
  files: FileTree,
): Proposal {
  return {
    parent: side,
    result: treeSide(files),
    incoming,
    config,
    paths,
  };
}

export async function judgePending(
  where: GuardedRepository,
  proposal: Proposal,
  { byAgent = false }: PendingOptions,
): Promise<Pending> {
  const { repository } = where;
  const judgement = await judgeFromEachSide(repository, [proposal, ...(await otherSides(where, proposal))]);
  const otherwise = !byAgent && proposal.config.guard.unknownAuthor === 'allow' ? 'allowed' : 'unapproved';
  const changes = await Promise.all(
    judgement.changes.map(
      async (change): Promise<PendingChange> => ({
        ...change,
        standing: (await isApproved(repository, change)) ? 'approved' : otherwise,
      }),
    ),
  );
  const findings = [
    ...changes.flatMap((change) => standingFindings(change, change.standing)),
    ...judgement.flips,
  ];
  return { ...judgement, changes, findings };
}

/** The same result beside each incoming commit, to which HEAD is then what comes in. */
async function otherSides(
  where: GuardedRepository,
  { parent, result, incoming }: Proposal,
): Promise<Proposal[]> {
  const sides = incoming
    .filter(({ isAbsorbed }) => isAbsorbed)
    .map(async (own): Promise<Proposal[]> => {
      const [start] = own.how === 'replay' ? await startsOf(where.repository, own, parent) : [];
      if (parent.commit === undefined || (own.how === 'replay' && start === undefined)) return [];
      const tree = await commitTree(where.repository, own.commit);
      const { side, config, paths } = headOf(tree, own.commit, await guardConfig(where, tree, own.commit));
      const head: Incoming = { how: 'merge', commit: parent.commit, isAbsorbed: true, start };
      return [
        { parent: side, result, incoming: [head, ...incoming.filter((each) => each !== own)], config, paths },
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

async function readHead(where: GuardedRepository): Promise<Head> {
  const { repository } = where;
  const commit = await repository.commitId('HEAD');
  const last = lastHeads.get(repository);
  if (last && last.side.commit === commit) return last;
  const tree = commit ? await commitTree(repository, commit) : overlayTree(new Map());
  const head = headOf(tree, commit, await guardConfig(where, tree, commit));
  lastHeads.set(repository, head);
  return head;
}
