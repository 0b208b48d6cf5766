import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { UnreadableFile } from '../../core/errors.ts';
import { shellWord } from '../../core/escape.ts';
import { ancestorsOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { Parsed } from './read/json.ts';

export const PYTHON_FILES: readonly string[] = [
  'pyproject.toml',
  'pytest.ini',
  'setup.cfg',
  'setup.py',
  'tox.ini',
  'requirements.txt',
];
const LOCK_FILES = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
};

/** Empty for a file that is absent or refused. The runner has the last word on those. */
export async function textOf(files: Snapshot, ...parts: string[]): Promise<string> {
  try {
    return (await files.read(posix.join(...parts)))?.text ?? '';
  } catch (error) {
    if (error instanceof UnreadableFile) return '';
    throw error;
  }
}

export async function holds(files: Snapshot, folder: string, ...names: string[]): Promise<boolean> {
  for (const name of names)
    if (['file', 'empty'].includes(await files.kind(posix.join(folder, name)))) return true;
  return false;
}

/** The folder itself, then those above it. */
export function upFrom(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...ancestorsOf(folder)];
}

export async function nearestWith(
  files: Snapshot,
  folder: string,
  ...names: string[]
): Promise<string | undefined> {
  for (const each of upFrom(folder)) if (await holds(files, each, ...names)) return each;
  return undefined;
}

/** Looks on the disk, since what is installed is ignored by git. */
export function installedAt(root: string, folder: string, path: string): string | undefined {
  return upFrom(folder)
    .map((each) => join(root, each, path))
    .find((each) => existsSync(each));
}

/** A folder's package.json. Empty if it is absent or broken. */
export async function manifestOf(files: Snapshot, folder: string): Promise<Parsed> {
  const text = await textOf(files, folder, 'package.json');
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

export function dependenciesOf(manifest: Parsed): string[] {
  return Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
}

/** The package manager of a folder, and the folder from which it installs. */
export async function packageManagerOf(
  files: Snapshot,
  folder: string,
): Promise<{ name: string; home: string }> {
  for (const home of upFrom(folder)) {
    const declared = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec((await manifestOf(files, home)).packageManager);
    if (declared) return { name: declared[0], home };
    for (const [lock, name] of Object.entries(LOCK_FILES))
      if (await holds(files, home, lock)) return { name, home };
  }
  return { name: 'npm', home: folder };
}

/** A command as it is typed at the repository's root. */
export function inFolder(folder: string, command: string): string {
  return folder === ''
    ? command
    : `cd ${shellWord(folder.startsWith('-') ? `./${folder}` : folder)} && ${command}`;
}

/** The command that installs a folder's packages, or adds one that it does not list. */
export async function installCommand(files: Snapshot, folder: string, needed?: string): Promise<string> {
  const { name, home } = await packageManagerOf(files, folder);
  const manifests = await Promise.all(upFrom(folder).map((each) => manifestOf(files, each)));
  if (needed === undefined || manifests.flatMap(dependenciesOf).includes(needed))
    return inFolder(home, `${name} install`);
  return inFolder(folder, `${name} ${name === 'npm' ? 'install' : 'add'} -D ${needed}`);
}
