import { setImmediate as breathe } from 'node:timers/promises';
import type { Claim } from '../core/claim.ts';
import type { Config } from '../core/config.ts';
import { DEFAULT_CONFIG } from '../core/config.ts';
import type { Finding, Verdict } from '../core/finding.ts';
import type { SpecRef } from '../core/format.ts';
import { Checker, type Outcome } from '../engine/checker.ts';
import { specKey, specsOf } from '../engine/discover.ts';
import { concernedBy } from '../engine/observations.ts';
import { loadSettings, type Settings } from '../engine/settings.ts';
import type { Workspace } from '../engine/workspace.ts';
import { readStatus } from '../git/status.ts';
import type { TreeChange } from '../git/trees.ts';
import { SETTINGS_FILES } from '../guard/compare/guarded-files.ts';
import { mayBeGuarded } from '../guard/goals/paths.ts';
import { withGuardFindings } from '../guard/judge/findings.ts';
import { type ListedHead, pendingGuard, readHead } from '../guard/judge/pending.ts';
import { claimsIn } from '../proof/claims-in.ts';
import { withFalseClaims } from '../report/claims.ts';
import type { Update } from '../report/watch-event.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import type { Changes } from './change-queue.ts';
import { LiveTree } from './live-tree.ts';
import { describeUpdate } from './news.ts';

export interface MonitorOptions {
  /** An editor's texts, by path. They stand in for the files on disk, and only their specs are kept current. */
  buffers?: ReadonlyMap<string, string>;
  /** Whether the specs with no open file are kept current too. */
  wantsEverySpec?(): boolean;
  onProgress?(done: number, total: number): void;
}

export interface GitState {
  head: ListedHead;
  staged: readonly TreeChange[];
}

/** A tree keeps every text that was read from it, so a new one is opened after this many specs to free memory. */
const SPECS_PER_TREE = 50;

/** Keeps verdicts current by rechecking only the specs that looked at a changed path. One update at a time. */
export class Monitor {
  readonly #workspace: Workspace;
  readonly #options: MonitorOptions;
  readonly #tree: LiveTree;
  #settings: Settings | undefined;
  #specs: SpecRef[] = [];
  #outcomes = new Map<string, Outcome>();
  #guard: Finding[] = [];
  /** What git last said differs from HEAD, and every path that has changed since. */
  #uncommitted = new Set<string>();
  #git: GitState | undefined;
  #verdicts: Verdict[] = [];
  #proof: Claim[] = [];

  constructor(workspace: Workspace, options: MonitorOptions = {}) {
    this.#workspace = workspace;
    this.#options = options;
    this.#tree = new LiveTree(workspace, options.buffers);
  }

  /** Undefined until an update has succeeded. */
  get config(): Config | undefined {
    return this.#settings?.config;
  }

  /** At least the paths that differ from HEAD. */
  get uncommitted(): ReadonlySet<string> {
    return this.#uncommitted;
  }

  /** What git last said. Undefined outside git. */
  get git(): GitState | undefined {
    return this.#git;
  }

  /** Whether an edit of this file may change a finding. */
  dependsOn(path: string): boolean {
    const { config } = this;
    if (!config || mayBeGuarded(path, config) || specsOf([path], config).length > 0) return true;
    const isConcerned = concernedBy([path]);
    return [...this.#outcomes.values()].some(
      ({ observations }) => !observations || isConcerned(observations),
    );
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
      [this.#settings, this.#verdicts] = [undefined, []];
      throw error;
    }
  }

  async #update({ paths, relist, git, everything }: Changes): Promise<Update> {
    const saved = [...paths];
    const isStale = everything || git || (relist && !this.#tree.lists(saved));
    const moved = isStale ? await this.#tree.relist(this.#settings?.config ?? DEFAULT_CONFIG) : [];
    const changed = [...saved, ...moved];
    const isBroad =
      everything || changed.some((path) => SETTINGS_FILES.includes(path)) || this.#tree.linksTo(changed);
    const files = await this.#tree.open();
    if (isBroad || !this.#settings) this.#settings = await loadSettings(files, this.#workspace.cache);
    const settings = this.#settings;
    const { buffers } = this.#options;
    const open = this.#options.wantsEverySpec?.() ? undefined : buffers?.keys();
    if (open || isBroad || moved.length > 0 || (buffers && relist))
      this.#specs = specsOf(open ?? files.pathsBelow(''), settings.config);

    const before = this.#outcomes;
    const hitBy = (some: readonly string[]): ((spec: SpecRef) => boolean) => {
      const isConcerned = concernedBy(some);
      return (spec) => {
        const seen = before.get(specKey(spec))?.observations;
        return !seen || isConcerned(seen);
      };
    };
    for (const path of changed) this.#uncommitted.add(path);
    const isGuardDue = isBroad || git || changed.some((path) => mayBeGuarded(path, settings.config));
    const [guard, fresh] = await Promise.all([
      isGuardDue ? this.#guardFindings(files, isBroad || git) : this.#guard,
      this.#check(isBroad ? this.#specs : this.#specs.filter(hitBy(changed)), settings),
    ]);
    this.#guard = guard.filter(({ file }) => buffers?.has(file) ?? true);
    this.#outcomes = new Map(
      this.#specs.map(specKey).map((key) => [key, (fresh.get(key) ?? before.get(key)) as Outcome]),
    );

    const own = [...this.#outcomes].flatMap(([key, { verdict }]) => {
      if (verdict && !fresh.has(key)) verdict.cached = true;
      return verdict ?? [];
    });
    const wasSaved = hitBy(saved);
    const touched = [...fresh.values()].filter(({ spec }) => wasSaved(spec));
    const proof = await claimsIn(this.#workspace.repository, { files, config: settings.config }, own);
    const isProofNew = JSON.stringify(proof) !== JSON.stringify(this.#proof);
    const update = describeUpdate(
      this.#verdicts,
      withFalseClaims(withGuardFindings(own, this.#guard), proof),
      touched,
    );
    [this.#verdicts, this.#proof] = [update.verdicts, proof];
    return { ...update, proof, isProofNew };
  }

  /** A plain save moves nothing in git, and so costs no git call. */
  async #guardFindings(files: FileTree, mayHaveMoved: boolean): Promise<Finding[]> {
    const { repository, cache } = this.#workspace;
    if (repository && mayHaveMoved) {
      const [head, status] = await Promise.all([readHead({ repository, cache }), readStatus(repository)]);
      this.#git = { head, staged: status.changes };
      this.#uncommitted = new Set(status.uncommitted);
    }
    const known = { head: this.#git?.head, uncommitted: this.#uncommitted };
    return (await pendingGuard(this.#workspace, files, known)).findings;
  }

  async #check(specs: readonly SpecRef[], settings: Settings): Promise<Map<string, Outcome>> {
    const outcomes = new Map<string, Outcome>();
    for (let start = 0; start < specs.length; start += SPECS_PER_TREE) {
      const checker = await this.#open(settings);
      for (const outcome of await checker.checkAll(specs.slice(start, start + SPECS_PER_TREE)))
        outcomes.set(specKey(outcome.spec), outcome);
      this.#options.onProgress?.(outcomes.size, specs.length);
      // Checking is synchronous, so timers and signals get no turn without this pause.
      await breathe();
    }
    return outcomes;
  }

  async #open(settings: Settings): Promise<Checker> {
    return new Checker(await this.#tree.open(), this.#workspace.cache, settings);
  }
}
