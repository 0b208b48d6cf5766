import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../core/config.ts';
import { folderOf, resolveWithin } from '../core/paths.ts';
import { specsOf } from '../engine/discover.ts';
import { concernedBy } from '../engine/observations.ts';
import type { Workspace } from '../engine/workspace.ts';
import { FileTree } from '../snapshot/file-tree.ts';
import { overlayTree } from '../snapshot/overlay.ts';
import { type Listing, listWorkingTree, workingTree } from '../snapshot/working-tree.ts';

/** Opens snapshots of a working tree that keeps changing, without asking git for its names each time. */
export class LiveTree {
  readonly #workspace: Workspace;
  readonly #buffers: ReadonlyMap<string, string> | undefined;
  #listing: Listing = { paths: [], sparse: new Set() };
  #listed = new Set<string>();
  readonly #linkTargets = new Map<string, string>();

  constructor(workspace: Workspace, buffers?: ReadonlyMap<string, string>) {
    this.#workspace = workspace;
    this.#buffers = buffers;
  }

  /** Whether the listing has each of these paths that exists. Deleted files may stay in it, so they do not count. */
  lists(paths: readonly string[]): boolean {
    return paths.every((path) => this.#listed.has(path) || !existsSync(join(this.#workspace.root, path)));
  }

  /** Lists the files again, and returns the paths that were added or removed. */
  async relist(config: Config): Promise<string[]> {
    const [old, known] = [this.#listed, await listWorkingTree(this.#workspace)];
    // A spec that git ignores is still checked for whoever opens it, and needs its other files.
    const unlisted = [...(this.#buffers?.keys() ?? [])].filter((path) => !known.paths.includes(path));
    const ignored = specsOf(unlisted, config).map(({ path }) => path);
    const listing = ignored.length > 0 ? await listWorkingTree(this.#workspace, ignored) : known;
    const listed = new Set(listing.paths);
    const gone = this.#listing.paths.filter((path) => !listed.has(path));
    [this.#listing, this.#listed] = [listing, listed];
    return gone.concat(listing.paths.filter((path) => !old.has(path)));
  }

  /** Whether a path is a symbolic link's target. Verdicts record only the link, so they would miss that save. */
  linksTo(paths: readonly string[]): boolean {
    return concernedBy(paths)([...this.#linkTargets.values()].map((target) => ['read', target, '']));
  }

  async open(): Promise<FileTree> {
    const { source } = await workingTree(this.#workspace, this.#listing);
    const disk = new FileTree({
      ...source,
      bytes: async (path) => {
        const bytes = await source.bytes(path);
        const isLink = source.kindOf(path) === 'symlink';
        const target = isLink ? resolveWithin(folderOf(path), Buffer.from(bytes).toString()) : undefined;
        if (target === undefined) this.#linkTargets.delete(path);
        else this.#linkTargets.set(path, target);
        return bytes;
      },
    });
    return this.#buffers ? overlayTree(this.#buffers, disk) : disk;
  }
}
