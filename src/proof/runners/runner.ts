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
}

export interface Findings {
  /** One that has its suite's name stands for a whole file. */
  results: TestResult[];
  /** Whether a failure in one file left the others' results whole. If not, those are run again. */
  isComplete: boolean;
}

export interface Call {
  /** Run in turn, until one fails. */
  commands: Launch['command'][];
  env?: Launch['env'];
  /** Absolute paths that the runner may create. Those that are new are removed afterwards. */
  byproducts?: string[];
  /** The command that installs the runner. */
  fix?: string;
  read(end: Finished): Findings;
  /** By default, a result belongs to the file that is its suite. */
  owns?(target: Target, result: TestResult): boolean;
  /** Whether a failed call says only that there was nothing to run. */
  foundNothing?(end: Finished): boolean;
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
