import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';
import { CannotCheck } from '../core/errors.ts';
import type { Repository } from '../git/repository.ts';
import { readIfThere, type Step, write } from './edits.ts';
import { JsonFile } from './json-file.ts';
import { type HookSite, shownPath } from './site.ts';

const PREPARE = ['scripts', 'prepare'];

/** The script that sets the hooks up in every clone. It passes where husky is absent, as with --omit=dev. */
function prepareCommand(repository: Repository, site: HookSite): string {
  const folder = shownPath(repository, site.folder);
  if (folder === '.husky') return 'husky || exit 0';
  return `cd ${posix.relative(posix.dirname(folder), '')} && husky ${JSON.stringify(folder)} || exit 0`;
}

function openManifest(repository: Repository, site: HookSite): { file: string; json: JsonFile } | undefined {
  const file = join(dirname(site.folder), 'package.json');
  return existsSync(file)
    ? { file, json: new JsonFile(shownPath(repository, file), readIfThere(file)) }
    : undefined;
}

/** Whether one of the project's own scripts sets husky up. */
export function preparesHusky(repository: Repository, site: HookSite): boolean {
  const scripts = openManifest(repository, site)?.json.get('scripts') as Record<string, unknown> | undefined;
  return [scripts?.prepare, scripts?.postinstall].some((script) => /husky/.test(String(script)));
}

/** Whether installing the project's packages would bring no husky, which specgate itself depends on. */
export function lacksHusky(repository: Repository, site: HookSite): boolean {
  const json = openManifest(repository, site)?.json;
  const declares = (name: string): unknown =>
    json?.get('devDependencies', name) ?? json?.get('dependencies', name);
  return !declares('husky') && !declares('specgate');
}

export function addPrepare(repository: Repository, site: HookSite): Step[] {
  const manifest = openManifest(repository, site);
  if (!manifest || preparesHusky(repository, site)) return [];
  const existing = String(manifest.json.get(...PREPARE) ?? '').replace(/; ?$/, '');
  const command = prepareCommand(repository, site);
  manifest.json.set(PREPARE, existing ? `${existing} && (${command})` : command);
  return write(manifest.file, manifest.json.text);
}

/** Takes back only what addPrepare writes. */
export function removePrepare(repository: Repository, site: HookSite): Step[] {
  const manifest = openManifest(repository, site);
  if (!manifest) return [];
  const script = String(manifest.json.get(...PREPARE));
  const command = prepareCommand(repository, site);
  const appended = ` && (${command})`;
  if (script === command) manifest.json.prune(PREPARE);
  else if (script.endsWith(appended)) manifest.json.set(PREPARE, script.slice(0, -appended.length));
  else return [];
  return write(manifest.file, manifest.json.text);
}

/** Writes husky's stubs and points core.hooksPath at them. */
export function activateHusky(repository: Repository, site: HookSite): void {
  const program = join(dirname(createRequire(import.meta.url).resolve('husky')), 'bin.js');
  // husky works only from the root, does nothing under HUSKY=0, and prints only when it refuses.
  const refusal = execFileSync(process.execPath, [program, shownPath(repository, site.folder)], {
    cwd: repository.root,
    env: { ...process.env, HUSKY: '1' },
    encoding: 'utf8',
  });
  if (refusal) throw new CannotCheck(`husky could not set up: ${refusal}`);
}

export async function deactivateHusky(repository: Repository): Promise<void> {
  await repository.text(['config', '--local', '--unset-all', 'core.hooksPath'], {
    allowConfig: ['core.hookspath'],
  });
}
