import type { Repository } from '../git/repository.ts';
import { listTree, type TreeListing } from '../git/tree-listing.ts';
import type { TreeChange, TreeEntry } from '../git/trees.ts';
import type { FileTree } from './file-tree.ts';
import { treeOf } from './git-tree.ts';

/** Past this many changed paths, a new listing costs less than carrying them along. */
const MOST_CHANGED = 1000;

/** A commit's files in a walk through history: an ancestor's listing, and what has changed since. */
export class CommitFiles {
  readonly commit: string;
  readonly #repository: Repository;
  #base: { commit: string; listing?: Promise<TreeListing> };
  #changed = new Map<string, TreeEntry | undefined>();

  constructor(repository: Repository, commit: string) {
    this.commit = commit;
    this.#repository = repository;
    this.#base = { commit };
  }

  child(commit: string, changes: readonly TreeChange[]): CommitFiles {
    const child = new CommitFiles(this.#repository, commit);
    if (this.#changed.size + changes.length > MOST_CHANGED) return child;
    child.#base = this.#base;
    child.#changed = new Map(this.#changed);
    for (const { path, after } of changes) child.#changed.set(path, after);
    return child;
  }

  /** A new one at each call, since a tree keeps every file that is read from it. */
  async tree(): Promise<FileTree> {
    this.#base.listing ??= listTree(this.#repository, this.#base.commit);
    return treeOf(this.#repository, await this.#base.listing, this.#changed);
  }
}
