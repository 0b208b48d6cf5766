import { remember } from '../../core/collections.ts';
import { CannotCheck, UnreadableFile } from '../../core/errors.ts';
import { TextFile } from '../../core/text-file.ts';
import type { Repository } from '../../git/repository.ts';
import { listTree } from '../../git/tree-listing.ts';
import { type EntryKind, entryKind, type TreeEntry } from '../../git/trees.ts';
import { decodeFile, type FileTree } from '../../snapshot/file-tree.ts';
import { commitTree } from '../../snapshot/git-tree.ts';

/** What lies at a path. No link is followed, since an edit of its target would not show at this path. */
export interface Version {
  /** Its text; for a link, its target; for a refused file, the reason. */
  file: TextFile;
  /** Set for anything but a readable, regular file. */
  oddity?: 'a symbolic link' | 'a submodule' | 'a file that cannot be read';
}

/** One end of a change. */
export interface Side {
  /** Where its history starts. Absent for what is not committed. */
  commit?: string;
  read(path: string): Promise<Version | undefined>;
  /** All of its files. For a commit, that costs a listing. */
  tree(): Promise<FileTree>;
}

export function treeSide(tree: FileTree, commit?: string): Side {
  return sideOf(
    commit,
    async () => tree,
    (path) => {
      const kind = tree.entryKind(path);
      // The tree's own TextFile, so that the spec checks and the guard share one parse.
      return versionOf(
        path,
        kind,
        async () =>
          (kind !== 'symlink' && (await tree.read(path))) || decodeFile(path, await tree.source.bytes(path)),
      );
    },
  );
}

/** Each path that `known` does not answer for costs a git call. */
export function commitSide(
  repository: Repository,
  commit: string,
  known: ReadonlyMap<string, TreeEntry | undefined> = new Map(),
): Side {
  return sideOf(
    commit,
    () => commitTree(repository, commit),
    async (path) => {
      const entry = (known.has(path) ? known : await listTree(repository, commit, [path])).get(path);
      return versionOf(path, entry && entryKind(entry), async () => {
        const bytes = await repository.blobs.read(entry?.id ?? '');
        if (!bytes) throw new CannotCheck(`git has no content for ${path} in ${commit}.`);
        return decodeFile(path, bytes);
      });
    },
  );
}

/** Many of these share one git call, but take a link for a file that holds its target. */
export function blobSide(repository: Repository, commit: string): Side {
  return sideOf(
    commit,
    () => commitTree(repository, commit),
    async (path) => {
      const bytes = await repository.blobs.read(`${commit}:${path}`);
      return bytes && versionOf(path, 'file', async () => decodeFile(path, bytes));
    },
  );
}

export function isSameVersion(left: Version | undefined, right: Version | undefined): boolean {
  return left?.file.text === right?.file.text && left?.oddity === right?.oddity;
}

function sideOf(commit: string | undefined, list: Side['tree'], read: Side['read']): Side {
  const versions = new Map<string, Promise<Version | undefined>>();
  let tree: Promise<FileTree> | undefined;
  return {
    commit,
    read: (path) => remember(versions, path, () => read(path)),
    tree: () => (tree ??= list()),
  };
}

async function versionOf(
  path: string,
  kind: EntryKind | undefined,
  read: () => Promise<TextFile>,
): Promise<Version | undefined> {
  if (kind === undefined) return undefined;
  if (kind === 'submodule') return { file: new TextFile(path, ''), oddity: 'a submodule' };
  try {
    return {
      file: await read(),
      oddity: kind === 'symlink' ? 'a symbolic link' : undefined,
    };
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    return { file: new TextFile(path, error.message), oddity: 'a file that cannot be read' };
  }
}
