import { compareText, groupBy } from '../../core/collections.ts';
import type { Config } from '../../core/config.ts';
import { type Finding, type Severity, type Verdict, withFindings } from '../../core/finding.ts';
import type { Problem } from '../../core/rule.ts';
import { shortSubject, toFinding } from '../../engine/findings.ts';
import type { GuardedChange, GuardedEdit } from '../compare/change.ts';
import { isGoalChange } from '../compare/change.ts';
import type { GuardRuleId } from './rules.ts';

/** `allowed` needs no approval, as long as no agent is known to commit it. */
export type Standing = 'approved' | 'allowed' | 'unapproved';

export const CHANGE_RULES = {
  list: 'guard/list-changed',
  settings: 'guard/settings-changed',
  hook: 'guard/hook-removed',
  test: 'guard/weakened-test',
  spec: 'guard/narrowed-goal',
} as const satisfies Record<GuardedChange['kind'], GuardRuleId>;

// An agent may read any of these, so none names a way round.
const STANDINGS: Record<Standing, { level: Severity; note: string; fix?: string }> = {
  approved: { level: 'info', note: 'A person has approved this.' },
  allowed: { level: 'info', note: "An agent's commit of this needs a person's approval." },
  unapproved: {
    level: 'error',
    note: "This needs a person's approval.",
    fix: 'If you made this change, run "specgate restore". If not, leave it out of your commit. Or ask a person.',
  },
};

/** Whether a finding tells of a guarded change, approved or not. */
export function isAboutChange({ rule, notChecked }: Finding): boolean {
  return !notChecked && Object.values<string>(CHANGE_RULES).includes(rule);
}

/** How a change stands that nobody has approved. */
export function standingOf(change: GuardedChange, { guard }: Config, byAgent: boolean): Standing {
  const isForAgentsOnly =
    guard.unknownAuthor === 'allow' || (isGoalChange(change) && guard.goals !== 'always');
  return isForAgentsOnly && !byAgent ? 'allowed' : 'unapproved';
}

export const guardFinding: (rule: GuardRuleId, level: Severity, problem: Problem) => Finding = toFinding;

/** One sentence for each thing that happened, or one for all where they are too many to read. */
export function sentencesOf({
  path,
  edits,
  summary,
}: GuardedChange): Pick<GuardedEdit, 'message' | 'place' | 'details'>[] {
  const place = { file: path, line: 1, column: 1, endLine: 1, endColumn: 1 };
  return summary ? [{ message: summary, place }] : edits;
}

export function changeFindings(
  change: GuardedChange,
  { level, note, fix }: (typeof STANDINGS)[Standing],
): Finding[] {
  return sentencesOf(change).map(({ message, place }) => ({
    rule: CHANGE_RULES[change.kind],
    severity: level,
    ...place,
    message: `${message}. ${note}`,
    ...(fix !== undefined && { fix }),
    subject: shortSubject(message),
  }));
}

export function standingFindings(change: GuardedChange, standing: Standing): Finding[] {
  const isWarning = standing === 'allowed' && isGoalChange(change);
  return changeFindings(change, { ...STANDINGS[standing], ...(isWarning && { level: 'warning' }) });
}

/** The guard's error on a flip that came too early says all that the list's own warning would. */
function withoutEchoes(findings: readonly Finding[], guards: readonly Finding[]): Finding[] {
  const early = new Set(
    guards.filter(({ rule }) => rule === 'guard/unmet-dependency').map(({ subject }) => subject),
  );
  return findings.filter(
    ({ rule, subject }) => rule !== 'features/failing-dependency' || !early.has(subject),
  );
}

/** Adds each finding to the verdict on its file. A file that is no spec gets a verdict of the format `guard`. */
export function withGuardFindings(verdicts: readonly Verdict[], findings: readonly Finding[]): Verdict[] {
  const byFile = groupBy(findings, (finding) => finding.file);
  const joined = verdicts.map((verdict) => {
    const own = byFile.get(verdict.path);
    byFile.delete(verdict.path);
    return own ? withFindings(verdict, [...own, ...withoutEchoes(verdict.findings, own)]) : verdict;
  });
  const others = [...byFile].map(([path, own]) =>
    withFindings({ format: 'guard', path, ok: true, cached: false, findings: [] }, own),
  );
  return [...joined, ...others].sort((left, right) => compareText(left.path, right.path));
}
