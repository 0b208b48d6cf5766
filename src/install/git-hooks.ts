import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { CannotCheck, messageOf } from '../core/errors.ts';
import { ancestorsOf } from '../core/paths.ts';
import { quote } from '../core/words.ts';
import { toRepositoryPath } from '../engine/workspace.ts';
import type { Repository } from '../git/repository.ts';
import { HOOK_NAMES } from '../guard/compare/hook-lines.ts';
import { statePath } from '../state/files.ts';
import { machineNotes } from '../state/home.ts';
import { inside, remove, type Step, write } from './edits.ts';
import { unsetHooksPath } from './health.ts';
import { addPrepare, preparesHusky, removePrepare } from './husky.ts';
import { addLine, removeLine } from './scripts.ts';
import {
  activeSite,
  defaultSite,
  entryPoint,
  type HookSite,
  huskySite,
  isExecutable,
  lineAt,
  readHooksPath,
  shownPath,
} from './site.ts';

export interface HookPlan {
  /** The scripts that git will run. */
  site: HookSite;
  /** The project's node_modules, from the root. */
  modules: string;
  steps: Step[];
}

export async function planInstall(repository: Repository): Promise<HookPlan> {
  const sites = await chooseSites(repository);
  const modules = modulesFolder(repository);
  // A cloned repository could have made husky's folder a link to anywhere.
  for (const site of sites.filter(({ isHusky, prefix }) => isHusky && prefix === '')) {
    inside(repository.root, shownPath(repository, entryPoint(site, 'h')));
  }
  const steps = sites.flatMap((site) => [
    ...HOOK_NAMES.flatMap((hook) => addLine(site, hook, modules)),
    ...(site.isHusky ? addPrepare(repository, site) : []),
  ]);
  const notes = machineNotes(repository).flatMap(([file, text]) =>
    write(file, text, { executable: text.startsWith('#!') }),
  );
  return { site: sites[0], modules, steps: [...steps, ...notes] };
}

/** `unsetsHooksPath` holds when husky was there only for specgate, and goes with it. */
export async function planUninstall(
  repository: Repository,
): Promise<{ steps: Step[]; unsetsHooksPath: boolean }> {
  const hooksPath = await readHooksPath(repository);
  const active = activeSite(repository, hooksPath);
  const candidates = [
    active ?? [],
    defaultSite(repository),
    packageFolders(repository).map(huskySite),
  ].flat();
  const sites = new Map(candidates.map((site) => [site.folder, site]));
  const steps: Step[] = [];
  let unsetsHooksPath = false;
  for (const site of sites.values()) {
    const removals = HOOK_NAMES.flatMap((hook) => removeLine(site, hook));
    steps.push(...removals);
    if (!site.isHusky || removals.length === 0) continue;
    const removed = removals.filter((step) => step.verb === 'Removed').map((step) => step.file);
    const left = readdirSync(site.folder).filter((name) => !removed.includes(join(site.folder, name)));
    const prepare = left.every((name) => name === '_') ? removePrepare(repository, site) : [];
    if (prepare.length === 0) continue;
    steps.push(...prepare, ...remove(site.folder));
    unsetsHooksPath ||= site.folder === active?.folder && hooksPath?.scope === 'local';
  }
  const notes = (['home', 'bin', 'command'] as const).map((name) => statePath(repository, name));
  return { steps: [...steps, ...notes.flatMap((file) => remove(file))], unsetsHooksPath };
}

/** Has git run a hook as far as specgate's own program. Gives what went wrong, if anything did. */
export async function probeHook(
  repository: Repository,
): Promise<'fired' | 'unsupported' | { failure: string }> {
  // Hooks from git's config run first, and would take --probe for the message file.
  const listing = ['config', '-z', '--name-only', '--get-regexp', '^hook\\..+\\.event$'];
  const events = await repository.fields(listing, { okExitCodes: [1] });
  const switches = events.map((key) => key.replace(/event$/, 'enabled'));
  const off = switches.flatMap((key) => ['-c', `${key}=false`]);
  const output = await repository
    .text([...off, 'hook', 'run', 'prepare-commit-msg', '--', '--probe'], { allowConfig: switches })
    .catch((error) => messageOf(error).replace(/^git \S+ failed: /, ''));
  if (output.includes('specgate probe: reached')) return 'fired';
  return /'git --help'/.test(output)
    ? 'unsupported'
    : { failure: output || "It ended before specgate's line." };
}

async function chooseSites(repository: Repository): Promise<[HookSite, ...HookSite[]]> {
  const hooksPath = await readHooksPath(repository);
  const active = activeSite(repository, hooksPath);
  if (hooksPath && (!active || hooksPath.scope === 'command')) {
    const fault = `core.hooksPath is ${quote(hooksPath.value)}, so no hook that init installs would run.`;
    throw new CannotCheck(`${fault} First run: ${unsetHooksPath(hooksPath)}`);
  }
  const plain = active ?? defaultSite(repository);
  const huskies = packageFolders(repository).map(huskySite);
  const inUse = huskies.find((site) => existsSync(site.folder) || preparesHusky(repository, site));
  const husky = inUse ?? huskies[0];
  if (hooksPath || !husky) return [plain];
  // husky would switch off the hooks that are in .git/hooks. A project that has it gets the lines for later.
  if (holdsLiveHooks(plain)) return inUse ? [plain, inUse] : [plain];
  return [husky];
}

function holdsLiveHooks(site: HookSite): boolean {
  const names = existsSync(site.folder) ? readdirSync(site.folder) : [];
  const isLive = (name: string): boolean => !name.includes('.') && isExecutable(join(site.folder, name));
  return names.some(isLive) || lineAt(site, 'pre-commit') !== undefined;
}

/** The folders from the root down to the one we stand in, as the repository names them. */
function foldersToHere({ root }: Repository): string[] {
  return ancestorsOf(
    `${toRepositoryPath(root, realpathSync.native('.')) ?? ''}/.`.replace(/^\//, ''),
  ).reverse();
}

function packageFolders(repository: Repository): string[] {
  return foldersToHere(repository)
    .map((folder) => join(repository.root, folder))
    .filter((folder) => existsSync(join(folder, 'package.json')));
}

/** Where the project keeps specgate, else where it would. */
function modulesFolder(repository: Repository): string {
  const folders = foldersToHere(repository);
  const holding = (path: string): string | undefined =>
    folders.find((folder) => existsSync(join(repository.root, folder, path)));
  return posix.join(holding('node_modules/specgate') ?? holding('package.json') ?? '', 'node_modules');
}
