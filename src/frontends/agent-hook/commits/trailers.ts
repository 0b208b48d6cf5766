import { readCommits } from '../../../git/range.ts';
import type { Repository } from '../../../git/repository.ts';
import { isApproved } from '../../../guard/approval/approvals.ts';
import { trailerFor, trailersIn } from '../../../guard/approval/trailer.ts';
import { currentOperation } from '../../../guard/judge/operation.ts';
import type { JudgedCommit } from '../../../guard/judge/range-judge.ts';
import type { MadeCommit } from './reflog.ts';

/**
 * Gives the commits that were made without git's hooks the trailers that those would have written.
 * A commit that nothing else points to is amended. Otherwise the trailers go into an empty commit after it.
 */
export async function addMissingTrailers(
  repository: Repository,
  commits: readonly JudgedCommit[],
  made: readonly MadeCommit[],
): Promise<{ id: string; isAmended: boolean } | undefined> {
  const head = await repository.commitId('HEAD');
  const last = commits.find(({ commit }) => commit.id === head)?.commit;
  const trailers = new Set<string>();
  for (const each of commits) {
    const replaces = made.find(({ id }) => id === each.commit.id)?.replaces;
    const missing = await missingFrom(repository, each, replaces);
    if (missing.length > 0 && (await isInHead(repository, each.commit.id)))
      for (const trailer of missing) trailers.add(trailer);
  }
  if (trailers.size === 0 || (await currentOperation(repository)).command) return undefined;

  const holders = await repository.text(['for-each-ref', '--contains=HEAD', '--format=%(HEAD)%(refname)']);
  const isAmended = last !== undefined && !holders.split('\n').some((line) => line.startsWith(' '));
  const message = isAmended ? last.message : 'Record approved changes to the specs\n';
  // --only with no path leaves out whatever is staged.
  const options = ['--quiet', '--only', '--allow-empty', '--cleanup=whitespace', '--file=-'];
  await repository.withoutHooks(['commit', ...options, ...(isAmended ? ['--amend'] : [])], {
    input: await withTrailers(repository, message, [...trailers]),
  });
  return { id: (await repository.commitId('HEAD')) ?? '', isAmended };
}

async function missingFrom(
  repository: Repository,
  { commit, unapproved }: JudgedCommit,
  replaces?: string,
): Promise<string[]> {
  const [replaced] = replaces ? await readCommits(repository, [`${replaces}^!`]) : [];
  const trailers = trailersIn(replaced?.message ?? '');
  for (const change of unapproved)
    if (await isApproved(repository, change)) trailers.push(trailerFor(change));
  return trailers.filter((trailer) => !commit.message.includes(trailer));
}

async function isInHead(repository: Repository, id: string): Promise<boolean> {
  return (await repository.text(['merge-base', id, 'HEAD'], { okExitCodes: [1] })) === id;
}

function withTrailers(repository: Repository, message: string, trailers: readonly string[]): Promise<string> {
  const placing = ['--no-divider', '--where=end', '--if-exists=add', '--if-missing=add'];
  const additions = trailers.map((trailer) => `--trailer=${trailer}`);
  return repository.text(['interpret-trailers', ...placing, ...additions], { input: message });
}
