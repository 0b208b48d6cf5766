import { join } from 'node:path';
import { folderOf } from '../../../core/paths.ts';
import { installCommand, installedAt } from '../project.ts';
import type { TestRun } from '../run.ts';
import { type Batch, bareRun } from '../runner.ts';

/** The path of a file in one of the project's packages. */
export function packageFile(
  { root, targets, folder }: Batch,
  name: string,
  file: string,
): string | undefined {
  return installedAt(root, targets[0] ? folderOf(targets[0].path) : folder, join('node_modules', name, file));
}

export async function notInstalled({ files, folder }: Batch, name: string): Promise<TestRun> {
  return bareRun('not-installed', `${name} is not installed.`, await installCommand(files, folder, name));
}
