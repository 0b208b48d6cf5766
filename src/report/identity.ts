import { type Finding, faultKey } from '../core/finding.ts';

/** What a report says of a rule. The guard's rules have this much too. */
export interface RuleNote {
  id: string;
  summary: string;
  reason: string;
}

/** Counts from 1 through the findings of one fault, so that two equal lines in a file stay apart. */
export function occurrenceCounter(): (finding: Finding) => number {
  const counts = new Map<string, number>();
  return (finding) => {
    const key = faultKey(finding);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count;
  };
}
