import { CannotCheck } from '../core/errors.ts';
import type { Repository } from '../git/repository.ts';
import {
  entryKind,
  LINK_MODE,
  listTree,
  stagedChanges,
  type TreeChange,
  type TreeEntry,
} from '../git/trees.ts';
import { FileTree } from './file-tree.ts';

/** A commit, made or about to be, beside the tree that it starts from. */
export interface Transition {
  before: FileTree;
  after: FileTree;
  changes: TreeChange[];
}

export async function commitTree(repository: Repository, commit: string): Promise<FileTree> {
  return treeOf(repository, await listTree(repository, commit));
}

/** HEAD and the index. Built as HEAD plus the staged diff, the index holds just what git will commit. */
export async function stagedTransition(repository: Repository): Promise<Transition> {
  const [entries, changes] = await Promise.all([listHead(repository), stagedChanges(repository)]);
  return { before: treeOf(repository, entries), after: treeOf(repository, entries, changes), changes };
}

async function listHead(repository: Repository): Promise<Map<string, TreeEntry>> {
  try {
    return await listTree(repository, 'HEAD');
  } catch (error) {
    if (await repository.commitId('HEAD')) throw error;
    return new Map();
  }
}

function treeOf(
  repository: Repository,
  entries: ReadonlyMap<string, TreeEntry>,
  changes: readonly TreeChange[] = [],
): FileTree {
  const changed = new Map(changes.map((change) => [change.path, change.after]));
  const entryAt = (path: string): TreeEntry | undefined => (changed.has(path) ? changed : entries).get(path);
  let paths: string[] | undefined;
  return new FileTree({
    get paths() {
      paths ??= [...entries.keys(), ...[...changed.keys()].filter((path) => !entries.has(path))].sort();
      return paths;
    },
    kindOf(path) {
      const entry = entryAt(path);
      return entry && entryKind(entry);
    },
    links() {
      const links = [...changed.keys()];
      entries.forEach(({ mode }, path) => {
        if (mode === LINK_MODE && !changed.has(path)) links.push(path);
      });
      return links.filter((path) => entryAt(path)?.mode === LINK_MODE);
    },
    async bytes(path) {
      const bytes = await repository.blobs.read(entryAt(path)?.id ?? '');
      if (!bytes) throw new CannotCheck(`git has no content for ${path}.`);
      return bytes;
    },
  });
}
