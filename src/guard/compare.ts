import { BASELINE_FILE, CONFIG_FILE, type Config } from '../core/config.ts';
import { claimedSpec } from '../engine/discover.ts';
import { featuresLocator } from '../formats/features/discover.ts';
import type { Repository } from '../git/repository.ts';
import type { GuardedChange } from './change.ts';
import type { ListComparison } from './compare-list.ts';
import { isHookPath } from './hook-lines.ts';
import type { Side } from './side.ts';

export const SETTINGS_FILES: readonly string[] = [CONFIG_FILE, BASELINE_FILE];

/** What a commit is judged by. All of it comes from its parent. */
export interface GuardConfig extends Config {
  /** For a list or a settings file that is a link: the file behind it, which is guarded in its name. */
  targets?: ReadonlyMap<string, string>;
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

/** The one comparison behind every hook, the editor and CI. Undefined when the path held nothing to guard. */
export async function comparePath(
  repository: Repository,
  config: GuardConfig,
  path: string,
  sides: readonly [Side, Side],
): Promise<ListComparison | undefined> {
  const kind = guardedKind(path, config);
  if (kind === 'list')
    return (await import('./compare-list.ts')).compareList(repository, config, path, sides);
  const { compareHook, compareSettings } = await import('./compare-own-files.ts');
  const [before, after] = await Promise.all(sides.map((side) => side.read(path)));
  if (kind === 'settings') return { change: compareSettings(path, before, after) };
  return before && { change: compareHook(path, before, after) };
}
