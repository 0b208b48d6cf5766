import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CannotCheck } from '../core/errors.ts';
import { quote } from '../core/words.ts';
import type { Repository } from './repository.ts';
import { parseRawDiff, RAW_DIFF, type TreeChange } from './trees.ts';

export interface RangeCommit {
  id: string;
  parents: string[];
  /** Each as `Name <address>`. */
  author: string;
  committer: string;
  /** When it was committed, in milliseconds. */
  time: number;
  message: string;
}

export interface CommitRange {
  /** The commit at which the range branches off from A. */
  base: string;
  tip: string;
  /** Every commit comes after its parents. */
  commits: RangeCommit[];
}

export const DEEPEN =
  'Run "git fetch --unshallow", or in GitHub Actions give actions/checkout "fetch-depth: 0".';

/** The commits of a shallow clone whose parents are missing. Git shows them as having none. */
export function cutOffCommits({ commonDir }: Repository): Set<string> {
  const file = join(commonDir, 'shallow');
  return new Set(existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []);
}

/** The ids of the commits that `A..B` names. Three dots mean the same, and an end that is left out is HEAD. */
export function endsOf(repository: Repository, written: string): Promise<string[]> {
  return Promise.all(
    written.split(/\.{2,3}/).map(async (name) => {
      const id = await repository.commitId(name || 'HEAD');
      if (id) return id;
      const isShallow = cutOffCommits(repository).size > 0;
      const advice = isShallow ? `This clone is shallow. ${DEEPEN}` : 'Check the name, or run "git fetch".';
      throw new CannotCheck(`Found no commit named ${quote(name || 'HEAD')}. ${advice}`);
    }),
  );
}

/** Reads `A..B`, all of which must be in this clone. */
export async function readRange(repository: Repository, written: string): Promise<CommitRange> {
  if (written.split(/\.{2,3}/).length !== 2) {
    throw new CannotCheck(`Found ${quote(written)} where --range needs A..B, such as origin/main..HEAD.`);
  }
  const [from = '', tip = ''] = await endsOf(repository, written);
  const [base, commits] = await Promise.all([
    repository.text(['merge-base', from, tip], { okExitCodes: [1] }),
    readCommits(repository, [`${from}..${tip}`]),
  ]);
  const cutOff = cutOffCommits(repository);
  if (cutOff.size > 0 && (!base || commits.some(({ id }) => cutOff.has(id)))) {
    throw new CannotCheck(`This clone is shallow, and lacks part of the history of ${written}. ${DEEPEN}`);
  }
  return { base: base || from, tip, commits };
}

/** The commits that `git log` gives for these revisions, each after its parents. */
export async function readCommits(
  repository: Repository,
  revisions: readonly string[],
): Promise<RangeCommit[]> {
  const format = [
    '-z',
    '--no-show-signature',
    '--encoding=UTF-8',
    '--format=%H%n%P%n%an <%ae>%n%cn <%ce>%n%ct%n%B',
  ];
  const records = await repository.fields([
    'log',
    ...format,
    '--topo-order',
    '--reverse',
    ...revisions,
    '--',
  ]);
  return records.map((record) => {
    const [id = '', parents = '', author = '', committer = '', seconds, ...message] = record.split('\n');
    return {
      id,
      parents: parents.split(' ').filter(Boolean),
      author,
      committer,
      time: Number(seconds) * 1000,
      message: message.join('\n'),
    };
  });
}

/** What each commit changes from the parent that is given with it, in one git call. */
export async function changesOfEach(
  repository: Repository,
  steps: readonly { id: string; parent?: string }[],
): Promise<TreeChange[][]> {
  const input = steps.map(({ id, parent }) => (parent ? `${id} ${parent}\n` : `${id}\n`)).join('');
  const fields = await repository.fields(['diff-tree', '--stdin', '--always', '--root', '-r', ...RAW_DIFF], {
    input,
  });
  const diffs: string[][] = [];
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index] ?? '';
    if (field.startsWith(':')) diffs.at(-1)?.push(field, fields[++index] ?? '');
    else diffs.push([]);
  }
  return diffs.map(parseRawDiff);
}
