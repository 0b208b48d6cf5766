import { existsSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ancestorsOf } from '../core/paths.ts';
import { toRepositoryPath } from '../engine/workspace.ts';
import type { Repository } from '../git/repository.ts';
import { readIfThere } from './edits.ts';
import { JsonFile } from './json-file.ts';

/** A package.json, as it is on disk. */
export interface Manifest {
  /** Both from the root. */
  folder: string;
  path: string;
  json: JsonFile;
  versionOf(dependency: string): string | undefined;
}

/** The folders from the root down to the one we stand in, as the repository names them. */
export function foldersToHere({ root }: Repository): string[] {
  return ancestorsOf(
    `${toRepositoryPath(root, realpathSync.native('.')) ?? ''}/.`.replace(/^\//, ''),
  ).reverse();
}

export function manifestsToHere(repository: Repository): Manifest[] {
  return manifestsIn(repository, foldersToHere(repository));
}

export function manifestsIn(repository: Repository, folders: readonly string[]): Manifest[] {
  return [...new Set(folders)].flatMap((folder) => {
    const path = posix.join(folder, 'package.json');
    const text = readIfThere(join(repository.root, path));
    if (text === undefined) return [];
    const json = new JsonFile(path, text);
    const versionOf = (name: string): string | undefined =>
      ['devDependencies', 'dependencies', 'optionalDependencies']
        .map((kind) => json.get(kind, name))
        .find((version) => typeof version === 'string');
    return { folder, path, json, versionOf };
  });
}

/** Where the project keeps specgate, else where it would. */
export function modulesFolder(repository: Repository): string {
  const folders = foldersToHere(repository);
  const holding = (path: string): string | undefined =>
    folders.find((folder) => existsSync(join(repository.root, folder, path)));
  return posix.join(holding('node_modules/specgate') ?? holding('package.json') ?? '', 'node_modules');
}
