import { isWithin } from '../core/paths.ts';
import { type GuardedEdit, isGoalChange } from '../guard/compare/change.ts';
import type { GuardedRepository } from '../guard/compare/history.ts';
import { goalSpecsOf } from '../guard/goals/specs/paths.ts';
import type { JudgedCommit } from '../guard/judge/range-judge.ts';
import { isPutBack, undoneEdits } from '../guard/judge/undone.ts';

/**
 * The edits without approval that no longer stand at the tip. A test or a spec is compared without the other files,
 * which over a long history would take minutes, so one that was put back in another file still stands.
 */
export async function takenBack(
  where: GuardedRepository,
  commits: readonly JudgedCommit[],
  tip: string,
): Promise<Set<GuardedEdit>> {
  const others = commits.map((each) => ({
    ...each,
    unapproved: each.unvouched.filter((change) => !isGoalChange(change)),
  }));
  const undone = await undoneEdits(where, others, tip);
  for (const [index, { commit, config, unvouched }] of commits.entries()) {
    for (const { path, edits } of unvouched.filter(isGoalChange)) {
      const [parent, otherParent] = commit.parents;
      const since = commits.slice(index);
      if (!parent || otherParent || !since.slice(1).some(({ paths }) => paths.includes(path))) continue;
      const home = goalSpecsOf([path], config)[0]?.path ?? path;
      const paths = new Set(since.flatMap((each) => each.paths.filter((other) => isWithin(other, home))));
      if (!(await isPutBack(where, path, { parent, tip, config, paths: [...paths] }))) continue;
      for (const edit of edits) undone.add(edit);
    }
  }
  return undone;
}
