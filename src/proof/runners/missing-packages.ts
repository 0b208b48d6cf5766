import { posix } from 'node:path';
import { dependenciesOf, installCommand, installedAt, manifestOf } from './project.ts';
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
