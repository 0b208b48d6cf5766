import type { Config } from '../../core/config.ts';
import { BASELINE_FILE, CONFIG_FILE } from '../../core/config.ts';
import { claimedSpec } from '../../engine/discover.ts';
import { featuresLocator } from '../../formats/features/discover.ts';
import type { GuardedChange } from './change.ts';
import { isHookPath } from './hook-lines.ts';

export const SETTINGS_FILES: readonly string[] = [CONFIG_FILE, BASELINE_FILE];

/** What a commit is judged by. All of it comes from its parent. */
export interface GuardConfig extends Config {
  /** For a list or a settings file that is a link: the file behind it, which is guarded in its name. */
  targets?: ReadonlyMap<string, string>;
  /** The paths that may hold a list. */
  lists?(): readonly string[];
}

/** The name that a file is guarded in: its own, else that of a link to it. */
export function guardedName(path: string, config: GuardConfig): string {
  if (!config.targets?.size || kindByName(path, config)) return path;
  return (
    [...SETTINGS_FILES, ...config.targets.keys()].find((link) => config.targets?.get(link) === path) ?? path
  );
}

/** What the guard takes a path for, if anything. `ignore` plays no part. */
export function guardedKind(path: string, config: GuardConfig): GuardedChange['kind'] | undefined {
  return kindByName(guardedName(path, config), config);
}

function kindByName(path: string, config: Config): GuardedChange['kind'] | undefined {
  if (SETTINGS_FILES.includes(path)) return 'settings';
  if (isHookPath(path)) return 'hook';
  return claimedSpec(featuresLocator, path, config) === path ? 'list' : undefined;
}
