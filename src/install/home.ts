import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve, sep } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { PACKAGE_ROOT } from '../installation.ts';

/** The package's folder, as the hooks' shell takes it. */
export const HOME: string = resolve(PACKAGE_ROOT).split(sep).join('/');

/** The hooks read this file: the package's folder on its first line, and Node's on the second. */
export function homeFile({ commonDir }: Repository): string {
  return join(commonDir, 'specgate', 'home');
}

export function homeFileText(): string {
  return `${HOME}\n${dirname(process.execPath)}\n`;
}

export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

export function holdsNode(folder: string): boolean {
  return ['node', 'node.exe'].some((name) => existsSync(join(folder, name)));
}

/** Which of the things that init noted are still where it saw them. */
export function notedByInit(repository: Repository): { hasPackage: boolean; hasNode: boolean } {
  const file = homeFile(repository);
  const [home, nodeFolder] = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return {
    hasPackage: Boolean(home && existsSync(join(home, 'hooks', 'start.sh'))),
    hasNode: Boolean(nodeFolder && holdsNode(nodeFolder)),
  };
}
