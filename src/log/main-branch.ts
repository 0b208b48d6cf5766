import type { Repository } from '../git/repository.ts';

const USUAL_NAMES = ['main', 'master', 'trunk'];

export interface MainBranch {
  name: string;
  /** The commits of the local branch and of each remote's. */
  tips: string[];
}

/** The branch that a remote's HEAD names, else one with a usual name, else the one that was not made from another. */
export async function findMainBranch(repository: Repository): Promise<MainBranch | undefined> {
  const format = '--format=%(refname) %(objectname) %(symref)';
  const [listing, configured] = await Promise.all([
    repository.text(['for-each-ref', format, 'refs/heads', 'refs/remotes']),
    repository.text(['config', '--get', 'init.defaultBranch'], { okExitCodes: [1] }),
  ]);
  const refs = listing
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [ref = '', id = '', target = ''] = line.split(' ');
      return { ref, id, target, name: branchName(ref) };
    });
  const heads = refs.filter(({ name, target }) => name === 'HEAD' && target !== '');
  const head = heads.find(({ ref }) => ref === 'refs/remotes/origin/HEAD') ?? heads[0];
  const local = refs.filter(({ ref }) => ref.startsWith('refs/heads/')).map(({ name }) => name);
  const name =
    (head && branchName(head.target)) ??
    [configured, ...USUAL_NAMES].find((usual) => refs.some((each) => each.name === usual)) ??
    (await firstBranch(repository, local));
  if (name === undefined) return undefined;
  return { name, tips: refs.filter((each) => each.name === name).map(({ id }) => id) };
}

function branchName(ref: string): string {
  return ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');
}

/** Git notes in a branch's reflog that the first commit, or the clone, made it. */
async function firstBranch(repository: Repository, names: readonly string[]): Promise<string | undefined> {
  if (names.length === 0) return undefined;
  const origins = ['--grep-reflog=^commit (initial)', '--grep-reflog=^clone: ', '--basic-regexp'];
  const args = ['log', '--walk-reflogs', '--no-show-signature', '--format=%gD', ...origins, '--stdin'];
  const found = await repository.text(args, { input: names.map((name) => `refs/heads/${name}\n`).join('') });
  return names.find((name) => found.includes(`refs/heads/${name}@{`));
}
