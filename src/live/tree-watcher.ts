import { join, relative, sep } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { ancestorsOf, nameOf } from '../core/paths.ts';
import type { Workspace } from '../engine/workspace.ts';
import { listIgnoredFolders } from '../git/ignored.ts';
import { listWorkingTree, UNLISTED_FOLDERS } from '../snapshot/working-tree.ts';
import { statePath } from '../state/files.ts';
import { sharesOf } from './shares.ts';

export interface TreeEvents {
  onFile(path: string, isNew: boolean): void;
  /** HEAD, the index, the approvals or the proofs changed. */
  onGit(): void;
  /** What is ignored may have changed, so this watcher should be replaced. */
  onIgnoreRules(): void;
  onError(error: unknown): void;
}

export interface TreeWatcher {
  close(): Promise<void>;
}

const NEW_FOLDER_DELAY_MS = 200;

/** Resolves once the tree is watched, all but the folders that git ignores. */
export async function watchTree({ root, repository }: Workspace, events: TreeEvents): Promise<TreeWatcher> {
  const ignored = new Set(repository ? await listIgnoredFolders(repository) : []);
  const toPath = (diskPath: string): string => relative(root, diskPath).split(sep).join('/');
  const isIgnored = (path: string): boolean =>
    [path, ...ancestorsOf(path)].some((each) => ignored.has(each) || UNLISTED_FOLDERS.has(nameOf(each)));
  // `atomic` would hold back each deletion for 100 ms. Events are gathered later anyway.
  const options = { ignoreInitial: true, followSymlinks: false, atomic: false, ignorePermissionErrors: true };
  const watchers: FSWatcher[] = [];
  const open = (watcher: FSWatcher): Promise<void> => {
    watchers.push(watcher);
    return new Promise((ready) => watcher.on('error', events.onError).on('ready', ready));
  };

  let newFolderTimer: NodeJS.Timeout | undefined;
  const dropIgnoredFolders = async (): Promise<void> => {
    newFolderTimer = undefined;
    for (const folder of repository ? await listIgnoredFolders(repository) : []) {
      if (!ignored.has(folder)) for (const watcher of watchers) watcher.unwatch(join(root, folder));
      ignored.add(folder);
    }
  };
  const onFile = (event: string, diskPath: string): void => {
    const path = toPath(diskPath);
    if (nameOf(path) === '.gitignore') events.onIgnoreRules();
    // A build may just have made its output folder. If git cannot say, watching too much does no harm.
    if (event === 'addDir')
      newFolderTimer ??= setTimeout(() => dropIgnoredFolders().catch(() => {}), NEW_FOLDER_DELAY_MS);
    events.onFile(path, event === 'add' || event === 'addDir');
  };
  const watchFolders = (folders: readonly string[], leftOut?: ReadonlySet<string>): Promise<void> => {
    const isLeftOut = (path: string): boolean => leftOut?.has(path) || isIgnored(path);
    const places = folders.map((folder) => join(root, folder));
    return open(
      watch(places, { ...options, ignored: (diskPath) => isLeftOut(toPath(diskPath)) }).on('all', onFile),
    );
  };
  // On macOS and Windows, one watch covers the whole tree, and chokidar reads it a folder at a time.
  // The monitor cannot reuse this listing: it would miss a file that is made before the watch begins.
  const shares =
    process.platform === 'linux' ? sharesOf((await listWorkingTree({ root, repository })).paths) : [];
  await watchFolders([''], new Set(shares.flat()));
  for (const share of shares) await watchFolders(share);

  if (repository) {
    const exclude = join(repository.commonDir, 'info', 'exclude');
    // With reftable, HEAD is a stub that never changes, and there is no logs folder.
    const state = ['HEAD', 'index', 'logs/HEAD', 'reftable/tables.list'].map((name) =>
      join(repository.gitDir, name),
    );
    const onChange = (_event: string, path: string): void =>
      path === exclude ? events.onIgnoreRules() : events.onGit();
    await open(
      watch(
        [exclude, statePath(repository, 'approvals'), statePath(repository, 'proofs'), ...state],
        options,
      ).on('all', onChange),
    );
  }
  return {
    async close() {
      clearTimeout(newFolderTimer);
      await Promise.all(watchers.map((watcher) => watcher.close()));
    },
  };
}
