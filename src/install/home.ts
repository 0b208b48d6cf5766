import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve, sep } from 'node:path';
import { shellWord } from '../core/escape.ts';
import type { Repository } from '../git/repository.ts';
import { PACKAGE_ROOT } from '../installation.ts';

/** The package's folder, as the hooks' shell takes it. */
export const HOME: string = resolve(PACKAGE_ROOT).split(sep).join('/');

/** Where init notes what belongs to this machine, and so cannot stand in a tracked file. */
export function notesFolder({ commonDir }: Repository): string {
  return join(commonDir, 'specgate');
}

/** For git's hooks, `home` names the package's folder and then Node's. Agents' hooks run bin/specgate. */
export function noteTexts(): Record<string, string> {
  const nodeFolder = dirname(process.execPath);
  return {
    home: `${HOME}\n${nodeFolder}\n`,
    'bin/specgate': `#!/bin/sh\nPATH=$PATH:${shellWord(nodeFolder)}\nexec node ${shellWord(`${HOME}/bin/specgate.js`)} "$@"\n`,
  };
}

export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

export function holdsNode(folder: string): boolean {
  return ['node', 'node.exe'].some((name) => existsSync(join(folder, name)));
}

/** Which of the things that init noted are still where it saw them. */
export function notedByInit(repository: Repository): { hasPackage: boolean; hasNode: boolean } {
  const file = join(notesFolder(repository), 'home');
  const [home, nodeFolder] = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return {
    hasPackage: Boolean(home && existsSync(join(home, 'hooks', 'start.sh'))),
    hasNode: Boolean(nodeFolder && holdsNode(nodeFolder)),
  };
}
