import { type Report, toReport, type Verdict } from '../../core/finding.ts';
import { Checker } from '../../engine/checker.ts';
import { checkCommit } from '../../engine/commit.ts';
import { requireRepository, type Workspace } from '../../engine/workspace.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import { commitTree, stagedTransition, type Transition } from '../../snapshot/git-tree.ts';
import { agentSignal } from '../approval/signals.ts';
import type { GuardConfig } from '../compare/guarded-files.ts';
import { type GuardedRepository, guardConfig } from '../compare/history.ts';
import { treeSide } from '../compare/side.ts';
import { withGuardFindings } from './findings.ts';
import { currentOperation, type Operation } from './operation.ts';
import { judgePending, type Pending, type PendingOptions } from './pending.ts';

/** The commit that git would make now. */
export interface StagedCommit extends GuardedRepository, Transition {
  /** The parent's name. */
  head: string;
  operation: Operation;
  config: GuardConfig;
}

export async function readStaged(workspace: Workspace, job: string): Promise<StagedCommit> {
  const repository = requireRepository(workspace, job);
  return stagedCommitOf({ repository, cache: workspace.cache }, stagedTransition(repository));
}

export async function stagedCommitOf(
  where: GuardedRepository,
  reading: Transition | Promise<Transition>,
): Promise<StagedCommit> {
  const [transition, operation] = await Promise.all([reading, currentOperation(where.repository)]);
  const head = 'HEAD';
  return {
    ...where,
    ...transition,
    head,
    operation,
    config: await guardConfig(where, transition.before, head),
  };
}

export function guardStaged(staged: StagedCommit, options: PendingOptions): Promise<Pending> {
  const proposal = {
    parent: treeSide(staged.before, staged.head),
    result: treeSide(staged.after),
    incoming: staged.operation.incoming,
    paths: staged.changes.map((change) => change.path),
    config: staged.config,
  };
  return judgePending(staged, proposal, options);
}

export async function checkStagedSpecs(
  staged: StagedCommit,
): Promise<{ checker: Checker; verdicts: Verdict[] }> {
  const [checker, parents] = await Promise.all([Checker.open(staged.after, staged.cache), parentsOf(staged)]);
  return { checker, verdicts: await checkCommit(checker, { parents, changes: staged.changes }) };
}

/** HEAD, then whatever is being merged or replayed. */
export function parentsOf({ repository, before, operation }: StagedCommit): Promise<FileTree[]> {
  return Promise.all([before, ...operation.incoming.map(({ commit }) => commitTree(repository, commit))]);
}

/** What the hooks would find in the staged commit, specs and guard together, short of asking anyone or running a test. */
export async function stagedReport(
  staged: StagedCommit,
): Promise<{ checker: Checker; report: Report; flipped: Pending['flipped'] }> {
  const [{ checker, verdicts }, { findings, flipped }] = await Promise.all([
    checkStagedSpecs(staged),
    guardStaged(staged, { byAgent: agentSignal() !== undefined }),
  ]);
  const shown = findings.filter(({ severity, notChecked }) => severity !== 'info' || notChecked);
  return { checker, report: toReport(withGuardFindings(verdicts, shown)), flipped };
}
