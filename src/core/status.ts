import type { Claim } from './claim.ts';
import type { Finding, Report } from './finding.ts';

export type DaemonState = { running: true; pid: number; note?: string } | { running: false; reason?: string };

export interface StagedState {
  /** How many paths are staged. */
  files: number;
  /** Whether the commit would go through without a question. */
  ok: boolean;
  /** What would block it. */
  findings: Finding[];
  /** How many flips still have to be proven, which the commit will do. */
  flipsToProve?: number;
  /** Why it could not be judged, which blocks it too. */
  error?: string;
}

/** The last run of `verify`, for one feature or for the generated tests. */
export interface VerifyResult {
  name: string;
  /** The feature's list. */
  list?: string;
  passed: boolean;
  at: string;
  /** Whether a file has changed since. */
  outdated: boolean;
}

interface Remedy {
  message: string;
  fix: string;
}

/** The working tree's report, and the state of all that surrounds it. */
export interface Status extends Report {
  /** Edits in the working tree that would need a person's approval. */
  guard: Finding[];
  /** Each feature that is marked as done. */
  proof: Claim[];
  /** Edits of tests and Markdown specs in the working tree that deserve a look. */
  goals: Finding[];
  baseline: { left: number; mended: number };
  /** Absent outside git. */
  staged?: StagedState;
  hooks: { active: boolean; problems: Remedy[]; warnings: Remedy[] };
  daemon: DaemonState;
  /** Newest first. */
  verified: VerifyResult[];
}
