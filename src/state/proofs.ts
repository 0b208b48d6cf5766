import { groupBy } from '../core/collections.ts';
import { digest } from '../core/digest.ts';
import type { Repository } from '../git/repository.ts';
import { BUILD_ID } from '../installation.ts';
import { readState, writeState } from './files.ts';

/** What one piece of evidence showed on one content. */
export interface ProofRecord<Run> {
  evidence: string;
  stamp: string;
  run: Run;
}

/** Enough for the index, the working tree, and a branch or two. */
const RECORDS_PER_EVIDENCE = 4;
const MOST_RECORDS = 5000;

/** Newest first. Like the cache, they are disposable. */
export function readProofs<Run>(repository: Repository): ProofRecord<Run>[] {
  try {
    const [checksum, json = ''] = readState(repository, 'proofs').split('\n');
    return checksum === digest(BUILD_ID + json) ? JSON.parse(json) : [];
  } catch {
    return [];
  }
}

/** Each replaces what was known of its evidence on the same content, so a later failure outweighs a success. */
export function addProofs<Run>(repository: Repository, added: readonly ProofRecord<Run>[]): void {
  const groups = groupBy([...added, ...readProofs<Run>(repository)], ({ evidence }) => evidence);
  const kept = [...groups.values()].flatMap((own) =>
    own.filter(({ stamp }, index) => index === 0 || stamp !== own[0]?.stamp).slice(0, RECORDS_PER_EVIDENCE),
  );
  const json = JSON.stringify(kept.slice(0, MOST_RECORDS));
  try {
    writeState(repository, 'proofs', `${digest(BUILD_ID + json)}\n${json}`);
  } catch {
    // A full or read-only disk costs only another run.
  }
}
