import { setImmediate as breathe } from 'node:timers/promises';
import { BASELINE_FILE, CONFIG_FILE } from '../core/config.ts';
import type { Verdict } from '../core/finding.ts';
import type { SpecRef } from '../core/format.ts';
import { Checker, type Outcome } from '../engine/checker.ts';
import { specKey } from '../engine/discover.ts';
import { concerns } from '../engine/observations.ts';
import { loadSettings, type Settings } from '../engine/settings.ts';
import type { Workspace } from '../engine/workspace.ts';
import type { Update } from '../report/watch-event.ts';
import { LiveTree } from './live-tree.ts';

export interface Changes {
  /** Files or folders that were saved, made or removed. */
  paths: Set<string>;
  /** A file may have come that git has not listed yet. */
  relist: boolean;
  /** HEAD or the index changed. */
  git: boolean;
  /** Anything may have changed. */
  everything: boolean;
}

export interface MonitorOptions {
  /** An editor's texts, by path. They stand in for the files on disk. */
  buffers?: ReadonlyMap<string, string>;
  /** The specs to keep current. Asked again after any change to `buffers`. By default, all. */
  select?(checker: Checker): SpecRef[];
  onProgress?(done: number, total: number): void;
}

/** A tree holds every text that was read from it, so each serves only this many specs. */
const SPECS_PER_TREE = 50;
/** Past this many changes, asking the cache about every spec is quicker than mapping each change. */
const MOST_CHANGES_MAPPED = 200;

/** Keeps verdicts current by rechecking only the specs that looked at a changed path. One update at a time. */
export class Monitor {
  readonly #workspace: Workspace;
  readonly #options: MonitorOptions;
  readonly #tree: LiveTree;
  #settings: Settings | undefined;
  #specs: SpecRef[] = [];
  #outcomes = new Map<string, Outcome>();

  constructor(workspace: Workspace, options: MonitorOptions = {}) {
    this.#workspace = workspace;
    this.#options = options;
    this.#tree = new LiveTree(workspace, options.buffers);
  }

  /** A checker of the files as they are now. Undefined until an update has succeeded. */
  async checker(): Promise<Checker | undefined> {
    return this.#settings && this.#open(this.#settings);
  }

  /** After a failure, such as an invalid config, the next update starts from scratch. */
  async update(changes: Changes): Promise<Update> {
    try {
      return await this.#update(this.#settings ? changes : { ...changes, everything: true });
    } catch (error) {
      this.#settings = undefined;
      throw error;
    }
  }

  async #update({ paths, relist, git, everything }: Changes): Promise<Update> {
    const saved = [...paths];
    const moved = everything || git || (relist && !this.#tree.lists(saved)) ? await this.#tree.relist() : [];
    const changed = [...saved, ...moved];
    const isBroad =
      everything ||
      changed.length > MOST_CHANGES_MAPPED ||
      changed.some((path) => path === CONFIG_FILE || path === BASELINE_FILE || this.#tree.isLinkedTo(path));
    if (isBroad || !this.#settings)
      this.#settings = await loadSettings(await this.#tree.open(), this.#workspace.cache);
    const settings = this.#settings;
    if (isBroad || moved.length > 0 || this.#options.select) {
      const checker = await this.#open(settings);
      this.#specs = this.#options.select?.(checker) ?? checker.discover();
    }

    const before = this.#outcomes;
    const isHit = (spec: SpecRef, by: readonly string[]): boolean => {
      const seen = before.get(specKey(spec))?.observations;
      return !seen || by.some((path) => concerns(seen, path));
    };
    const fresh = await this.#check(
      this.#specs.filter((spec) => isBroad || isHit(spec, changed)),
      settings,
    );
    const rechecked = [...fresh].flatMap(([key, { spec, verdict }]) => {
      const wasSaved = saved.length <= MOST_CHANGES_MAPPED && isHit(spec, saved);
      return verdict && (wasSaved || !isSameVerdict(verdict, before.get(key)?.verdict)) ? [verdict] : [];
    });
    const after = new Map<string, Outcome>();
    const verdicts: Verdict[] = [];
    for (const key of this.#specs.map(specKey)) {
      const outcome = (fresh.get(key) ?? before.get(key)) as Outcome;
      after.set(key, outcome);
      if (outcome.verdict)
        verdicts.push(fresh.has(key) ? outcome.verdict : { ...outcome.verdict, cached: true });
    }
    const removed = [...before].flatMap(([key, { verdict }]) =>
      verdict && !after.get(key)?.verdict ? [verdict.path] : [],
    );
    this.#outcomes = after;
    return { verdicts, rechecked, removed };
  }

  async #check(specs: readonly SpecRef[], settings: Settings): Promise<Map<string, Outcome>> {
    const outcomes = new Map<string, Outcome>();
    for (let start = 0; start < specs.length; start += SPECS_PER_TREE) {
      const checker = await this.#open(settings);
      for (const outcome of await checker.checkAll(specs.slice(start, start + SPECS_PER_TREE)))
        outcomes.set(specKey(outcome.spec), outcome);
      this.#options.onProgress?.(outcomes.size, specs.length);
      // Checking never waits for the disk, and would keep timers and signals from being served.
      await breathe();
    }
    return outcomes;
  }

  async #open(settings: Settings): Promise<Checker> {
    return new Checker(await this.#tree.open(), this.#workspace.cache, settings);
  }
}

function isSameVerdict(now: Verdict, before: Verdict | undefined): boolean {
  return JSON.stringify({ ...now, cached: before?.cached }) === JSON.stringify(before);
}
