import { withoutPassesValues } from '../../formats/features/discover.ts';
import type { Cache } from '../../state/cache.ts';
import type { GuardConfig } from '../compare/guarded-files.ts';
import { guardedName } from '../compare/guarded-files.ts';
import { type Side, treeSide } from '../compare/side.ts';

/** Every path that an entry of a feature's `tests` may mean. */
export async function listedTests(side: Side, config: GuardConfig, cache: Cache): Promise<Set<string>> {
  const perList = (config.lists?.() ?? []).map(async (path) => {
    // From the tree, since each path that a commit is asked for alone costs a git call.
    const version = await treeSide(await side.tree()).read(path);
    if (!version?.file.text.includes('"tests"')) return [];
    const input = JSON.stringify([withoutPassesValues(version.file.text), config.paths]);
    return cache.remember(`tests of ${path}`, input, async () => {
      const { listInVersion } = await import('../compare/list-version.ts');
      const { possiblePaths } = await import('../../formats/features/read/test-files.ts');
      const entries =
        listInVersion(version, path, config)?.features.flatMap(({ tests }) => tests?.entries ?? []) ?? [];
      return [...new Set(entries.flatMap(({ text }) => possiblePaths(text, guardedName(path, config))))];
    });
  });
  return new Set((await Promise.all(perList)).flat());
}
