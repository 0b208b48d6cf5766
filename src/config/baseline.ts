import { type Finding, faultKey, isError, type Verdict, withFindings } from '../core/finding.ts';

export type BaselineEntry = Pick<Finding, 'file' | 'rule' | 'subject'>;

/** Errors that were there before specgate was, and so do not block. */
export class Baseline {
  readonly entries: readonly BaselineEntry[];
  readonly #keys: ReadonlySet<string>;

  constructor(entries: readonly BaselineEntry[]) {
    this.entries = entries;
    this.#keys = new Set(entries.map(faultKey));
  }

  excuse(verdict: Verdict): Verdict {
    if (verdict.ok || this.#keys.size === 0) return verdict;
    const findings = verdict.findings.map(
      (finding): Finding =>
        isError(finding) && this.#keys.has(faultKey(finding))
          ? { ...finding, severity: 'info', excused: 'baseline' }
          : finding,
    );
    return withFindings(verdict, findings);
  }
}
