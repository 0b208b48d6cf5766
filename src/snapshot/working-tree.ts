import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  type Stats,
} from 'node:fs';
import { join } from 'node:path';
import { remember } from '../core/collections.ts';
import { codeOf, UnreadableFile } from '../core/errors.ts';
import { folderOf } from '../core/paths.ts';
import type { Repository } from '../git/repository.ts';
import { listWorkingFiles } from '../git/trees.ts';
import { FileTree, refuseOversize, START_BYTES } from './file-tree.ts';

/** The names in a working tree. A watcher can reuse it until a file is added or removed. */
export interface Listing {
  paths: readonly string[];
  /** Tracked files that a sparse checkout may keep off the disk. */
  sparse: ReadonlySet<string>;
}

interface Location {
  root: string;
  repository?: Repository;
}

export const UNLISTED_FOLDERS: ReadonlySet<string> = new Set(['.git', 'node_modules']);

/** `alsoIgnored` names files or folders to list even if git ignores them. */
export async function listWorkingTree(
  location: Location,
  alsoIgnored: readonly string[] = [],
): Promise<Listing> {
  const { root, repository } = location;
  const known = repository
    ? await listWorkingFiles(repository)
    : { paths: walk(root, ''), sparse: new Set<string>() };
  return listingOf(known.paths.concat(alsoIgnored.flatMap((path) => walk(root, path))), known.sparse);
}

/** Sorts `paths` in place. */
export function listingOf(paths: string[], sparse: Listing['sparse']): Listing {
  return { paths: paths.sort().filter((path, index) => path !== paths[index - 1]), sparse };
}

export async function workingTree(location: Location, listing?: Listing): Promise<FileTree> {
  const { root, repository } = location;
  const { paths, sparse } = listing ?? (await listWorkingTree(location));
  const found = new Map<string, Stats | undefined>();
  // Git still lists a tracked file whose folder has become a link, and lstat would follow that link.
  const statOf = (path: string): Stats | undefined =>
    remember(found, path, () => {
      const folder = folderOf(path);
      return folder === '' || statOf(folder)?.isDirectory() ? lstat(root, path) : undefined;
    });

  return new FileTree({
    paths,
    kindOf(path) {
      const stats = statOf(path);
      if (!stats) return sparse.has(path) ? 'file' : undefined;
      if (stats.isSymbolicLink()) return 'symlink';
      if (stats.isFile()) return stats.size === 0 ? 'empty' : 'file';
      const isSubmodule = stats.isDirectory() && (statOf(`${path}/.git`) || walk(root, path).length === 0);
      return isSubmodule ? 'submodule' : undefined;
    },
    walk: (folder) => (statOf(folder)?.isDirectory() ? walk(root, folder) : []),
    async bytes(path) {
      const stats = statOf(path);
      if (!stats) return (await repository?.blobs.read(`:0:${path}`)) ?? new Uint8Array();
      try {
        refuseOversize(path, stats.size, () => readStart(join(root, path)));
        return stats.isSymbolicLink()
          ? readlinkSync(join(root, path), 'buffer')
          : readFileSync(join(root, path));
      } catch (error) {
        if (error instanceof UnreadableFile) throw error;
        throw new UnreadableFile(path, `The file cannot be read (${codeOf(error)}). Check its permissions.`);
      }
    },
  });
}

function readStart(file: string): Uint8Array {
  const [descriptor, bytes] = [openSync(file, 'r'), Buffer.alloc(START_BYTES)];
  try {
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

function lstat(root: string, path: string): Stats | undefined {
  try {
    return lstatSync(join(root, path), { throwIfNoEntry: false });
  } catch (error) {
    throw new UnreadableFile(
      path,
      `The file cannot be reached (${codeOf(error)}). Check its folder's permissions.`,
    );
  }
}

function walk(root: string, path: string): string[] {
  try {
    if (path !== '' && !lstatSync(join(root, path)).isDirectory()) return [path];
    return readdirSync(join(root, path))
      .filter((name) => !UNLISTED_FOLDERS.has(name))
      .flatMap((name) => walk(root, path === '' ? name : `${path}/${name}`));
  } catch {
    // Git also lists nothing for a folder that is missing or unreadable.
    return [];
  }
}
