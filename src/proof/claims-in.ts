import type { Claim } from '../core/claim.ts';
import type { Verdict } from '../core/finding.ts';
import type { Checker } from '../engine/checker.ts';
import type { Repository } from '../git/repository.ts';

/** Loads no parser unless the verdicts say that some feature is done. */
export async function claimsIn(
  repository: Repository | undefined,
  { files, config }: Pick<Checker, 'files' | 'config'>,
  verdicts: readonly Verdict[],
): Promise<Claim[]> {
  const lists = new Set(verdicts.filter(({ progress }) => progress?.features?.done).map(({ path }) => path));
  if (lists.size === 0) return [];
  const claims = await (await import('./claims.ts')).knownClaims(repository, files, config);
  return claims.filter(({ list }) => lists.has(list));
}
