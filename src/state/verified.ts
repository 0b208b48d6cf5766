import type { VerifyResult } from '../core/status.ts';
import type { Repository } from '../git/repository.ts';
import { readState, writeState } from '../state/files.ts';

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

/** Newest first. `stampNow` reads every changed file, so it is called only if there is a result. */
export async function lastResults(
  repository: Repository,
  stampNow: () => Promise<string>,
): Promise<VerifyResult[]> {
  const stored = storedResults(repository);
  const now = stored.length > 0 ? await stampNow() : '';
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
