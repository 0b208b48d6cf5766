import type { CheckSettings, Config, RuleLevel } from '../core/config.ts';
import type { SpecRef } from '../core/format.ts';
import { isUnderGlobs } from '../core/globs.ts';

export interface SpecSettings {
  profile: string;
  levels: Record<string, RuleLevel>;
}

export function settingsFor({ locator, path }: SpecRef, config: Config): SpecSettings {
  const chosen = layersAt(path, config).findLast((layer) => layer.profiles[locator.id])?.profiles[locator.id];
  return { profile: chosen ?? locator.defaultProfile(path), levels: levelsAt(path, config) };
}

export function levelsAt(specPath: string, config: Config): SpecSettings['levels'] {
  return Object.assign({}, ...layersAt(specPath, config).map((layer) => layer.rules));
}

function layersAt(specPath: string, config: Config): CheckSettings[] {
  return [config, ...config.overrides.filter((override) => isUnderGlobs(specPath, override.paths))];
}
