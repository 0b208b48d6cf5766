import type { TextFile } from './text-file.ts';

/** `outside` leaves the repository through a link; `submodule` lies in another repository. */
export type PathKind = 'file' | 'empty' | 'folder' | 'absent' | 'outside' | 'submodule';

/** A read-only view of a repository's files. Paths are POSIX and relative to its root, which is ''. */
export interface Snapshot {
  /** Undefined when there is no such file. Rejects with UnreadableFile when the file is refused. */
  read(path: string): Promise<TextFile | undefined>;
  kind(path: string): Promise<PathKind>;
  /** Every file at any depth below the folder, sorted. */
  list(folder: string): string[];
  /** The files that fit a pattern, sorted. Its one `*` stands for any text, slashes included. */
  matching(pattern: string): string[];
  /** Like `list`, and in a working tree also what git ignores. Fit for advice only: a commit sees no such file. */
  listWithIgnored(folder: string): string[];
}

/** One path that a commit changes. A rename is a deletion and an addition. */
export interface Change {
  path: string;
  /** Whether it leaves no regular file with content at the path. */
  vacates: boolean;
}
