import { type Finding, toReport, type Verdict } from '../../core/finding.ts';
import { recordApproval } from '../../guard/approval/approvals.ts';
import { agentSignal } from '../../guard/approval/signals.ts';
import { SETTINGS_FILES } from '../../guard/compare/guarded-files.ts';
import { withGuardFindings } from '../../guard/judge/findings.ts';
import type { Pending, PendingChange } from '../../guard/judge/pending.ts';
import { checkStagedSpecs, type StagedCommit } from '../../guard/judge/staged.ts';
import { changesInFull, changesText } from '../../terminal/changes.ts';
import { paintFor, tell } from '../../terminal/output.ts';
import {
  agentAdvice,
  bookkeepingAdvice,
  ERRORS_FIRST_ADVICE,
  UNATTENDED_ADVICE,
  waysOutOf,
} from './advice.ts';
import { noteLinks, notePlaces } from './shortcut.ts';

/** Checks the staged specs, or only that `passes` is earned, and leaves the shell its notes for later commits. */
export async function checkSpecsForHook(staged: StagedCommit, inFull: boolean): Promise<Verdict[]> {
  // HEAD's links too, since this commit may never be made.
  await noteLinks(staged.repository, [staged.before, staged.after], staged.config);
  if (!inFull)
    return withGuardFindings([], await (await import('../../guard/judge/earned.ts')).unearnedPasses(staged));
  const { checker, verdicts } = await checkStagedSpecs(staged);
  const key = process.env.SPECGATE_SETTINGS_KEY;
  const mayDifferFromKey = (path: string): boolean =>
    staged.after.entryKind(path) === 'symlink' || staged.changes.some((change) => change.path === path);
  if (key && !SETTINGS_FILES.some(mayDifferFromKey)) notePlaces(staged.repository, key, checker.config);
  // A merge brings in other people's specs, whose warnings would bury what matters.
  return staged.operation.incoming.length > 0 ? verdicts.filter((verdict) => !verdict.ok) : verdicts;
}

/** Prints the errors and warnings, if there are any. False if they block the commit. */
export async function showFindings(
  verdicts: readonly Verdict[],
  flips: readonly Finding[],
): Promise<boolean> {
  const report = toReport(withGuardFindings(verdicts, flips));
  const warnings = report.specs
    .flatMap((spec) => spec.findings)
    .filter(({ severity }) => severity === 'warning');
  if (report.ok && warnings.length === 0) return true;
  const { findingText, textReport } = await import('../../report/text.ts');
  const paint = paintFor(process.stderr);
  // No summary of a pass: the guard has yet to speak, and may block.
  tell(
    report.ok
      ? warnings.map((each) => `${findingText(each, paint)}\n`).join('\n')
      : textReport(report, paint),
  );
  return report.ok;
}

/** The guard's table: gives the approved changes, or undefined if the commit is blocked. */
export async function settleChanges(
  staged: StagedCommit,
  pending: Pending,
  mayAsk: boolean,
): Promise<PendingChange[] | undefined> {
  const unapproved = pending.changes.filter((change) => change.standing === 'unapproved');
  const approved = pending.changes.filter((change) => change.standing !== 'allowed');
  if (unapproved.length === 0) return approved;

  const { askPerson, canAskPerson } = await import('../../guard/approval/ask.ts');
  const show = mayAsk && canAskPerson() ? changesInFull : changesText;
  tell(
    `specgate: this commit has changes that need a person's approval:\n${show(unapproved, paintFor(process.stderr))}`,
  );
  const signal = agentSignal();
  const waysOut = waysOutOf(unapproved, staged.operation);
  if (signal?.strength === 'strong') {
    tell(`${agentAdvice(signal, unapproved)}\n${waysOut}`);
    return undefined;
  }
  const setting = bookkeepingAdvice(unapproved);
  if (setting) tell(setting);
  if (!mayAsk) {
    tell(`${ERRORS_FIRST_ADVICE}\n${waysOut}`);
    return undefined;
  }
  const answer = await askPerson('Approve these changes?');
  if (answer !== 'yes') {
    tell(`${answer === 'no' ? 'Not approved.' : UNATTENDED_ADVICE}\n${waysOut}`);
    return undefined;
  }
  await recordApproval(staged.repository, unapproved);
  return approved;
}
