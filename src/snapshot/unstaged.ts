import type { TreeListing } from '../git/tree-listing.ts';
import type { TreeEntry } from '../git/trees.ts';
import { blobId } from './blob-id.ts';
import type { FileTree } from './file-tree.ts';

/** What `git add` would put in the index. Where a filter or a mode makes that differ, it describes another commit. */
export interface Unstaged {
  /** Only the paths that differ from HEAD. Undefined for a deleted file. */
  entries: Map<string, TreeEntry | undefined>;
  /** The content of those entries, by id. Git does not have it yet. */
  blobs: Map<string, Uint8Array>;
}

/** Links and submodules are left out. */
export async function readUnstaged(
  files: FileTree,
  paths: Iterable<string>,
  commit: string,
  listing: TreeListing,
): Promise<Unstaged> {
  const unstaged: Unstaged = { entries: new Map(), blobs: new Map() };
  for (const path of paths) {
    const [kind, old] = [files.entryKind(path), listing.get(path)];
    if (kind === undefined && old) unstaged.entries.set(path, undefined);
    if (kind !== 'file' && kind !== 'empty') continue;
    const bytes = await files.source.bytes(path);
    const id = blobId(bytes, commit);
    if (id === old?.id) continue;
    unstaged.entries.set(path, { mode: old?.mode === '100755' ? old.mode : '100644', id });
    unstaged.blobs.set(id, bytes);
  }
  return unstaged;
}
