import type { Claim } from '../../core/claim.ts';
import type { Finding, Tally } from '../../core/finding.ts';

/** What progress is counted in. */
export const UNITS = ['features', 'tasks'] as const;
export type Unit = (typeof UNITS)[number];
export type Tallies = Record<Unit, Tally>;

/** A feature or a task. */
export interface Item {
  /** The path of its list or spec. */
  spec: string;
  /** A feature without an id has none. */
  id?: string;
  title: string;
}

export interface Events {
  done: Item[];
  reopened: Item[];
}

export interface LogFinding extends Finding {
  /** For a guarded change. `undone` is taken back by a later commit, or takes an earlier one back. */
  standing?: 'unapproved' | 'approved' | 'undone';
  /** The lines that it is about, before and after. */
  was?: string[];
  now?: string[];
}

export interface LogCommit extends Record<Unit, Events> {
  commit: string;
  subject: string;
  /** As `Name <address>`. */
  author: string;
  /** The agent that the commit credits. */
  agent?: string;
  /** When it was committed, in UTC. */
  date: string;
  findings: LogFinding[];
  newLists: ({ path: string } & Tally)[];
  notChecked: { file: string; reason: string }[];
}

/** One run of `specgate restore`. */
export interface SetAside {
  date: string;
  /** Where the copies are, from the repository's root. */
  folder: string;
  /** Empty where it only brought deleted files back. */
  files: string[];
}

/** This is also the JSON report. */
export interface Log {
  version: 1;
  /** Which commits it covers, in words. */
  range: string;
  /** What it could not cover. */
  notes: string[];
  /** Each feature or task counts once, by the last thing that happened to it. */
  summary: Record<Unit, Events & { left: number; total: number }>;
  /** The specs with work left that the commits touched, as they are at the end. */
  open: ({ path: string; unit: Unit } & Tally)[];
  /** At the start, and after each commit on the line of first parents that changed the counts. */
  progress: ({ date: string; commit?: string } & Tallies)[];
  claims: Claim[];
  setAside: SetAside[];
  /** Oldest first. */
  commits: LogCommit[];
}
