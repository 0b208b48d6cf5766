import { groupBy } from '../../../core/collections.ts';
import type { TextFile } from '../../../core/text-file.ts';
import type { GoalEdit } from '../goal-edit.ts';
import type { SpecCommit } from './commit.ts';
import type { Fates } from './fates.ts';
import { gapsIn } from './gaps.ts';
import type { Goal } from './goal.ts';
import { weakenedGoals } from './kept-goals.ts';
import { lossesIn } from './lost-goals.ts';
import type { Matching } from './matching.ts';
import { citedRewordings } from './rewordings.ts';
import type { Versions } from './versions.ts';
import { emptiedSpec, isKeptElsewhere } from './whole-spec.ts';

/** What a commit does to the old goals of one spec. */
export async function editsOf(
  versions: Versions,
  commit: SpecCommit,
  matching: Matching,
  fates: Fates,
): Promise<GoalEdit[]> {
  const weakened = weakenedGoals(versions.old, matching);
  const edits = [...new Set(weakened.values())];
  const reworded = new Map<Goal, Goal>();
  for (const old of versions.old) {
    const goal = matching.partnerOf(old);
    if (goal && goal.key !== old.key && !weakened.has(old)) reworded.set(old, goal);
  }

  const emptied: Goal[] = [];
  for (const [oldFile, olds] of groupBy(versions.old, ({ file }) => file)) {
    const lost = matching.unpaired(olds);
    if (lost.length === 0) continue;
    const file = await newVersionOf(oldFile, olds, commit, matching);
    const hasGoals = matching.current.some((goal) => goal.file === file);
    if (!hasGoals && (await isKeptElsewhere(olds, commit))) continue;
    const gaps = gapsIn(olds, matching);
    const isQuoted = (old: Goal): boolean => !!file && !!gaps[0] && 'passage' in fates.of(old, gaps[0], file);
    if (!file || (!hasGoals && !lost.some(isQuoted))) {
      emptied.push(...lost);
      continue;
    }
    for (const losses of gaps.map((gap) => lossesIn(gap, file, matching, fates))) {
      edits.push(...losses.edits);
      for (const [old, goal] of losses.reworded) reworded.set(old, goal);
    }
  }
  const whole = await emptiedSpec(versions, emptied, commit);
  const isReopened = (task: Goal): boolean => matching.partnerOf(task)?.task?.done === false;
  return [
    ...(versions.hasTick ? [...(whole ? [whole] : []), ...edits] : []),
    ...(await citedRewordings(reworded, versions, commit, isReopened)),
  ];
}

/** The file at the same path or, if that is gone, the one that took most of its goals. */
async function newVersionOf(
  oldFile: TextFile,
  olds: readonly Goal[],
  { after }: SpecCommit,
  matching: Matching,
): Promise<TextFile | undefined> {
  const homes = groupBy(olds, (old) => matching.partnerOf(old)?.file);
  const [moved] = [...homes].find(([file, goals]) => file && goals.length >= olds.length / 2) ?? [];
  return (await after.read(oldFile.path)) ?? moved;
}
