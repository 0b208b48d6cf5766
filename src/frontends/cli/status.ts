import type { Config } from '../../core/config.ts';
import { CannotCheck, messageOf, UnreadableFile } from '../../core/errors.ts';
import { faultKey, isError, isGoalWarning, toReport } from '../../core/finding.ts';
import type { StagedState, Status } from '../../core/status.ts';
import { Checker, verdictsOf } from '../../engine/checker.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { uncommittedPaths } from '../../git/trees.ts';
import { agentSignal } from '../../guard/approval/signals.ts';
import { pendingGuard } from '../../guard/judge/pending.ts';
import { guardTree, readStaged, type StagedCommit, stagedReport } from '../../guard/judge/staged.ts';
import { hookHealth } from '../../install/health.ts';
import { claimsIn } from '../../proof/claims-in.ts';
import { workingTree } from '../../snapshot/working-tree.ts';
import { daemonState } from '../../state/daemon-record.ts';
import { lastResults } from '../../state/verified.ts';
import { showProgress } from '../../terminal/progress.ts';

/** Asks the daemon nothing: every verdict comes from the cache, validated, or is made afresh. */
export async function gatherStatus(workspace: Workspace, showsProgress: boolean): Promise<Status> {
  const { repository } = workspace;
  const commit = repository && readStaged(workspace, 'status');
  const [tree, staged, hooks] = await Promise.all([
    workingTreeState(workspace, commit, showsProgress),
    commit && stagedState(commit),
    repository ? hookHealth(repository) : { active: false, problems: [], warnings: [] },
  ]);
  return { ...tree, staged, hooks, daemon: daemonState(repository) };
}

async function workingTreeState(
  workspace: Workspace,
  commit: Promise<StagedCommit> | undefined,
  showsProgress: boolean,
): Promise<Omit<Status, 'staged' | 'hooks' | 'daemon'>> {
  // Asked beside the other git calls, and not after the specs are checked.
  const uncommitted = workspace.repository && uncommittedPaths(workspace.repository);
  const [files] = await Promise.all([workingTree(workspace), uncommitted]);
  const checker = await Checker.open(files, workspace.cache);
  // While a conflict is open, there is no staged commit to take HEAD from.
  const staged = await commit?.catch(() => undefined);
  const options = { byAgent: agentSignal() !== undefined, uncommitted };
  const [guard, outcomes, verified] = await Promise.all([
    staged ? guardTree(staged, files, options) : pendingGuard(workspace, files, options),
    checker.checkAll(checker.discover(), showsProgress ? showProgress() : undefined),
    verifiedIn(workspace, checker.config),
  ]);
  const verdicts = verdictsOf(outcomes);
  const excused = verdicts
    .flatMap(({ findings }) => findings)
    .filter(({ excused }) => excused === 'baseline');
  const left = new Set(excused.map(faultKey)).size;
  const mended = new Set(checker.baseline.entries.map(faultKey)).size - left;
  const proof = await claimsIn(workspace.repository, checker, verdicts);
  const shown =
    proof.length > 0 ? (await import('../../report/claims.ts')).withFalseClaims(verdicts, proof) : verdicts;
  return {
    ...toReport(shown),
    proof,
    verified,
    guard: guard.findings.filter(isError),
    goals: guard.findings.filter(isGoalWarning),
    baseline: { left, mended },
  };
}

async function verifiedIn({ repository }: Workspace, config: Config): Promise<Status['verified']> {
  if (!repository) return [];
  return lastResults(repository, async () =>
    (await import('../../proof/disk-stamp.ts')).contentStamp(repository, config),
  );
}

async function stagedState(commit: Promise<StagedCommit>): Promise<StagedState> {
  try {
    const staged = await commit;
    const { report, flipped } = await stagedReport(staged);
    const { repository, after: files, config } = staged;
    const needsProof = flipped.length > 0 && config.verify.onFlip !== 'off';
    const plan = needsProof
      ? await (await import('../../proof/flips.ts')).planFlips({ repository, files, config, flipped })
      : undefined;
    const findings = [
      ...report.specs.flatMap((verdict) => verdict.findings).filter(isError),
      ...(plan?.obstacle ? [plan.obstacle] : []),
    ];
    const flipsToProve = plan?.left.length ? flipped.length : undefined;
    return { files: staged.changes.length, ok: findings.length === 0, findings, flipsToProve };
  } catch (error) {
    if (!(error instanceof CannotCheck || error instanceof UnreadableFile)) throw error;
    return { files: 0, ok: false, findings: [], error: messageOf(error) };
  }
}
