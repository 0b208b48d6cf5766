import type { Repository } from '../../git/repository.ts';
import { NO_COMMIT, readApprovals, writeApprovals } from '../../state/approvals.ts';
import type { GuardedChange } from '../compare/change.ts';
import { agentSignal } from './signals.ts';

/** Why this process may not even ask for an approval, if that is so. */
export function approvalRefusal(): string | undefined {
  const signal = agentSignal();
  if (signal?.strength !== 'strong') return undefined;
  return `only a person can approve, and this command comes from ${signal.agent}. Run "specgate restore", or ask a person.`;
}

/** Keeps a person's yes for the commit that will carry it. It replaces earlier ones for the same files. */
export async function recordApproval(
  repository: Repository,
  changes: readonly GuardedChange[],
): Promise<void> {
  const since = (await repository.commitId('HEAD')) ?? NO_COMMIT;
  const given = changes.map(({ fingerprint, path }) => ({ fingerprint, since, path: JSON.stringify(path) }));
  const kept = readApprovals(repository).filter((old) => !given.some(({ path }) => path === old.path));
  writeApprovals(repository, [...kept, ...given]);
}

/** Whether exactly this change was approved, and no commit on this branch has used that approval yet. */
export async function isApproved(repository: Repository, { fingerprint }: GuardedChange): Promise<boolean> {
  const approval = readApprovals(repository).find((each) => each.fingerprint === fingerprint);
  if (!approval) return false;
  const since = approval.since === NO_COMMIT ? [] : [`^${approval.since}`];
  const search = ['--max-count=1', '--ignore-missing', '--fixed-strings', `--grep=${fingerprint}`];
  return (await repository.text(['rev-list', ...search, 'HEAD', ...since, '--'])) === '';
}
