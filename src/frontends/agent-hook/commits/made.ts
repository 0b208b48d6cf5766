import { type Finding, faultKey, isError } from '../../../core/finding.ts';
import { checkCommit } from '../../../engine/commit.ts';
import { changesOfEach, type RangeCommit, readCommits } from '../../../git/range.ts';
import type { Repository } from '../../../git/repository.ts';
import { changeFindings } from '../../../guard/judge/findings.ts';
import { judgeFromEachSide } from '../../../guard/judge/judge.ts';
import { withoutMended } from '../../../guard/judge/range.ts';
import type { JudgedCommit } from '../../../guard/judge/range-judge.ts';
import { judgeRange } from '../../../guard/judge/range-judge.ts';
import { withoutUndone } from '../../../guard/judge/undone.ts';
import type { Subject } from '../../../proof/inventory.ts';
import { commitTree } from '../../../snapshot/git-tree.ts';
import { openChecker } from '../blockers.ts';
import type { GitWorkspace } from '../session.ts';
import type { MadeCommit } from './reflog.ts';
import { sessionCommits } from './reflog.ts';

/** What the git hooks would have said to some commits, and is still true of their branch. */
export interface MadeVerdict {
  /** Oldest first, without those that were reset or amended away. */
  commits: JudgedCommit[];
  /** The errors in specs and flips, which a later commit can mend. */
  errors: Finding[];
  flips: Subject[];
  /** False where one of them changed the config without approval, so that HEAD's commands may be the agent's. */
  trustsConfig: boolean;
}

export async function judgeMade(workspace: GitWorkspace, made: readonly MadeCommit[]): Promise<MadeVerdict> {
  const { repository } = workspace;
  const commits: JudgedCommit[] = [];
  const errors: Finding[] = [];
  const flips: Subject[] = [];
  const onItsBase = (commit: RangeCommit): RangeCommit => {
    const base = made.find(({ id }) => id === commit.id)?.base;
    return base ? { ...commit, parents: [base] } : commit;
  };
  for (const [tip, ids] of await byBranch(
    repository,
    made.map(({ id }) => id),
  )) {
    const range = { commits: (await readCommits(repository, [tip, `${ids[0]}^!`])).map(onItsBase) };
    const judged = await judgeRange(workspace, range, async ({ commit, proposals }) => {
      const judgement = await judgeFromEachSide(workspace, proposals);
      if (ids.includes(commit.id)) flips.push(...judgement.flipped);
      return judgement;
    });
    // Whomever these commits credit, an agent made them.
    const byAgent = judged.map((each) =>
      ids.includes(each.commit.id) ? { ...each, unapproved: each.unvouched } : each,
    );
    const own = (await withoutUndone(workspace, byAgent, tip)).filter(({ commit }) =>
      ids.includes(commit.id),
    );
    commits.push(...own);
    errors.push(...(await errorsAt(workspace, tip, own)));
  }
  return {
    commits,
    flips,
    errors: [...new Map(errors.map((finding) => [faultKey(finding), finding])).values()],
    trustsConfig: !commits.some(({ unapproved }) => unapproved.some(({ kind }) => kind === 'settings')),
  };
}

export async function trustsConfig(workspace: GitWorkspace, session: string): Promise<boolean> {
  return (await judgeMade(workspace, sessionCommits(workspace, session).read() ?? [])).trustsConfig;
}

export function unapprovedIn({ commit, unapproved }: JudgedCommit): Finding[] {
  const note = `Commit ${commit.id.slice(0, 10)} holds this without a person's approval.`;
  return unapproved.flatMap((change) => changeFindings(change, { level: 'error', note }));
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
  const errors = await withoutMended(
    commits.flatMap(({ flips }) => flips.filter(isError)),
    checker,
  );
  for (const [index, { commit }] of commits.entries()) {
    const parents = await Promise.all(commit.parents.map(treeOf));
    const verdicts = await checkCommit(checker, { parents, changes: diffs[index] ?? [] });
    errors.push(...verdicts.flatMap(({ findings }) => findings.filter(isError)));
  }
  return errors;
}
