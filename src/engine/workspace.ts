import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { CONFIG_FILE } from '../core/config.ts';
import { CannotCheck } from '../core/errors.ts';
import { LOCATORS } from '../formats/registry.ts';
import { findRepository, type Repository } from '../git/repository.ts';
import { Cache } from '../state/cache.ts';
import { statePath } from '../state/files.ts';

export interface Workspace {
  root: string;
  /** Absent outside git, where only the working tree can be checked and nothing is cached. */
  repository?: Repository;
  cache: Cache;
}

export async function openWorkspace(folder: string, { useCache = true } = {}): Promise<Workspace> {
  const repository = await findRepository(folder);
  if (!repository) return { root: projectRoot(realpathSync(folder)), cache: new Cache() };
  return workspaceOf(repository, useCache);
}

export function workspaceOf(repository: Repository, useCache = true): Workspace {
  const cache = new Cache(useCache ? statePath(repository, 'cache') : undefined);
  return { root: repository.root, repository, cache };
}

export function requireRepository(workspace: Workspace, job: string): Repository {
  if (workspace.repository) return workspace.repository;
  throw new CannotCheck(`${job} needs a git repository, and ${workspace.root} is not in one.`);
}

/** A path on disk as the repository names it. Undefined when it lies outside. */
export function toRepositoryPath(root: string, diskPath: string): string | undefined {
  const path = relative(root, resolve(diskPath));
  if (path.split(sep)[0] !== '..' && !isAbsolute(path)) return path.split(sep).join('/');
  // The root is a real path, and the same place may be named through a link, as /tmp is on macOS.
  const existing = foldersUpFrom(resolve(diskPath)).find((folder) => existsSync(folder)) ?? diskPath;
  const real = join(realpathSync(existing), relative(existing, diskPath));
  return real === resolve(diskPath) ? undefined : toRepositoryPath(root, real);
}

/** The same for a path that a user gave, which must lie inside. */
export function requireRepositoryPath(root: string, diskPath: string): string {
  const path = toRepositoryPath(root, diskPath);
  if (path === undefined)
    throw new CannotCheck(`${diskPath} lies outside ${root}; expected a path inside it.`);
  return path;
}

/** Outside git: the folder with the config, else the one above the specs that we stand in, else this one. */
function projectRoot(folder: string): string {
  const upwards = foldersUpFrom(folder);
  const configured = upwards.find((each) => existsSync(join(each, CONFIG_FILE)));
  const homes = LOCATORS.flatMap((locator) => locator.homes ?? []);
  const home = upwards.slice(0, 4).findLast((each) => homes.includes(basename(each)));
  return configured ?? (home ? dirname(home) : folder);
}

export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}
