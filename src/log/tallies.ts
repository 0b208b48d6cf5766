import { Baseline } from '../config/baseline.ts';
import type { Config } from '../core/config.ts';
import type { Progress } from '../core/finding.ts';
import type { SpecRef } from '../core/format.ts';
import { Checker, type LoadedSpec } from '../engine/checker.ts';
import { specsOf } from '../engine/discover.ts';
import { featuresLocator } from '../formats/features/discover.ts';
import { goalSpecsOf } from '../guard/goals/specs/paths.ts';
import { type Tallies, UNITS } from '../report/log/data.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import { Cache } from '../state/cache.ts';

/** By the path of each spec. One that is gone has no counts. */
export type SpecProgress = Map<string, Progress>;

/** Enough to share each git call among many specs, and few enough to keep few models in memory. */
const BATCH_SIZE = 50;

/** The lists and the Markdown specs whose progress these files may hold, ignored or not. */
export function countedSpecs(paths: readonly string[], config: Config): SpecRef[] {
  return [...specsOf(paths, { ...config, ignore: [] }, [featuresLocator]), ...goalSpecsOf(paths, config)];
}

export function loadSpec(files: FileTree, spec: SpecRef, config: Config): Promise<LoadedSpec | undefined> {
  return new Checker(files, new Cache(), { config, baseline: new Baseline([]) }).load(spec);
}

export async function progressOf(
  files: FileTree,
  specs: readonly SpecRef[],
  config: Config,
): Promise<SpecProgress> {
  const progress: SpecProgress = new Map();
  for (let start = 0; start < specs.length; start += BATCH_SIZE) {
    const batch = specs.slice(start, start + BATCH_SIZE).map(async (spec) => {
      const loaded = await loadSpec(files, spec, config);
      const { features, tasks } = loaded?.format.progress?.(loaded.model) ?? {};
      progress.set(spec.path, { features, tasks });
    });
    await Promise.all(batch);
  }
  return progress;
}

export function sumOf(progress: SpecProgress): Tallies {
  const sums = { features: { done: 0, total: 0 }, tasks: { done: 0, total: 0 } };
  for (const each of progress.values()) {
    for (const unit of UNITS) {
      sums[unit].done += each[unit]?.done ?? 0;
      sums[unit].total += each[unit]?.total ?? 0;
    }
  }
  return sums;
}
