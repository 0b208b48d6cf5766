import { existsSync } from 'node:fs';
import type { Config } from '../../core/config.ts';
import { telltaleOf } from '../../core/globs.ts';
import { filesBehindLinks } from '../../engine/commit.ts';
import { LOCATORS } from '../../formats/registry.ts';
import type { Repository } from '../../git/repository.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import { readState, type StateName, statePath, writeState } from '../../state/files.ts';

/** Lets hooks/run.sh pass over later commits without reading the config, for as long as its key stays the same. */
export function notePlaces(repository: Repository, key: string, config: Config): void {
  const globs = [
    ...Object.values(config.paths).flat(),
    ...LOCATORS.flatMap((locator) => locator.configuredGlobs?.(config) ?? []),
  ];
  note(repository, 'places', [key, ...new Set(globs.map(telltaleOf))]);
}

/** Tells hooks/run.sh of the files behind linked specs, which it would not know by their own names. */
export async function noteLinks(
  repository: Repository,
  trees: readonly FileTree[],
  config: Config,
): Promise<void> {
  note(repository, 'links', await filesBehindLinks(trees, config));
}

function note(repository: Repository, name: StateName, lines: readonly string[]): void {
  const text = lines.map((line) => `${line}\n`).join('');
  try {
    if (!existsSync(statePath(repository, name)) || readState(repository, name) !== text)
      writeState(repository, name, text);
  } catch {
    // A full or read-only disk costs only time.
  }
}
