import type { Snapshot } from '../../core/snapshot.ts';

/** One entry of a feature's `tests`. */
export interface TestTarget {
  path: string;
  /** What follows the path in a pytest node id, with its `::`. Otherwise ''. */
  selector: string;
}

export interface RunOptions {
  root: string;
  /** The working tree. */
  files: Snapshot;
  /** The limit for the whole call. */
  seconds: number;
  signal: AbortSignal;
  /** `verify.featureRunner`, which then runs each file. */
  featureRunner?: string;
}

export interface FailedTest {
  name: string;
  /** From the repository's root, where the runner tells. */
  file?: string;
  line?: number;
  /** What was expected and what was found, in a few lines, without a stack or colours. */
  assertion: string;
}

/** What running one test file, or the project's test command, showed. */
export interface TestRun {
  /** `no-tests`: nothing ran, or all was skipped. `no-runner`: none is known for this kind of file. */
  state: 'passed' | 'failed' | 'no-tests' | 'no-runner' | 'not-installed' | 'timed-out';
  /** Absent where only an exit status is known. */
  passed?: number;
  failures: FailedTest[];
  skipped: string[];
  /** Why, where no failure says so: a few lines, such as the end of the output or what is not installed. */
  detail?: string;
  /** For `not-installed`: the command that mends it. */
  fix?: string;
}
