import { type Report, toReport, type Verdict } from '../core/finding.ts';
import { Checker } from '../engine/checker.ts';
import { checkCommit } from '../engine/commit.ts';
import { requireRepository, type Workspace } from '../engine/workspace.ts';
import { commitTree, stagedTransition, type Transition } from '../snapshot/git-tree.ts';
import { withGuardFindings } from './findings.ts';
import { type GuardedRepository, guardConfig } from './history.ts';
import { currentOperation, type Operation } from './operation.ts';
import { judgePending, type Pending, type PendingOptions } from './pending.ts';
import { treeSide } from './side.ts';
import { agentSignal } from './signals.ts';

/** The commit that git would make now. */
export interface StagedCommit extends GuardedRepository, Transition {
  operation: Operation;
}

export async function readStaged(workspace: Workspace, job: string): Promise<StagedCommit> {
  const repository = requireRepository(workspace, job);
  const [transition, operation] = await Promise.all([
    stagedTransition(repository),
    currentOperation(repository),
  ]);
  return { repository, cache: workspace.cache, ...transition, operation };
}

export async function guardStaged(staged: StagedCommit, options: PendingOptions): Promise<Pending> {
  const parent = treeSide(staged.before, 'HEAD');
  const proposal = {
    parent,
    result: treeSide(staged.after),
    incoming: staged.operation.incoming,
    paths: staged.changes.map((change) => change.path),
    config: await guardConfig(staged, parent),
  };
  return judgePending(staged.repository, proposal, options);
}

export async function checkStagedSpecs(
  staged: StagedCommit,
): Promise<{ checker: Checker; verdicts: Verdict[] }> {
  const { repository, cache, before, after, changes, operation } = staged;
  const [checker, ...others] = await Promise.all([
    Checker.open(after, cache),
    ...operation.incoming.map(({ commit }) => commitTree(repository, commit)),
  ]);
  return { checker, verdicts: await checkCommit(checker, { parents: [before, ...others], changes }) };
}

/** What the hooks would find in the staged commit, specs and guard together, short of asking anyone. */
export async function stagedReport(
  workspace: Workspace,
): Promise<{ checker: Checker; report: Report } & Pick<Transition, 'changes'>> {
  const staged = await readStaged(workspace, '--staged');
  const [{ checker, verdicts }, { findings }] = await Promise.all([
    checkStagedSpecs(staged),
    guardStaged(staged, { byAgent: agentSignal() !== undefined }),
  ]);
  return {
    checker,
    changes: staged.changes,
    report: toReport(
      withGuardFindings(
        verdicts,
        findings.filter(({ severity }) => severity !== 'info'),
      ),
    ),
  };
}
