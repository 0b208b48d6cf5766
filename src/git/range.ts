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
  message: string;
}

export interface CommitRange {
  /** The commit at which the range branches off from A. */
  base: string;
  tip: string;
  /** Every commit comes after its parents. */
  commits: RangeCommit[];
}

const DEEPEN = 'Run "git fetch --unshallow", or in GitHub Actions give actions/checkout "fetch-depth: 0".';

/** Reads `A..B`. Three dots mean the same, as in a pull request, and an end that is left out is HEAD. */
export async function readRange(repository: Repository, written: string): Promise<CommitRange> {
  const ends = written.split(/\.{2,3}/);
  if (ends.length !== 2) {
    throw new CannotCheck(`Found ${quote(written)} where --range needs A..B, such as origin/main..HEAD.`);
  }
  const shallowFile = join(repository.commonDir, 'shallow');
  const cutOff = new Set(existsSync(shallowFile) ? readFileSync(shallowFile, 'utf8').trim().split('\n') : []);
  const [from = '', tip = ''] = await Promise.all(
    ends.map(async (name) => {
      const id = await repository.commitId(name || 'HEAD');
      if (id) return id;
      const advice =
        cutOff.size > 0 ? `This clone is shallow. ${DEEPEN}` : 'Check the name, or run "git fetch".';
      throw new CannotCheck(`Found no commit named ${quote(name || 'HEAD')}. ${advice}`);
    }),
  );

  const [base, commits] = await Promise.all([
    repository.text(['merge-base', from, tip], { okExitCodes: [1] }),
    readCommits(repository, [`${from}..${tip}`]),
  ]);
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
    '--format=%H%n%P%n%an <%ae>%n%cn <%ce>%n%B',
  ];
  const records = await repository.fields([
    'log',
    ...format,
    '--topo-order',
    '--reverse',
    ...revisions,
    '--',
  ]);
  return records.map((record): RangeCommit => {
    const [id = '', parents = '', author = '', committer = '', ...message] = record.split('\n');
    return {
      id,
      parents: parents.split(' ').filter(Boolean),
      author,
      committer,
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
