import type { Repository } from '../git/repository.ts';
import { readState, writeState } from './files.ts';

/** Each is a line of its own, so a damaged file loses approvals and never makes one. */
export interface Approval {
  fingerprint: string;
  /** HEAD when it was given. */
  since: string;
  path: string;
}

export const NO_COMMIT = '-';

export function readApprovals(repository: Repository): Approval[] {
  return readState(repository, 'approvals')
    .split('\n')
    .flatMap((line) => {
      const [, fingerprint, since, path] = /^(\S+) ([0-9a-f]+|-) (.+)$/.exec(line) ?? [];
      return fingerprint && since && path ? [{ fingerprint, since, path }] : [];
    });
}

export function writeApprovals(repository: Repository, approvals: readonly Approval[]): void {
  const lines = approvals.map(({ fingerprint, since, path }) => `${fingerprint} ${since} ${path}\n`);
  writeState(repository, 'approvals', lines.join(''));
}
