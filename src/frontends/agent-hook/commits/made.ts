import { type Finding, faultKey, isError } from '../../../core/finding.ts';
import { checkCommit } from '../../../engine/commit.ts';
import { changesOfEach, readCommits } from '../../../git/range.ts';
import type { Repository } from '../../../git/repository.ts';
import { commitSide, treeSide } from '../../../guard/compare/side.ts';
import { changeFindings } from '../../../guard/judge/findings.ts';
import { judgeFromEachSide } from '../../../guard/judge/judge.ts';
import type { JudgedCommit } from '../../../guard/judge/range-judge.ts';
import { standingChanges } from '../../../guard/judge/undone.ts';
import type { Subject } from '../../../proof/inventory.ts';
import { commitTree } from '../../../snapshot/git-tree.ts';
import { overlayTree } from '../../../snapshot/overlay.ts';
import { openChecker } from '../blockers.ts';
import type { GitWorkspace } from '../session.ts';
import type { MadeCommit } from './reflog.ts';

/** What the git hooks would have said to some commits, and is still true of their branch. */
export interface MadeVerdict {
  /** Oldest first, without those that were reset or amended away. */
  commits: JudgedCommit[];
  /** The errors in specs and flips, which a later commit can mend. */
  errors: Finding[];
  /** False where one of them changed the config without approval, so that HEAD's commands may be the agent's. */
  trustsConfig: boolean;
}

export async function judgeMade(workspace: GitWorkspace, made: readonly MadeCommit[]): Promise<MadeVerdict> {
  const { repository } = workspace;
  const commits: JudgedCommit[] = [];
  const errors: Finding[] = [];
  for (const [tip, ids] of await byBranch(
    repository,
    made.map(({ id }) => id),
  )) {
    const range = { base: tip, tip, commits: await readCommits(repository, [tip, `${ids[0]}^!`]) };
    const own = (await standingChanges(workspace, range)).filter(({ commit }) => ids.includes(commit.id));
    commits.push(...own.map((each) => ({ ...each, unapproved: [...each.unapproved, ...each.allowed] })));
    errors.push(...(await errorsAt(workspace, tip, own)));
  }
  return {
    commits,
    errors: [...new Map(errors.map((finding) => [faultKey(finding), finding])).values()],
    trustsConfig: !commits.some(({ unapproved }) => unapproved.some(({ kind }) => kind === 'settings')),
  };
}

export function unapprovedIn({ commit, unapproved }: JudgedCommit): Finding[] {
  const note = `Commit ${commit.id.slice(0, 10)} holds this without a person's approval.`;
  return unapproved.flatMap((change) => changeFindings(change, { level: 'error', note }));
}

/** A merge only brings flips that were proven on their own branch. */
export async function flipsIn(where: GitWorkspace, commits: readonly JudgedCommit[]): Promise<Subject[]> {
  const { repository } = where;
  const judgements = commits
    .filter(({ commit }) => commit.parents.length < 2)
    .map(({ commit: { id, parents }, paths, config }) => {
      const parent = parents[0] ? commitSide(repository, parents[0]) : treeSide(overlayTree(new Map()));
      return judgeFromEachSide(where, [
        { parent, result: commitSide(repository, id), incoming: [], paths, config },
      ]);
    });
  return (await Promise.all(judgements)).flatMap(({ flipped }) => flipped);
}

/** Each commit under the tip that holds it: HEAD, else a branch that the command has left. */
async function byBranch(repository: Repository, ids: readonly string[]): Promise<Map<string, string[]>> {
  const tips = new Map<string, string[]>();
  for (const id of new Set(ids)) {
    const format = ['--sort=-HEAD', '--format=%(objectname)'];
    // Git fails on a commit that it has since pruned.
    const holders = await repository.text(['branch', '--contains', id, ...format], { okExitCodes: [129] });
    const [tip] = holders.split('\n');
    if (tip) tips.set(tip, [...(tips.get(tip) ?? []), id]);
  }
  return tips;
}

async function errorsAt(
  workspace: GitWorkspace,
  tip: string,
  commits: readonly JudgedCommit[],
): Promise<Finding[]> {
  const { repository, cache } = workspace;
  const treeOf = (id: string) => commitTree(repository, id);
  const steps = commits.map(({ commit }) => ({ id: commit.id, parent: commit.parents[0] }));
  const [files, diffs] = await Promise.all([treeOf(tip), changesOfEach(repository, steps)]);
  const checker = await openChecker(files, cache);
  if (!checker) return [];
  const errors = commits.flatMap(({ commit, flips }) => (commit.id === tip ? flips.filter(isError) : []));
  for (const [index, { commit }] of commits.entries()) {
    const parents = await Promise.all(commit.parents.map(treeOf));
    const verdicts = await checkCommit(checker, { parents, changes: diffs[index] ?? [] });
    errors.push(...verdicts.flatMap(({ findings }) => findings.filter(isError)));
  }
  return errors;
}
