import { compareText } from '../core/collections.ts';
import { isWithin } from '../core/paths.ts';
import { specsOf } from '../engine/discover.ts';
import { changeOf } from '../git/trees.ts';
import type { GuardedRepository } from '../guard/compare/history.ts';
import type { ListedHead } from '../guard/judge/pending.ts';
import { blobOnDisk } from '../snapshot/blob-id.ts';
import { treeOf } from '../snapshot/git-tree.ts';
import { readUnstaged, type Unstaged } from '../snapshot/unstaged.ts';
import { commitKey, type Staging, writeForeseen } from '../state/foreseen.ts';
import type { Changes } from './change-queue.ts';
import type { Monitor } from './monitor.ts';
import { plainPassOutput } from './plain-pass.ts';

/** Judging a larger commit after every save would hold up the next verdict. */
const MOST_FILES = 50;
/** The whole commit is judged once the saves pause. */
const QUIET_MS = 100;

/**
 * Judges the commits that may come next, so that the hook's shell can pass one without starting Node.
 * A pass names the commit's parent and content, so one that is late or out of date is merely not used.
 */
export class Foresight {
  readonly #where: GuardedRepository;
  readonly #monitor: Monitor;
  /** The last commit for each way of staging. Several are often the same one, which is judged once. */
  readonly #judged = new Map<Staging, { key: string; output: Promise<string | undefined> }>();
  #timer: NodeJS.Timeout | undefined;

  constructor(where: GuardedRepository, monitor: Monitor) {
    this.#where = where;
    this.#monitor = monitor;
  }

  /** Call it after each update of the monitor. It resolves once a commit of only the saved specs is judged. */
  async follow({ paths }: Changes): Promise<void> {
    clearTimeout(this.#timer);
    const { config, uncommitted } = this.#monitor;
    const specs = config && paths.size <= MOST_FILES ? specsOf(paths, config) : [];
    const saved = [...uncommitted].filter((path) => specs.some((spec) => isWithin(path, spec.path)));
    // Whatever went wrong, the hook meets it too, and says so.
    if (saved.length > 0) await this.#judgeUnstaged('saved', saved).catch(() => {});
    this.#timer = setTimeout(() => this.#judgeWhole().catch(() => {}), QUIET_MS);
  }

  async #judgeWhole(): Promise<void> {
    const { git, uncommitted } = this.#monitor;
    if (!git) return;
    const staged = new Map(git.staged.map(({ path, after }) => [path, after]));
    await this.#judge('staged', git.head, { entries: staged, blobs: new Map() });
    const all = [...uncommitted];
    const tracked = all.filter((path) => git.head.listing.get(path) || staged.has(path));
    await this.#judgeUnstaged('tracked', tracked);
    if (tracked.length < all.length) await this.#judgeUnstaged('all', all);
  }

  async #judgeUnstaged(staging: Staging, paths: readonly string[]): Promise<void> {
    // The shell passes a commit of other files by itself.
    if (paths.length > MOST_FILES || !paths.some((path) => this.#monitor.dependsOn(path))) return;
    const [head, checker] = [this.#monitor.git?.head, await this.#monitor.checker()];
    if (head?.side.commit && checker)
      await this.#judge(
        staging,
        head,
        await readUnstaged(checker.files, paths, head.side.commit, head.listing),
      );
  }

  async #judge(
    staging: Staging,
    { side, listing, config }: ListedHead,
    { entries, blobs }: Unstaged,
  ): Promise<void> {
    if (!side.commit || entries.size === 0 || entries.size > MOST_FILES) return;
    const changes = [...entries]
      .map(([path, entry]) => changeOf(path, listing.get(path), entry))
      .sort((left, right) => compareText(left.path, right.path));
    const [head, before] = [side.commit, await side.tree()];
    const key = commitKey(head, changes);
    if (key === undefined || key === this.#judged.get(staging)?.key) return;

    const { repository } = this.#where;
    const after = treeOf(
      repository,
      listing,
      entries,
      (id, path) => blobs.get(id) ?? blobOnDisk(repository.root, path, id),
    );
    // The shell uses no pass during a merge, a rebase or the like.
    const commit = { ...this.#where, head, before, after, changes, config, operation: { incoming: [] } };
    const output =
      [...this.#judged.values()].find((each) => each.key === key)?.output ?? plainPassOutput(commit);
    this.#judged.set(staging, { key, output });
    writeForeseen(repository, staging, key, await output);
  }
}
