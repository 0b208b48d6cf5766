import { codeOf, messageOf } from '../core/errors.ts';
import type { Workspace } from '../engine/workspace.ts';
import type { Update } from '../report/watch-event.ts';
import { ChangeQueue, type Changes } from './change-queue.ts';
import { Monitor, type MonitorOptions } from './monitor.ts';
import { type TreeWatcher, watchTree } from './tree-watcher.ts';

export interface Listeners {
  /** Called with the first verdicts, and whenever a verdict changes or its spec is saved. */
  onUpdate(update: Update, milliseconds: number, changes: Changes): void;
  /** Nothing could be checked, as under an invalid config. The next change tries again. */
  onFailure(error: unknown): void;
  /** File events are no longer available, so files are polled from now on. */
  onBlind(reason: string): void;
  onSave?(path: string): void;
  /** Work that must be done by the time that the verdicts on these changes are reported. */
  beforeUpdate?(changes: Changes): Promise<void> | undefined;
  /** Called after each batch of changes, whether or not it brought news. */
  onRun?(changes: Changes): void;
}

/**
 * The system can drop events silently, so a sweep rechecks everything now and then. The pause is a
 * multiple of the last sweep's CPU time, which bounds the share of a CPU that sweeping takes.
 */
const SWEEPS = { watching: { leastMs: 10_000, multiple: 250 }, blind: { leastMs: 1000, multiple: 10 } };
/** Events are most often dropped when many come at once, so the next sweep then comes early. */
const FLOOD = { paths: 200, sweepAfterMs: 1000 };
const LONGEST_PAUSE_MS = 300_000;
/** The first sweep's cost says little about the next, which finds the cache full. */
const CACHED_SPEC_MS = 0.5;

/** Feeds file changes to a monitor. The daemon and the language server both use it. */
export class KeepCurrent {
  readonly monitor: Monitor;
  readonly changes = new ChangeQueue((changes) => this.#run(changes));
  readonly #workspace: Workspace;
  readonly #listeners: Listeners;
  #watcher: Promise<TreeWatcher | undefined> = Promise.resolve(undefined);
  #isRewatchDue = false;
  #mode: keyof typeof SWEEPS = 'watching';
  #sweepTimer: NodeJS.Timeout | undefined;
  #isSweepDue = false;
  /** What was last reported to the listeners, so that it is not repeated. */
  #told: 'nothing' | 'verdicts' | { failure: string } = 'nothing';

  constructor(workspace: Workspace, listeners: Listeners, options?: MonitorOptions) {
    this.#workspace = workspace;
    this.#listeners = listeners;
    this.monitor = new Monitor(workspace, options);
  }

  /** Starts watching, or starts afresh. A full check follows, for whatever was saved in between. */
  async watch(): Promise<void> {
    if (!this.#isRewatchDue) {
      this.#isRewatchDue = true;
      this.#watcher = this.#watcher.then(async (old) => {
        await old?.close();
        this.#isRewatchDue = false;
        return this.#mode === 'blind' ? undefined : this.#openWatcher();
      });
    }
    await this.#watcher;
    this.changes.add({ everything: true });
  }

  /** Checks everything, and reports the result even if it is no news. */
  retell(): void {
    this.#told = 'nothing';
    this.changes.add({ everything: true });
  }

  async #openWatcher(): Promise<TreeWatcher | undefined> {
    try {
      return await watchTree(this.#workspace, {
        onFile: (path, isNew) => {
          this.changes.add({ path, relist: isNew });
          this.#listeners.onSave?.(path);
        },
        onGit: () => this.changes.add({ git: true }),
        onIgnoreRules: () => this.watch(),
        // Other errors concern one path, such as a loop of links, and the sweeps make up for them.
        onError: (error) => {
          if (['ENOSPC', 'EMFILE', 'ENFILE'].includes(codeOf(error) ?? '')) this.#goBlind(error);
        },
      });
    } catch (error) {
      this.#goBlind(error);
      return undefined;
    }
  }

  /** Switches to polling, and releases its watches, since other programs are short of them too. */
  #goBlind(error: unknown): void {
    if (this.#mode === 'blind') return;
    this.#mode = 'blind';
    this.#listeners.onBlind(
      `Files cannot be watched (${codeOf(error) ?? messageOf(error)}), so they are polled.`,
    );
    this.watch();
  }

  async #run(changes: Changes): Promise<void> {
    const [start, cpu, told] = [performance.now(), process.cpuUsage(), this.#told];
    let specCount = 0;
    const isUnprompted = this.#isSweepDue && changes.paths.size === 0 && !changes.git;
    this.#isSweepDue = false;
    try {
      const update = await this.monitor.update(changes);
      await this.#listeners.beforeUpdate?.(changes);
      const isNews = update.rechecked.length + update.removed.length > 0 || update.isProofNew;
      this.#told = 'verdicts';
      specCount = update.verdicts.length;
      if (isNews || told !== 'verdicts') this.#listeners.onUpdate(update, performance.now() - start, changes);
      // An event was lost, and with it perhaps a new folder that is not watched yet.
      if (isNews && isUnprompted && this.#mode === 'watching') this.watch();
    } catch (error) {
      this.#told = { failure: messageOf(error) };
      if (typeof told === 'string' || told.failure !== this.#told.failure) this.#listeners.onFailure(error);
    }
    this.#listeners.onRun?.(changes);
    const { leastMs, multiple } = SWEEPS[this.#mode];
    const { user, system } = process.cpuUsage(cpu);
    const costMs = Math.min(
      (user + system) / 1000,
      told === 'nothing' ? specCount * CACHED_SPEC_MS : Number.POSITIVE_INFINITY,
    );
    if (changes.paths.size > FLOOD.paths) this.#sweepIn(FLOOD.sweepAfterMs);
    else if (changes.everything)
      this.#sweepIn(Math.min(Math.max(leastMs, costMs * multiple), LONGEST_PAUSE_MS));
  }

  #sweepIn(milliseconds: number): void {
    clearTimeout(this.#sweepTimer);
    this.#sweepTimer = setTimeout(() => {
      this.#isSweepDue = true;
      this.changes.add({ everything: true });
    }, milliseconds);
  }
}
