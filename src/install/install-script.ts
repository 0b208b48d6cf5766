import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Repository } from '../git/repository.ts';
import type { Drafts } from './drafts.ts';
import { JsonFile } from './json-file.ts';
import { foldersToHere, type Manifest } from './project.ts';

const SCRIPTS = ['prepare', 'postinstall'];

// Each command passes where its program is absent, as it is with --omit=dev.
export const SETUP = 'specgate setup || exit 0';
/** pnpm and Yarn do not put the husky that specgate depends on in a script's PATH. */
export const SETUP_WITH_HUSKY = 'specgate setup --husky || exit 0';

export function huskyCommand({ folder }: Manifest): string {
  if (folder === '') return 'husky || exit 0';
  return `cd ${posix.relative(folder, '')} && husky ${JSON.stringify(`${folder}/.husky`)} || exit 0`;
}

/** Whether installing the package runs a script that mentions this. */
export function runsAtInstall({ json }: Manifest, text: string): boolean {
  return SCRIPTS.some((name) => String(json.get('scripts', name)).includes(text));
}

/** From version 2 on, Yarn runs no `prepare` script. */
function scriptName(repository: Repository, { json }: Manifest): string {
  const hasSettings = foldersToHere(repository).some((folder) =>
    existsSync(join(repository.root, folder, '.yarnrc.yml')),
  );
  return hasSettings || /^yarn@(?!1\.)/.test(String(json.get('packageManager'))) ? 'postinstall' : 'prepare';
}

export function addAtInstall(
  repository: Repository,
  drafts: Drafts,
  manifest: Manifest,
  command: string,
): void {
  const json = new JsonFile(manifest.path, drafts.read(manifest.path));
  const at = ['scripts', scriptName(repository, manifest)];
  const existing = String(json.get(...at) ?? '').replace(/; ?$/, '');
  json.set(at, existing ? `${existing} && (${command})` : command);
  drafts.write(manifest.path, json.text);
}

/** Takes back only what addAtInstall writes. False if that was not there. */
export function removeAtInstall(drafts: Drafts, { path }: Manifest, command: string): boolean {
  const json = new JsonFile(path, drafts.read(path));
  const before = json.text;
  for (const name of SCRIPTS) {
    const script = String(json.get('scripts', name));
    const rest = script.replace(` && (${command})`, '');
    if (script === command) json.prune(['scripts', name]);
    else if (rest !== script) json.set(['scripts', name], rest);
  }
  drafts.write(path, json.text);
  return json.text !== before;
}
