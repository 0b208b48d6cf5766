import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';

const NAME = process.platform === 'win32' ? 'specgate.cmd' : 'specgate';

/** The project's own copy, else the one on PATH, as the hooks choose. */
export function findSpecgate(workspaceFolders: readonly string[]): string | undefined {
  const own = workspaceFolders.flatMap(foldersUpToRoot).map((each) => join(each, 'node_modules', '.bin'));
  const onPath = (process.env.PATH ?? '').split(delimiter).filter((each) => isAbsolute(each));
  return [...own, ...onPath].map((each) => join(each, NAME)).find((each) => existsSync(each));
}

/** Up to the root of its repository. What lies above that was never trusted. */
function foldersUpToRoot(start: string): string[] {
  const folders = [start];
  for (let folder = start; !existsSync(join(folder, '.git')); folders.push(folder)) {
    if (dirname(folder) === folder) return [start];
    folder = dirname(folder);
  }
  return folders;
}
