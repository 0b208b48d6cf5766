import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { toRepositoryPath } from '../engine/workspace.ts';
import type { Repository } from '../git/repository.ts';
import { findHookLine, type HookName, type InstalledLine, onlyIn } from '../guard/compare/hook-lines.ts';

/** A folder of hook scripts. */
export interface HookSite {
  folder: string;
  /** Git then runs the stubs in the folder's `_`, and they run the scripts with `sh -e`. */
  isHusky: boolean;
  /** What confines the line to this repository, in a folder that others may use too. */
  prefix: string;
}

export interface HooksPath {
  value: string;
  /** As `git config --show-scope` names it. `command` is `git -c` or the environment. */
  scope: string;
}

export async function readHooksPath(repository: Repository): Promise<HooksPath | undefined> {
  const args = ['config', '-z', '--show-scope', '--type=path', '--get', 'core.hooksPath'];
  const [scope, value] = await repository.fields(args, { okExitCodes: [1] });
  return scope === undefined || value === undefined ? undefined : { scope, value };
}

export function defaultSite({ commonDir }: Repository): HookSite {
  return { folder: join(commonDir, 'hooks'), isHusky: false, prefix: '' };
}

export function huskySite(packageFolder: string): HookSite {
  return { folder: join(packageFolder, '.husky'), isHusky: true, prefix: '' };
}

/** The scripts that git's settings lead to. Undefined when they turn hooks off. */
export function activeSite(repository: Repository, hooksPath: HooksPath | undefined): HookSite | undefined {
  if (!hooksPath) return defaultSite(repository);
  const path = resolve(repository.root, hooksPath.value);
  if (
    /^(?:|\/dev\/null|nul)$/i.test(hooksPath.value) ||
    (existsSync(path) && !statSync(path).isDirectory())
  ) {
    return undefined;
  }
  const isHusky = basename(path) === '_';
  const folder = isHusky ? dirname(path) : path;
  const isOurs = [repository.root, repository.commonDir].some(
    (own) => toRepositoryPath(own, folder) !== undefined,
  );
  return { folder, isHusky, prefix: isOurs ? '' : onlyIn(repository.commonDir) };
}

export function lineAt(site: HookSite, hook: HookName, name: string = hook): InstalledLine | undefined {
  return findHookLine(hook, scriptAt(site, name), site.prefix);
}

/** Empty when there is no such script. */
export function scriptAt(site: HookSite, name: string): string {
  const script = join(site.folder, name);
  return statSync(script, { throwIfNoEntry: false })?.isFile() ? readFileSync(script, 'utf8') : '';
}

/** The file that git itself starts. */
export function entryPoint(site: HookSite, hook: string): string {
  return join(site.folder, site.isHusky ? '_' : '', hook);
}

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** A file's name for a message: from the repository's root where it lies inside. */
export function shownPath({ root }: Repository, file: string): string {
  return toRepositoryPath(root, file) ?? file;
}
