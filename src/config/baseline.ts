import { singleFaults } from '../core/causes.ts';
import { compareText } from '../core/collections.ts';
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
        isError(finding) && !leavesUnjudged(finding) && this.#keys.has(faultKey(finding))
          ? { ...finding, severity: 'info', excused: 'baseline' }
          : finding,
    );
    return withFindings(verdict, findings);
  }
}

/** Excusing such an error would pass the spec, whatever is written into it later. */
export function leavesUnjudged({ rule }: BaselineEntry): boolean {
  return rule.endsWith('/unreadable') || rule === 'features/json' || rule === 'features/not-a-list';
}

/** Today's errors, those already in the baseline included. The guard's are never among them. */
export function baselineEntries(verdicts: readonly Verdict[]): BaselineEntry[] {
  const errors = verdicts
    .flatMap((verdict) => singleFaults(verdict.findings))
    .filter((finding) => (isError(finding) || finding.excused) && !finding.rule.startsWith('guard/'))
    .filter((finding) => !leavesUnjudged(finding));
  const byKey = new Map(
    errors.map(({ file, rule, subject }) => [faultKey({ file, rule, subject }), { file, rule, subject }]),
  );
  return [...byKey].sort(([left], [right]) => compareText(left, right)).map(([, entry]) => entry);
}

/** Sorted, and an entry to a line, so that two branches' changes merge. */
export function baselineText(entries: readonly BaselineEntry[]): string {
  const lines = entries.map((entry) => `    ${JSON.stringify(entry)}`);
  return `{\n  "version": 1,\n  "entries": [\n${lines.join(',\n')}\n  ]\n}\n`;
}
