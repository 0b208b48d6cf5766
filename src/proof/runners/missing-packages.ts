import { posix } from 'node:path';
import type { Snapshot } from '../../core/snapshot.ts';
import { dependenciesOf, inFolder, installCommand, installedAt, manifestOf, nearestWith } from './project.ts';
import type { RunOptions, TestRun } from './run.ts';
import { bareRun } from './runner.ts';

const NOT_FOUND =
  /(?:Cannot find (?:module|package)|Failed to resolve import) ['"][^./]|: (?:command )?not found$/m;

/** Tells a failure that comes from a project whose packages were never installed. */
export async function missingPackages(
  { root, files }: RunOptions,
  folder: string,
  output: string,
): Promise<TestRun | undefined> {
  if (!NOT_FOUND.test(output) && !/node_modules (?:missing|state file)/.test(output)) return undefined;
  if (installedAt(root, folder, 'node_modules') || installedAt(root, folder, '.pnp.cjs')) return undefined;
  if (dependenciesOf(await manifestOf(files, folder)).length === 0) return undefined;
  const detail = `The packages of ${posix.join(folder, 'package.json')} are not installed.`;
  return bareRun('not-installed', detail, await installCommand(files, folder));
}

/** As Python, Poetry and uv say it. */
export const LACKS_PYTEST: RegExp = /(?:No module named |Command not found: |Failed to spawn: `)pytest`?$/m;

export async function pytestInstallCommand(files: Snapshot, folder: string): Promise<string> {
  if ((await nearestWith(files, folder, 'uv.lock')) !== undefined) return inFolder(folder, 'uv sync');
  if ((await nearestWith(files, folder, 'poetry.lock')) !== undefined)
    return inFolder(folder, 'poetry install');
  return 'python3 -m pip install pytest';
}
