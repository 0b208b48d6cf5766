import type { VerifyResult } from '../core/status.ts';
import type { Repository } from '../git/repository.ts';
import { readState, writeState } from '../state/files.ts';
import { contentStamp } from './content-stamp.ts';

const RESULTS_KEPT = 200;

type Stored = Omit<VerifyResult, 'outdated'> & { stamp: string };

export function recordResult(
  repository: Repository,
  result: Pick<Stored, 'name' | 'list' | 'passed'>,
  stamp: string,
): void {
  const others = storedResults(repository).filter(
    ({ name, list }) => name !== result.name || list !== result.list,
  );
  const results: Stored[] = [{ ...result, at: new Date().toISOString(), stamp }, ...others];
  writeState(repository, 'verified', JSON.stringify(results.slice(0, RESULTS_KEPT)));
}

/** Newest first. */
export async function lastResults(repository: Repository): Promise<VerifyResult[]> {
  const stored = storedResults(repository);
  const now = stored.length > 0 ? await contentStamp(repository) : '';
  return stored.map(({ stamp, ...result }) => ({ ...result, outdated: stamp !== now }));
}

function storedResults(repository: Repository): Stored[] {
  try {
    return JSON.parse(readState(repository, 'verified')).filter((result: Stored) => result.stamp);
  } catch {
    // Like the cache, it is disposable.
    return [];
  }
}
