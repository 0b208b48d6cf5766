import type { Config, RuleLevel } from '../core/config.ts';
import type { SpecRef } from '../core/format.ts';
import { isUnderGlobs } from '../core/globs.ts';

export interface SpecSettings {
  profile: string;
  levels: Record<string, RuleLevel>;
}

export function settingsFor({ locator, path }: SpecRef, config: Config): SpecSettings {
  const layers = [config, ...config.overrides.filter((override) => isUnderGlobs(path, override.paths))];
  const chosen = layers.findLast((layer) => layer.profiles[locator.id])?.profiles[locator.id];
  return {
    profile: chosen ?? locator.defaultProfile(path),
    levels: Object.assign({}, ...layers.map((layer) => layer.rules)),
  };
}
