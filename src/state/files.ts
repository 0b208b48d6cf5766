import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf } from '../core/errors.ts';
import type { Repository } from '../git/repository.ts';

/** All that specgate keeps under the git dir, and whether it belongs to one worktree or to all of them. */
const STATE = {
  /** Verdicts and other results that can be computed again. */
  cache: 'worktree',
  approvals: 'worktree',
  /** The last results of `verify`. */
  verified: 'worktree',
  /** What the project's tests said, and on which content. */
  proofs: 'worktree',
  /** The daemon's record, stop request and log. */
  daemon: 'worktree',
  /** The start of the name of a folder with the edits of specs and tests that a repair was refused. */
  'refused-repair': 'worktree',
  // hooks/run.sh reads these five, and writes `stamp`.
  foreseen: 'worktree',
  guarded: 'worktree',
  links: 'worktree',
  places: 'worktree',
  stamp: 'worktree',
  // Where this machine has specgate: for hooks/start.sh, which writes `command`, and for agents' hooks.
  home: 'shared',
  command: 'shared',
  bin: 'shared',
  /** The copies that `restore` saves. They must outlive a linked worktree. */
  restored: 'shared',
} as const;

export type StateName = keyof typeof STATE;

export function statePath({ gitDir, commonDir }: Repository, name: StateName): string {
  return join(STATE[name] === 'shared' ? commonDir : gitDir, 'specgate', name);
}

export function readState(repository: Repository, name: StateName): string {
  try {
    return readFileSync(statePath(repository, name), 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return '';
    throw error;
  }
}

export function writeState(repository: Repository, name: StateName, text: string): void {
  const file = statePath(repository, name);
  mkdirSync(dirname(file), { recursive: true });
  writeAtomically(file, text);
}

/** All writers share one name for the draft, so killed ones leave no pile of files. */
export function writeAtomically(file: string, text: string): void {
  writeFileSync(`${file}.new`, text);
  renameSync(`${file}.new`, file);
}
