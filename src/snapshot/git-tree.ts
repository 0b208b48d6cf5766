import { CannotCheck } from '../core/errors.ts';
import type { Repository } from '../git/repository.ts';
import { listIndex, listTree, type TreeListing } from '../git/tree-listing.ts';
import type { Staged } from '../git/trees.ts';
import { entryKind, LINK_MODE, stagedChanges, type TreeChange, type TreeEntry } from '../git/trees.ts';
import { blobOnDisk } from './blob-id.ts';
import { FileTree } from './file-tree.ts';

/** A commit, made or about to be, beside the tree that it starts from. */
export interface Transition {
  before: FileTree;
  after: FileTree;
  changes: TreeChange[];
}

type BlobSource = (id: string, path: string) => Uint8Array | undefined;

export async function commitTree(repository: Repository, commit: string): Promise<FileTree> {
  return treeOf(repository, await listTree(repository, commit));
}

export async function stagedTransition(repository: Repository): Promise<Transition> {
  return transitionOf(repository, ...(await Promise.all([listIndex(repository), stagedChanges(repository)])));
}

/** The index as git will commit it, and HEAD, which is the index with the staged changes undone. */
export function transitionOf(
  repository: Repository,
  index: TreeListing,
  { changes, onlyIntended }: Staged,
): Transition {
  const absent = onlyIntended.map((path) => [path, undefined] as const);
  const undone = changes.map(({ path, before }) => [path, before] as const);
  const onDisk: BlobSource = (id, path) => blobOnDisk(repository.root, path, id);
  return {
    before: treeOf(repository, index, new Map([...absent, ...undone]), onDisk),
    after: treeOf(repository, index, new Map(absent), onDisk),
    changes,
  };
}

/** A listing with some entries replaced, added or, where undefined, taken away. Git is asked for what `blobs` lacks. */
export function treeOf(
  repository: Repository,
  entries: TreeListing,
  changed: ReadonlyMap<string, TreeEntry | undefined> = new Map(),
  blobs?: BlobSource,
): FileTree {
  const entryAt = (path: string): TreeEntry | undefined => (changed.has(path) ? changed : entries).get(path);
  const added = [...changed.keys()].filter((path) => !entries.get(path));
  return new FileTree({
    paths: added.length > 0 ? entries.paths.concat(added).sort() : entries.paths,
    kindOf(path) {
      const entry = entryAt(path);
      return entry && entryKind(entry);
    },
    idOf: (path) => entryAt(path)?.id,
    links: () =>
      [...new Set([...changed.keys(), ...entries.links()])].filter(
        (path) => entryAt(path)?.mode === LINK_MODE,
      ),
    async bytes(path) {
      const id = entryAt(path)?.id ?? '';
      const bytes = blobs?.(id, path) ?? (await repository.blobs.read(id));
      if (!bytes) throw new CannotCheck(`git has no content for ${path}.`);
      return bytes;
    },
  });
}
