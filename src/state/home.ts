import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shellWord } from '../core/escape.ts';
import type { Repository } from '../git/repository.ts';
import { HOME } from '../installation.ts';
import { readState, statePath } from './files.ts';

const HOOK_LAUNCHER = `#!/bin/sh\nread -r home <"\${0%/*}/../home" && exec sh "$home/bin/specgate-hook" "$@"\n`;

/** Notes what belongs to this machine, and so cannot stand in a tracked file: the package's folder and Node's. */
export function machineNotes(repository: Repository): [file: string, text: string][] {
  const nodeFolder = dirname(process.execPath);
  const launcher = `#!/bin/sh\nPATH=$PATH:${shellWord(nodeFolder)}\nexec node ${shellWord(`${HOME}/bin/specgate.js`)} "$@"\n`;
  return [
    [statePath(repository, 'home'), `${HOME}\n${nodeFolder}\n`],
    [join(statePath(repository, 'bin'), 'specgate'), launcher],
    [join(statePath(repository, 'bin'), 'specgate-hook'), HOOK_LAUNCHER],
  ];
}

export function holdsNode(folder: string): boolean {
  return ['node', 'node.exe'].some((name) => existsSync(join(folder, name)));
}

/** Which of the things that init noted are still where it saw them. */
export function notedByInit(repository: Repository): { hasPackage: boolean; hasNode: boolean } {
  const [home, nodeFolder] = readState(repository, 'home').split('\n');
  return {
    hasPackage: Boolean(home && existsSync(join(home, 'hooks', 'start.sh'))),
    hasNode: Boolean(nodeFolder && holdsNode(nodeFolder)),
  };
}
