import { remember } from '../../core/collections.ts';
import type { CommitRange } from '../../git/range.ts';
import { changesBetween } from '../../git/trees.ts';
import type { GuardedChange, GuardedEdit } from '../compare/change.ts';
import { isGoalChange, withEdits } from '../compare/change.ts';
import { comparePath } from '../compare/compare.ts';
import type { Fingerprint } from '../compare/fingerprint.ts';
import { reversed } from '../compare/fingerprint.ts';
import { type GuardConfig, guardedKind } from '../compare/guarded-files.ts';
import type { GuardedRepository } from '../compare/history.ts';
import { commitSide } from '../compare/side.ts';
import { compareGoals } from '../goals/compare-goals.ts';
import { mayBeGuarded } from '../goals/paths.ts';
import type { JudgedCommit } from './range-judge.ts';
import { judgeRange } from './range-judge.ts';

/** Judges a range, leaving out the unapproved edits that it takes back itself, and what takes them back. */
export async function standingChanges(where: GuardedRepository, range: CommitRange): Promise<JudgedCommit[]> {
  return withoutUndone(where, await judgeRange(where, range), range.tip);
}

export async function withoutUndone(
  where: GuardedRepository,
  commits: readonly JudgedCommit[],
  tip: string,
): Promise<JudgedCommit[]> {
  const undone = await undoneEdits(where, commits, tip);
  return commits.map((each) => ({
    ...each,
    unapproved: each.unapproved.flatMap(
      (change) =>
        withEdits(
          change,
          change.edits.filter((edit) => !undone.has(edit)),
        ) ?? [],
    ),
  }));
}

/** The unapproved edits that later commits take back, and what takes them back. */
export async function undoneEdits(
  where: GuardedRepository,
  commits: readonly JudgedCommit[],
  tip: string,
): Promise<Set<GuardedEdit>> {
  const paths = new Set(commits.flatMap(({ unapproved }) => unapproved.map(({ path }) => path)));
  const undone = new Set<GuardedEdit>();
  for (const path of paths) {
    const since = commits.slice(commits.findIndex(({ unapproved }) => editsOf(unapproved, path).length > 0));
    for (const edit of await undoneAt(where, since, path, tip)) undone.add(edit);
  }
  return undone;
}

/** `commits` start with the first that changes the path without approval. */
async function undoneAt(
  where: GuardedRepository,
  commits: readonly JudgedCommit[],
  path: string,
  tip: string,
): Promise<GuardedEdit[]> {
  const { repository } = where;
  const { commit, config } = commits[0] as JudgedCommit;
  const [parent, otherParent] = commit.parents;
  const last = commits.findLastIndex(({ paths }) => paths.includes(path));
  if (parent === undefined || otherParent !== undefined || last === 0) return [];
  // The commits in between were judged by the settings that nobody approved.
  const mayHaveProfited = ({ paths }: JudgedCommit): boolean =>
    paths.some((each) => each !== path && mayBeGuarded(each, config));
  if (guardedKind(path, config) === 'settings' && commits.slice(1, last + 1).some(mayHaveProfited)) return [];

  const unapproved = new Set(commits.flatMap((each) => editsOf(each.unapproved, path)));
  const all = commits.flatMap((each) => editsOf(each.changes, path));
  if (
    commits.every(({ changes }) => changes.every((change) => change.path !== path || isGoalChange(change)))
  ) {
    const paths = (await changesBetween(repository, parent, tip)).map((change) => change.path);
    return (await isPutBack(where, path, { parent, tip, config, paths })) ? all : [];
  }
  const ends = [commitSide(repository, parent), commitSide(repository, tip)] as const;
  const net = (await comparePath(repository, config, path, ends))?.change;
  if (!net && all.length === unapproved.size) return all.filter(({ undo }) => !undo);
  // Fingerprints leave out positions, so an entry that was put back elsewhere would seem to be back in its place.
  if (net?.edits.some(({ isReorder }) => isReorder) && !all.some(({ isReorder }) => isReorder)) return [];
  return reversedPairs(all, unapproved);
}

/** Whether a test or a spec asks at the tip all that it did at the parent. Only `paths` are compared. */
export async function isPutBack(
  where: GuardedRepository,
  path: string,
  { parent, tip, ...span }: { parent: string; tip: string; config: GuardConfig; paths: readonly string[] },
): Promise<boolean> {
  const [before, after] = [commitSide(where.repository, parent), commitSide(where.repository, tip)];
  // A test that was deleted since, or a spec that was archived, has not been put back.
  if (!(await after.read(path))) return false;
  const { edits, notChecked } = await compareGoals(where, { ...span, before, after, hasEveryTest: true });
  const touched = [
    ...edits.flatMap(({ place, was }) => [place.file.path, was.file.path]),
    ...notChecked.map((each) => each.path),
  ];
  return !touched.includes(path);
}

/** Each unapproved edit that a later one exactly reverses, and that later one. */
function reversedPairs(edits: readonly GuardedEdit[], unapproved: ReadonlySet<GuardedEdit>): GuardedEdit[] {
  const open = new Map<Fingerprint, GuardedEdit[]>();
  return edits.flatMap((edit) => {
    const [own = ''] = edit.fingerprints;
    const earlier = open.get(reversed(own))?.pop();
    if (!earlier && unapproved.has(edit)) remember(open, own, () => []).push(edit);
    return earlier ? [earlier, edit] : [];
  });
}

function editsOf(changes: readonly GuardedChange[], path: string): GuardedEdit[] {
  return changes.flatMap((change) => (change.path === path ? change.edits : []));
}
