import { readState, writeState } from '../engine/state.ts';
import type { Repository } from '../git/repository.ts';
import type { GuardedChange } from './change.ts';

/** Each is a line of its own, so a damaged file loses approvals and never makes one. */
interface Approval {
  link: string;
  /** HEAD when it was given. */
  since: string;
  path: string;
}

const NO_COMMIT = '-';

function readApprovals(repository: Repository): Approval[] {
  return readState(repository, 'approvals')
    .split('\n')
    .flatMap((line) => {
      const [, link, since, path] = /^(\S+) ([0-9a-f]+|-) (.+)$/.exec(line) ?? [];
      return link && since && path ? [{ link, since, path }] : [];
    });
}

/** Keeps a person's yes for the commit that will carry it. It replaces earlier ones for the same files. */
export async function recordApproval(
  repository: Repository,
  changes: readonly GuardedChange[],
): Promise<void> {
  const since = (await repository.commitId('HEAD')) ?? NO_COMMIT;
  const given = changes.map(({ link, path }) => ({ link, since, path: JSON.stringify(path) }));
  const kept = readApprovals(repository).filter((old) => !given.some(({ path }) => path === old.path));
  const lines = [...kept, ...given].map(({ link, since, path }) => `${link} ${since} ${path}\n`);
  writeState(repository, 'approvals', lines.join(''));
}

/** Whether exactly this change was approved, and no commit on this branch has used that approval yet. */
export async function isApproved(repository: Repository, { link }: GuardedChange): Promise<boolean> {
  const approval = readApprovals(repository).find((each) => each.link === link);
  if (!approval) return false;
  const since = approval.since === NO_COMMIT ? [] : [`^${approval.since}`];
  const search = ['--max-count=1', '--ignore-missing', '--fixed-strings', `--grep=${link}`];
  return (await repository.text(['rev-list', ...search, 'HEAD', ...since, '--'])) === '';
}
