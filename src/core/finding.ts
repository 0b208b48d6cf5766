export type Severity = 'error' | 'warning' | 'info';

/** Lines and columns start at 1. Columns count UTF-16 units, as LSP and SARIF do. The end is exclusive. */
export interface Range {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Edit extends Range {
  text: string;
  /** A safe edit changes no meaning beyond what its rule demands. `fix` applies only those. */
  safe: boolean;
}

export interface Finding extends Range {
  rule: string;
  severity: Severity;
  file: string;
  message: string;
  /** Lines that stand under the message, such as a failed assertion. */
  details?: string[];
  /** The line to write instead, or the step to take. */
  fix?: string;
  /** Names the fault without its position, so that it is still recognised after lines move. */
  subject: string;
  /** The finding's line, or the part of a long line that starts at `column`. */
  excerpt?: { text: string; column: number };
  edits?: Edit[];
  /** Marks something that could not be judged. It never counts as passed. */
  notChecked?: true;
  /** Marks a note that `--strict` makes a warning. */
  warnsIfStrict?: true;
  /** Marks a note that is a warning at the commit that brings it. */
  warnsIfNew?: true;
  /** Why an error does not block: the baseline lists it, or the commit did not cause it. */
  excused?: 'baseline' | 'inherited';
  /** At a commit, marks a warning or note that its parent had too. */
  old?: true;
  /** Shared by the faults of one rule and file that have one cause. */
  cause?: string;
  /** The faults that this finding stands for, where one cause has several. */
  covers?: Finding[];
}

/** Where a finding is. Unlike a Place, it does not keep its file's text in memory. */
export type Located = Pick<Finding, 'file' | 'excerpt' | keyof Range>;

export interface Tally {
  done: number;
  total: number;
}

export interface Progress {
  features?: Tally;
  tasks?: Tally;
  /** The first features that do not pass yet and wait for no other. */
  ready?: string[];
}

export interface Verdict {
  format: string;
  path: string;
  profile?: string;
  ok: boolean;
  cached: boolean;
  findings: Finding[];
  progress?: Progress;
}

export interface Report {
  version: 1;
  ok: boolean;
  specs: Verdict[];
}

export function isError(finding: Finding): boolean {
  return finding.severity === 'error';
}

export function countSeverity(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/** Equal for two findings exactly when they are the same fault, wherever its lines have moved. */
export function faultKey(fault: Pick<Finding, 'file' | 'rule' | 'subject'>): string {
  return JSON.stringify([fault.file, fault.rule, fault.subject]);
}

export function withFindings(verdict: Verdict, findings: Finding[]): Verdict {
  return { ...verdict, ok: !findings.some(isError), findings };
}

function judgedStrictly(verdict: Verdict): Verdict {
  const findings = verdict.findings.map(
    (finding): Finding => (finding.warnsIfStrict ? { ...finding, severity: 'warning' } : finding),
  );
  return { ...verdict, findings, ok: verdict.ok && countSeverity(findings, 'warning') === 0 };
}

/** With `strict`, a warning fails its spec as an error does. */
export function toReport(verdicts: readonly Verdict[], strict = false): Report {
  const specs = verdicts.map((verdict) => (strict ? judgedStrictly(verdict) : verdict));
  return { version: 1, ok: specs.every((spec) => spec.ok), specs };
}

/** How the Markdown reports mark a finding. */
export function resultLabel(finding: Finding): 'FAIL' | 'WARN' | 'INFO' | 'KNOWN' | 'NOT CHECKED' {
  if (finding.notChecked) return 'NOT CHECKED';
  if (finding.excused === 'baseline') return 'KNOWN';
  return ({ error: 'FAIL', warning: 'WARN', info: 'INFO' } as const)[finding.severity];
}

/** A test or a Markdown spec that changed, in a way that does not block. */
export function isGoalWarning({ rule, severity }: Finding): boolean {
  return severity === 'warning' && /^guard\/\w+-(?:test|goal)$/.test(rule);
}

/** An edit of the settings, a hook or a test has a verdict of its own, but is no spec. A deleted list still is one. */
export function isSpec({ format, findings }: Verdict): boolean {
  return format !== 'guard' || findings.some(({ rule }) => rule === 'guard/list-changed');
}
