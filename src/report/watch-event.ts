import type { Claim } from '../core/claim.ts';
import { isSpec, type Report, toReport, type Verdict } from '../core/finding.ts';

export interface Update {
  /** Every spec, with the guard's findings. Those that were not looked at again are marked as cached. */
  verdicts: Verdict[];
  /** The specs that were saved, or whose verdict changed. */
  rechecked: Verdict[];
  /** The paths of specs that are gone. */
  removed: string[];
  /** Each feature that is marked as done, and whether anything about them is new. */
  proof: Claim[];
  isProofNew: boolean;
}

export interface VerdictsEvent extends Update {
  kind: 'verdicts';
  milliseconds: number;
}

export interface VerifyResult {
  state: 'running' | 'passed' | 'failed' | 'not run';
  /** The last lines that it printed. */
  output: string[];
}

/** After a failure there are no verdicts until the next ones. */
export type CheckEvent = VerdictsEvent | { kind: 'failure'; message: string };

/** What the daemon has to say. */
export type WatchEvent = CheckEvent | ({ kind: 'verify' } & VerifyResult) | { kind: 'note'; message: string };

export function specsReport(verdicts: readonly Verdict[]): Report {
  return toReport(verdicts.filter(isSpec));
}

/** The local time of day. */
export function clock(time: Date): string {
  return time.toTimeString().slice(0, 8);
}
