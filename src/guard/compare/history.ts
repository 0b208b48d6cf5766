import { CONFIG_FILE, type Config, DEFAULT_CONFIG } from '../../core/config.ts';
import { CannotCheck, UnreadableFile } from '../../core/errors.ts';
import { resolveConfig } from '../../engine/settings.ts';
import type { Repository } from '../../git/repository.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import type { Cache } from '../../state/cache.ts';
import { type GuardConfig, guardedKind } from './guarded-files.ts';
import { isHookPath } from './hook-lines.ts';
import { blobSide, type Side, treeSide, type Version } from './side.ts';

/** A workspace that is known to be in git. */
export interface GuardedRepository {
  repository: Repository;
  cache: Cache;
}

const VERSIONS_AT_ONCE = 25;

/** A file as a side has it, then each earlier version back to where it was made. */
export async function* versionsOf(
  repository: Repository,
  side: Side,
  path: string,
): AsyncIterable<{ side: Side; version: Version }> {
  const version = await side.read(path);
  if (!version) return;
  yield { side, version };
  if (side.commit === undefined) return;
  const commits = await repository.text(['rev-list', '--topo-order', side.commit, '--', `:(literal)${path}`]);
  const earlier = commits.split('\n').slice(1);
  while (earlier.length > 0) {
    const batch = earlier.splice(0, VERSIONS_AT_ONCE).map((commit) => blobSide(repository, commit));
    await Promise.all(batch.map((each) => each.read(path)));
    for (const side of batch) {
      const version = await side.read(path);
      if (!version) return;
      yield { side, version };
    }
  }
}

/** The config that the guard obeys: the parent's last valid one, else the defaults. */
export async function guardConfig(
  where: GuardedRepository,
  parent: FileTree,
  commit?: string,
): Promise<GuardConfig> {
  const [config, links] = await Promise.all([
    lastValidConfig(where, treeSide(parent, commit)),
    parent.links(),
  ]);
  const guarded = links.filter(([link]) => guardedKind(link, config) && !isHookPath(link));
  const own = { ...config, targets: new Map(guarded) };
  let lists: string[] | undefined;
  return {
    ...own,
    lists: () => (lists ??= parent.pathsBelow('').filter((path) => guardedKind(path, own) === 'list')),
  };
}

async function lastValidConfig({ repository, cache }: GuardedRepository, parent: Side): Promise<Config> {
  for await (const { version } of versionsOf(repository, parent, CONFIG_FILE)) {
    try {
      if (!version.oddity) return await resolveConfig(version.file, cache);
    } catch (error) {
      if (!(error instanceof CannotCheck || error instanceof UnreadableFile)) throw error;
    }
  }
  return DEFAULT_CONFIG;
}
