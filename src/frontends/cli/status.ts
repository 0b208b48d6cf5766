import type { Config } from '../../core/config.ts';
import { CannotCheck, messageOf, UnreadableFile } from '../../core/errors.ts';
import { faultKey, isError, isGoalWarning, toReport } from '../../core/finding.ts';
import type { StagedState, Status } from '../../core/status.ts';
import { Checker, verdictsOf } from '../../engine/checker.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { conflictAt } from '../../git/trees.ts';
import { agentSignal } from '../../guard/approval/signals.ts';
import { stagedReport } from '../../guard/judge/staged.ts';
import type { WorkInProgress } from '../../guard/judge/work-in-progress.ts';
import { readWorkInProgress } from '../../guard/judge/work-in-progress.ts';
import { hookHealth } from '../../install/health.ts';
import { claimsIn } from '../../proof/claims-in.ts';
import { workingTree } from '../../snapshot/working-tree.ts';
import { daemonState } from '../../state/daemon-record.ts';
import { lastResults } from '../../state/verified.ts';
import { showProgress } from '../../terminal/progress.ts';

/** Asks the daemon nothing: every verdict comes from the cache, validated, or is made afresh. */
export async function gatherStatus(workspace: Workspace, showsProgress: boolean): Promise<Status> {
  const { repository, cache } = workspace;
  const work = repository && readWorkInProgress({ repository, cache });
  const [tree, staged, hooks] = await Promise.all([
    workingTreeState(workspace, work, showsProgress),
    work && stagedState(work),
    repository ? hookHealth(repository) : { active: false, problems: [], warnings: [] },
  ]);
  return { ...tree, staged, hooks, daemon: daemonState(repository) };
}

async function workingTreeState(
  workspace: Workspace,
  reading: Promise<WorkInProgress> | undefined,
  showsProgress: boolean,
): Promise<Omit<Status, 'staged' | 'hooks' | 'daemon'>> {
  const work = await reading;
  const files = work?.files ?? (await workingTree(workspace));
  const checker = await Checker.open(files, workspace.cache);
  const [guard, outcomes, verified] = await Promise.all([
    work?.guard(files, agentSignal() !== undefined),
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
    guard: guard?.findings.filter(isError) ?? [],
    goals: guard?.findings.filter(isGoalWarning) ?? [],
    baseline: { left, mended },
  };
}

async function verifiedIn({ repository }: Workspace, config: Config): Promise<Status['verified']> {
  if (!repository) return [];
  return lastResults(repository, async () =>
    (await import('../../proof/disk-stamp.ts')).contentStamp(repository, config),
  );
}

async function stagedState(work: Promise<WorkInProgress>): Promise<StagedState> {
  try {
    const { staged } = await work;
    if ('conflict' in staged) throw conflictAt(staged.conflict);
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
