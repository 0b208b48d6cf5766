import type { Baseline } from '../config/baseline.ts';
import { settingsFor } from '../config/spec-settings.ts';
import { foldCauses } from '../core/causes.ts';
import type { Config } from '../core/config.ts';
import { digest } from '../core/digest.ts';
import { UnreadableFile } from '../core/errors.ts';
import { isError, type Verdict } from '../core/finding.ts';
import type { Format, Locator, SpecRef } from '../core/format.ts';
import type { Snapshot } from '../core/snapshot.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import type { Cache } from '../state/cache.ts';
import { specKey, specsOf } from './discover.ts';
import { refusalFinding, runRules } from './findings.ts';
import { type Observation, recording, stillHold } from './observations.ts';
import { loadSettings, type Settings } from './settings.ts';

export interface Outcome {
  spec: SpecRef;
  /** Absent when the path proved to hold no spec. */
  verdict?: Verdict;
  observations: Observation[];
}

export interface LoadedSpec {
  format: Format<unknown>;
  model: unknown;
}

type Judgement = Pick<Verdict, 'findings' | 'progress'>;

interface CacheEntry {
  config: string;
  observations: Observation[];
  judgement?: Judgement;
}

/** Enough to share each git call among many specs, and few enough to keep few models in memory. */
const BATCH_SIZE = 100;

/** Judges the specs of one snapshot. Every front end gets its verdicts here. */
export class Checker {
  readonly files: FileTree;
  readonly cache: Cache;
  readonly config: Config;
  readonly baseline: Baseline;
  readonly #configDigest: string;

  constructor(files: FileTree, cache: Cache, settings: Settings) {
    this.files = files;
    this.cache = cache;
    this.config = settings.config;
    this.baseline = settings.baseline;
    this.#configDigest = digest(JSON.stringify(settings.config));
  }

  /** A checker that obeys the snapshot's own config and baseline. */
  static async open(files: FileTree, cache: Cache): Promise<Checker> {
    return new Checker(files, cache, await loadSettings(files, cache));
  }

  discover(locators?: readonly Locator[]): SpecRef[] {
    return specsOf(this.files.pathsBelow(''), this.config, locators);
  }

  async check(spec: SpecRef): Promise<Outcome> {
    const { locator, path } = spec;
    if (locator.confirm && !(await locator.confirm(path, this.files, this.config))) {
      return { spec, observations: [['read', path, 'unrelated']] };
    }
    const reused = await this.#reuse(spec);
    const { observations, judgement } = reused ?? (await this.#run(spec));
    if (!judgement) return { spec, observations };
    const { profile } = settingsFor(spec, this.config);
    const ok = !judgement.findings.some(isError);
    const verdict = { format: locator.id, path, profile, ok, cached: reused !== undefined, ...judgement };
    const excused = this.baseline.excuse(verdict);
    return { spec, verdict: { ...excused, findings: foldCauses(excused.findings) }, observations };
  }

  async checkAll(
    specs: readonly SpecRef[],
    onProgress?: (done: number, total: number) => void,
  ): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    // Files on disk take no git call, and a model that is dropped at once costs the garbage collector nothing.
    const size = this.files.source.idOf ? BATCH_SIZE : 1;
    while (outcomes.length < specs.length) {
      const batch = specs.slice(outcomes.length, outcomes.length + size);
      outcomes.push(...(await Promise.all(batch.map((spec) => this.check(spec)))));
      onProgress?.(outcomes.length, specs.length);
    }
    return outcomes;
  }

  /** A spec's model, for whatever needs more than its verdict. Undefined if it is no spec or is refused. */
  async load(spec: SpecRef): Promise<LoadedSpec | undefined> {
    if (spec.locator.confirm && !(await spec.locator.confirm(spec.path, this.files, this.config)))
      return undefined;
    const loaded = await this.#load(spec, this.files);
    return loaded instanceof UnreadableFile ? undefined : loaded;
  }

  async #load(spec: SpecRef, files: Snapshot): Promise<LoadedSpec | UnreadableFile | undefined> {
    const format = await spec.locator.open();
    const { profile } = settingsFor(spec, this.config);
    try {
      const model = await format.load(spec.path, { files, config: this.config, profile });
      return model === undefined ? undefined : { format, model };
    } catch (error) {
      if (error instanceof UnreadableFile) return error;
      throw error;
    }
  }

  async #reuse(spec: SpecRef): Promise<CacheEntry | undefined> {
    for (const entry of this.cache.values<CacheEntry>(specKey(spec))) {
      if (entry.config === this.#configDigest && (await stillHold(entry.observations, this.files)))
        return entry;
    }
    return undefined;
  }

  async #run(spec: SpecRef): Promise<CacheEntry> {
    const recorder = recording(this.files);
    const loaded = await this.#load(spec, recorder.files);
    const judgement = loaded && this.#judge(spec, loaded);
    const entry = { config: this.#configDigest, observations: await recorder.observations(), judgement };
    this.cache.add(specKey(spec), entry);
    return entry;
  }

  #judge(spec: SpecRef, loaded: LoadedSpec | UnreadableFile): Judgement {
    if (loaded instanceof UnreadableFile) return { findings: [refusalFinding(spec.locator.id, loaded)] };
    const { format, model } = loaded;
    const findings = runRules(format.rules, model, settingsFor(spec, this.config));
    return format.progress ? { findings, progress: format.progress(model) } : { findings };
  }
}

export function verdictsOf(outcomes: readonly Outcome[]): Verdict[] {
  return outcomes.flatMap((outcome) => outcome.verdict ?? []);
}
