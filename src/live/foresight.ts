import { compareText } from '../core/collections.ts';
import { isWithin } from '../core/paths.ts';
import { specsOf } from '../engine/discover.ts';
import { HistoryRepository } from '../git/recent-blobs.ts';
import type { Repository } from '../git/repository.ts';
import { listTree, type TreeListing } from '../git/tree-listing.ts';
import { changeOf, stagedChanges } from '../git/trees.ts';
import { guardConfig } from '../guard/compare/history.ts';
import { treeOf } from '../snapshot/git-tree.ts';
import { readUnstaged, type Unstaged } from '../snapshot/unstaged.ts';
import type { Cache } from '../state/cache.ts';
import { commitKey, type Staging, writeForeseen } from '../state/foreseen.ts';
import type { Changes } from './change-queue.ts';
import type { Monitor } from './monitor.ts';
import { plainPassOutput } from './plain-pass.ts';

interface Head {
  commit: string;
  listing: TreeListing;
  staged: Unstaged['entries'];
}

/** Judging a larger commit after every save would hold up the next verdict. */
const MOST_FILES = 50;
/** The whole commit is judged once the saves pause. */
const QUIET_MS = 100;

/**
 * Judges the commits that may come next, so that the hook's shell can pass one without starting Node.
 * A pass names the commit's parent and content, so one that is late or out of date is merely not used.
 */
export class Foresight {
  readonly #repository: Repository;
  readonly #cache: Cache;
  readonly #monitor: Monitor;
  readonly #judged = new Map<Staging, string>();
  #head: Promise<Head | undefined> = Promise.resolve(undefined);
  #hasGitMoved = true;
  #timer: NodeJS.Timeout | undefined;

  constructor(repository: Repository, cache: Cache, monitor: Monitor) {
    this.#repository = new HistoryRepository(repository, { keepsGit: false });
    this.#cache = cache;
    this.#monitor = monitor;
  }

  /** Call it after each update of the monitor. It resolves once a commit of only the saved specs is judged. */
  async follow({ paths, git, everything }: Changes): Promise<void> {
    this.#hasGitMoved ||= git || everything;
    clearTimeout(this.#timer);
    const { config, uncommitted } = this.#monitor;
    const specs = config && paths.size <= MOST_FILES ? specsOf(paths, config) : [];
    const saved = [...uncommitted].filter((path) => specs.some((spec) => isWithin(path, spec.path)));
    // Whatever went wrong, the hook meets it too, and says so.
    if (saved.length > 0) await this.#judgeUnstaged('saved', saved).catch(() => {});
    this.#timer = setTimeout(() => this.#judgeWhole().catch(() => {}), QUIET_MS);
  }

  async #judgeWhole(): Promise<void> {
    const head = await this.#currentHead();
    if (!head) return;
    await this.#judge('staged', head, { entries: head.staged, blobs: new Map() });
    const all = [...this.#monitor.uncommitted];
    const tracked = all.filter((path) => head.listing.get(path) || head.staged.has(path));
    await this.#judgeUnstaged('tracked', tracked);
    if (tracked.length < all.length) await this.#judgeUnstaged('all', all);
  }

  async #judgeUnstaged(staging: Staging, paths: readonly string[]): Promise<void> {
    // The shell passes a commit of other files by itself.
    if (paths.length > MOST_FILES || !paths.some((path) => this.#monitor.dependsOn(path))) return;
    const [head, checker] = await Promise.all([this.#currentHead(), this.#monitor.checker()]);
    if (head && checker) await this.#judge(staging, head, await readUnstaged(checker.files, paths, head));
  }

  async #judge(staging: Staging, { commit, listing }: Head, { entries, blobs }: Unstaged): Promise<void> {
    if (entries.size === 0 || entries.size > MOST_FILES) return;
    const changes = [...entries]
      .map(([path, entry]) => changeOf(path, listing.get(path), entry))
      .sort((left, right) => compareText(left.path, right.path));
    const key = commitKey(commit, changes);
    if (key === undefined || key === this.#judged.get(staging)) return;
    this.#judged.set(staging, key);

    const where = { repository: this.#repository, cache: this.#cache };
    const [before, after] = [
      treeOf(where.repository, listing),
      treeOf(where.repository, listing, entries, (id) => blobs.get(id)),
    ];
    const config = await guardConfig(where, before, commit);
    // The shell uses no pass during a merge, a rebase or the like.
    const operation = { incoming: [] };
    const output = await plainPassOutput({
      ...where,
      head: commit,
      before,
      after,
      changes,
      config,
      operation,
    });
    writeForeseen(where.repository, staging, key, output);
  }

  /** Undefined before the first commit, and while a conflict is open. */
  #currentHead(): Promise<Head | undefined> {
    if (this.#hasGitMoved)
      this.#head = this.#head.then((last) => this.#readHead(last)).catch(() => undefined);
    this.#hasGitMoved = false;
    return this.#head;
  }

  async #readHead(last: Head | undefined): Promise<Head | undefined> {
    const repository = this.#repository;
    const [commit, { changes }] = await Promise.all([repository.commitId('HEAD'), stagedChanges(repository)]);
    if (commit === undefined) return undefined;
    const listing = commit === last?.commit ? last.listing : await listTree(repository, commit);
    return { commit, listing, staged: new Map(changes.map(({ path, after }) => [path, after])) };
  }
}
