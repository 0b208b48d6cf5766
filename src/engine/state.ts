import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../core/errors.ts';
import type { Repository } from '../git/repository.ts';
import { stateFolder } from './workspace.ts';

/** Files under the git dir. hooks/run.sh reads the last three. */
export type StateFile = 'approvals' | 'verified' | 'guarded' | 'links' | 'places';

export function readState(repository: Repository, name: StateFile): string {
  try {
    return readFileSync(join(stateFolder(repository), name), 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return '';
    throw error;
  }
}

export function writeState(repository: Repository, name: StateFile, text: string): void {
  const file = join(stateFolder(repository), name);
  mkdirSync(stateFolder(repository), { recursive: true });
  writeFileSync(`${file}.new`, text);
  renameSync(`${file}.new`, file);
}
