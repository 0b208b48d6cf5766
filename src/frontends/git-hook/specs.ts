import { countSeverity, type Finding, toReport, type Verdict } from '../../core/finding.ts';
import { SETTINGS_FILES } from '../../guard/compare/guarded-files.ts';
import { withGuardFindings } from '../../guard/judge/findings.ts';
import { checkStagedSpecs, type StagedCommit } from '../../guard/judge/staged.ts';
import { paintFor, tell } from '../../terminal/output.ts';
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

/** Prints the errors, and the warnings that the commit brings. False if they block the commit. */
export async function showFindings(
  verdicts: readonly Verdict[],
  flips: readonly Finding[],
): Promise<boolean> {
  const report = toReport(withGuardFindings(verdicts, flips));
  if (report.ok && report.specs.every(({ findings }) => countSeverity(findings, 'warning') === 0))
    return true;
  const { textReport, warningsText } = await import('../../report/text.ts');
  const paint = paintFor(process.stderr);
  const text = report.ok ? warningsText(report.specs, paint) : textReport(report, paint);
  if (text) tell(text);
  return report.ok;
}
