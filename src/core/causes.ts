import { groupBy } from './collections.ts';
import type { Finding } from './finding.ts';
import { plural, someOf } from './words.ts';

/** Two findings are as quick to read as one that points to the other. */
const FEWEST_FOLDED = 3;

/** One finding for each cause, at its first place. Fold last: the baseline and a commit judge single faults. */
export function foldCauses(findings: readonly Finding[]): Finding[] {
  // `fix` looks for edits on the finding itself.
  const groups = groupBy(findings, (finding) =>
    finding.cause === undefined || finding.edits
      ? finding
      : JSON.stringify([
          finding.file,
          finding.rule,
          finding.cause,
          finding.severity,
          finding.excused,
          finding.old,
        ]),
  );
  const groupOf = new Map([...groups.values()].flatMap((group) => group.map((each) => [each, group])));
  return findings.flatMap((finding) => {
    const covers = groupOf.get(finding) ?? [];
    if (covers.length < FEWEST_FOLDED) return [finding];
    if (finding !== covers[0]) return [];
    const lines = [...new Set(covers.slice(1).map(({ line }) => String(line)))];
    const rest = `${plural(covers.length - 1, 'more place')}, on ${lines.length > 1 ? 'lines' : 'line'} ${someOf(lines)}`;
    return [{ ...finding, message: `${finding.message} The same goes for ${rest}.`, covers }];
  });
}

/** Each fault as a finding of its own. */
export function singleFaults(findings: readonly Finding[]): Finding[] {
  return findings.flatMap((finding) => finding.covers ?? [finding]);
}
