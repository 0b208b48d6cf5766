import { BASELINE_FILE, CONFIG_FILE, type Config } from '../core/config.ts';
import { claimedSpec } from '../engine/discover.ts';
import { featuresLocator } from '../formats/features/discover.ts';
import type { Repository } from '../git/repository.ts';
import type { GuardedChange } from './change.ts';
import type { ListComparison } from './compare-list.ts';
import { isHookPath } from './hook-lines.ts';
import type { Side } from './side.ts';

export const SETTINGS_FILES: readonly string[] = [CONFIG_FILE, BASELINE_FILE];

/** What the guard takes a path for, if anything. `ignore` plays no part. */
export function guardedKind(path: string, config: Config): GuardedChange['kind'] | undefined {
  if (SETTINGS_FILES.includes(path)) return 'settings';
  if (isHookPath(path)) return 'hook';
  return claimedSpec(featuresLocator, path, config) === path ? 'list' : undefined;
}

/** The one comparison behind every hook, the editor and CI. Undefined when the path held nothing to guard. */
export async function comparePath(
  repository: Repository,
  config: Config,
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
