import { CannotCheck } from '../core/errors.ts';
import { plural, quote } from '../core/words.ts';
import { cutOffCommits, DEEPEN, endsOf, type RangeCommit, readCommits } from '../git/range.ts';
import type { Repository } from '../git/repository.ts';
import { findMainBranch } from './main-branch.ts';

/** The commits that a log covers. */
export interface Span {
  label: string;
  /** Absent before the first commit. */
  tip?: string;
  /** Every commit comes after its parents. */
  commits: RangeCommit[];
  /** The time that it stands for, where that is not the time of its commits. */
  since?: number;
  notes: string[];
}

const DAY = 24 * 60 * 60 * 1000;

/** `written` is `A..B`, or one commit for all of its history. */
export async function readSpan(repository: Repository, written?: string): Promise<Span> {
  const span = await (written === undefined ? defaultSpan(repository) : writtenSpan(repository, written));
  // Without its parent, such a commit would seem to create every file.
  const cutOff = cutOffCommits(repository);
  const commits = span.commits.filter(({ id }) => !cutOff.has(id));
  const missing = plural(span.commits.length - commits.length, 'commit');
  const note = `This clone is shallow, so ${missing} at its edge and all before are not checked. ${DEEPEN}`;
  return { ...span, commits, notes: commits.length < span.commits.length ? [note] : [] };
}

async function writtenSpan(repository: Repository, written: string): Promise<Omit<Span, 'notes'>> {
  const [tip = '', ...without] = (await endsOf(repository, written)).reverse();
  if (without.length > 1)
    throw new CannotCheck(`Found ${quote(written)} where log needs A..B, such as origin/main..HEAD.`);
  const label = without.length > 0 ? written : `the whole history of ${written || 'HEAD'}`;
  return { label, tip, commits: await historyOf(repository, tip, without) };
}

async function defaultSpan(repository: Repository): Promise<Omit<Span, 'notes'>> {
  const [tip, branch, main] = await Promise.all([
    repository.commitId('HEAD'),
    repository.text(['branch', '--show-current']),
    findMainBranch(repository),
  ]);
  if (tip === undefined) return { label: branch, commits: [] };
  const name = branch || 'HEAD';
  if (main && main.name !== branch) {
    const commits = await historyOf(repository, tip, main.tips);
    // A detached HEAD with nothing of its own stands on the main branch.
    if (branch !== '' || commits.length > 0)
      return { label: `${name}, since it left ${main.name}`, tip, commits };
  }
  // By first parents, so that older work counts if it was merged in that day.
  const since = Date.now() - DAY;
  const before = `--min-age=${Math.floor(since / 1000)}`;
  const start = await repository.text(['rev-list', '--max-count=1', '--first-parent', before, tip, '--']);
  const commits = await historyOf(repository, tip, start ? [start] : []);
  return { label: `the last day on ${name}`, tip, commits, since };
}

function historyOf(repository: Repository, tip: string, without: readonly string[]): Promise<RangeCommit[]> {
  return readCommits(repository, [tip, ...without.map((id) => `^${id}`)]);
}
