import type { Repository } from '../../git/repository.ts';
import type { GuardConfig } from './guarded-files.ts';
import { guardedKind } from './guarded-files.ts';
import type { ListComparison } from './list.ts';
import type { Side } from './side.ts';

/** The one comparison behind every hook, the editor and CI. Undefined when the path held nothing to guard. */
export async function comparePath(
  repository: Repository,
  config: GuardConfig,
  path: string,
  sides: readonly [Side, Side],
): Promise<ListComparison | undefined> {
  const kind = guardedKind(path, config);
  if (kind === 'list') return (await import('./list.ts')).compareList(repository, config, path, sides);
  const { compareHook, compareSettings } = await import('./own-files.ts');
  const [before, after] = await Promise.all(sides.map((side) => side.read(path)));
  if (kind === 'settings') return { change: compareSettings(path, before, after) };
  return before && { change: compareHook(path, before, after) };
}
