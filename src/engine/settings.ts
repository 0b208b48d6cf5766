import { Baseline } from '../config/baseline.ts';
import { BASELINE_FILE, CONFIG_FILE, type Config, DEFAULT_CONFIG } from '../core/config.ts';
import type { Snapshot } from '../core/snapshot.ts';
import type { TextFile } from '../core/text-file.ts';
import type { Cache } from '../state/cache.ts';

export interface Settings {
  config: Config;
  baseline: Baseline;
}

/** Validated through the cache, since checking rule ids loads every format. Throws CannotCheck if invalid. */
export async function resolveConfig(file: TextFile | undefined, cache: Cache): Promise<Config> {
  if (!file) return DEFAULT_CONFIG;
  return cache.remember(CONFIG_FILE, file.text, async () =>
    (await import('../config/parse.ts')).parseConfig(file),
  );
}

async function resolveBaseline(file: TextFile | undefined, cache: Cache): Promise<Baseline> {
  if (!file) return new Baseline([]);
  const parse = async () => (await import('../config/parse.ts')).parseBaseline(file);
  return new Baseline(await cache.remember(BASELINE_FILE, file.text, parse));
}

export async function loadSettings(files: Snapshot, cache: Cache): Promise<Settings> {
  const [config, baseline] = await Promise.all([files.read(CONFIG_FILE), files.read(BASELINE_FILE)]);
  return { config: await resolveConfig(config, cache), baseline: await resolveBaseline(baseline, cache) };
}
