import type { TextFile } from '../../../core/text-file.ts';

export interface Files {
  /** May reject with UnreadableFile. */
  read(path: string): Promise<TextFile | undefined>;
}

/** A commit, as the comparison of tests needs it. */
export interface TestChange {
  before: Files;
  after: Files;
  /** Every path that it changes. A rename is a deletion and an addition. */
  paths: readonly string[];
  /** Paths that hold tests, whatever their name. */
  listed?: ReadonlySet<string>;
  testCommand?: string;
  /** The files of the new tree. Costly, so it is called only when tests may have left the run. */
  allPaths(): Promise<readonly string[]>;
}
