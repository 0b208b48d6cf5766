import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Snapshot } from '../../core/snapshot.ts';
import { PACKAGE_ROOT } from '../../installation.ts';
import type { Finished, Launch } from '../../process/group.ts';
import type { TestResult } from './read/json.ts';
import type { TestRun, TestTarget } from './run.ts';

export interface Target extends TestTarget {
  /** The absolute path with links followed, as runners report it. */
  file: string;
}

/** The files that one call of a runner serves. */
export interface Batch {
  root: string;
  files: Snapshot;
  /** The project's folder, from the root. */
  folder: string;
  /** The same, as an absolute path. */
  cwd: string;
  targets: readonly Target[];
  /** An empty folder for results and build products. */
  scratch: string;
  /** Counts the project's settings that were tried before and did not know the file. */
  attempt: number;
}

export interface Findings {
  /** One that has its suite's name stands for a whole file. */
  results: TestResult[];
  /** Whether a failure in one file left the others' results whole. If not, those are run again. */
  isComplete: boolean;
  /** Whether a failed exit has a cause that is not these files' fault, such as that there was nothing to run. */
  isExcused?: boolean;
  /** What the runner printed for people, where the output is JSON. */
  prose?: string;
  /** What the tests need and lack. */
  missing?: { detail: string; fix: string };
}

export interface Call {
  /** Run in turn, until one fails. */
  commands: Launch['command'][];
  env?: Launch['env'];
  /** By default, the batch's. */
  cwd?: string;
  /** Absolute paths that the runner may create. Those that are new are removed afterwards. */
  byproducts?: string[];
  /** The command that installs the runner. */
  fix?: string;
  read(end: Finished): Findings;
  /** By default, a result belongs to the file that is its suite. */
  owns?(target: Target, result: TestResult): boolean;
  /** Whether another `attempt` would run the files under other settings. */
  hasOtherSettings?: boolean;
  /** Whether one file can keep another from running, as with `.only`. */
  mayLeaveFilesOut?: boolean;
}

/** Says how to run the files, or why that cannot be done. */
export type Runner = (batch: Batch) => Promise<Call | TestRun>;

export function bareRun(state: TestRun['state'], detail?: string, fix?: string): TestRun {
  return { state, failures: [], skipped: [], ...(detail && { detail }), ...(fix && { fix }) };
}

/** A runner that stops early writes no results. */
export function textIfWritten(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}

export function templateFile(...parts: string[]): string {
  return join(PACKAGE_ROOT, 'templates', ...parts);
}

/** For a runner that also runs files which it was not asked to. Their failures are not the targets'. */
export function withoutOtherFiles(targets: readonly Target[], all: readonly TestResult[]): Findings {
  const isOurs = ({ suite }: TestResult): boolean =>
    suite === '' || targets.some(({ file }) => file === suite);
  const isExcused = all.some((each) => each.outcome === 'failed' && !isOurs(each));
  return { results: all.filter(isOurs), isComplete: true, isExcused };
}
