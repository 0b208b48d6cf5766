export interface Changes {
  /** Files or folders that were saved, made or removed. */
  paths: Set<string>;
  /** There may be a new file, so git must list the files again. */
  relist: boolean;
  /** HEAD, the index or the approvals changed. */
  git: boolean;
  /** Anything may have changed. */
  everything: boolean;
}

/** Long enough for the steps of one save, such as truncating and writing, to count as one change. */
const QUIET_MS = 10;
/** `git add` is usually followed by a commit, whose hooks should not have to share the processor. */
const GIT_QUIET_MS = 300;
/** The longest wait, so that changes that never pause are still checked. */
const LONGEST_WAIT_MS = 500;

/** Gathers changes until they pause, and hands them to one run at a time. `run` must not reject. */
export class ChangeQueue {
  readonly #run: (changes: Changes) => Promise<void>;
  #waiting: { changes: Changes; since: number } | undefined;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> | undefined;

  constructor(run: (changes: Changes) => Promise<void>) {
    this.#run = run;
  }

  add({ path, ...flags }: { path?: string } & Partial<Omit<Changes, 'paths'>>): void {
    const now = performance.now();
    this.#waiting ??= {
      changes: { paths: new Set(), relist: false, git: false, everything: false },
      since: now,
    };
    const { changes, since } = this.#waiting;
    if (path !== undefined) changes.paths.add(path);
    for (const flag of ['relist', 'git', 'everything'] as const) changes[flag] ||= flags[flag] ?? false;
    const isOnlyGit = changes.git && changes.paths.size === 0 && !changes.everything;
    if (this.#timer && now - since > LONGEST_WAIT_MS) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), isOnlyGit ? GIT_QUIET_MS : QUIET_MS);
  }

  /** Resolves once every change added so far has been run. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const waiting = this.#waiting;
    while (this.#running && this.#waiting === waiting) await this.#running;
    if (waiting && this.#waiting === waiting) {
      this.#waiting = undefined;
      this.#running = this.#run(waiting.changes).finally(() => {
        this.#running = undefined;
      });
    }
    await this.#running;
  }
}
