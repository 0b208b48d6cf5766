import { groupBy } from '../../../core/collections.ts';
import { isWithin } from '../../../core/paths.ts';
import type { TextFile } from '../../../core/text-file.ts';
import type { GoalEdit } from '../goal-edit.ts';
import { mainSpecsOf } from './archives.ts';
import type { SpecCommit } from './commit.ts';
import { toEdit } from './edit.ts';
import { isRepeated } from './fates.ts';
import { type Goal, isIn } from './goal.ts';
import type { Heirs } from './heirs.ts';
import { weakenedGoals } from './kept-goals.ts';
import { lossesIn } from './lost-goals.ts';
import type { Matching } from './matching.ts';
import type { OtherFiles } from './other-files.ts';
import { citedRewordings } from './rewordings.ts';
import type { Versions } from './versions.ts';
import { emptiedSpec } from './whole-spec.ts';

/** What a commit does to the old goals of one spec. */
export async function editsOf(
  versions: Versions,
  commit: SpecCommit,
  matching: Matching,
  heirs: Heirs,
  others: OtherFiles,
): Promise<GoalEdit[]> {
  const weakened = weakenedGoals(versions.old, matching, heirs);
  const happenings = [...new Set(weakened.values())];
  const reworded = new Map<Goal, Goal>();
  for (const old of versions.old) {
    const goal = matching.partnerOf(old);
    if (goal && goal.key !== old.key && !weakened.has(old)) reworded.set(old, goal);
  }

  const emptied: Goal[] = [];
  const home = newHomeOf(versions, commit, matching);
  for (const [{ path }, olds] of groupBy(versions.old, ({ file }) => file)) {
    const lost = matching.unpaired(olds);
    if (lost.length === 0) continue;
    const inPlace = await commit.after.read(home + path.slice(versions.spec.length));
    const hasGoals = (file: TextFile | undefined): boolean =>
      matching.current.some((goal) => isIn(goal, file));
    if (!hasGoals(inPlace) && (await others.holdMostOf(lost))) continue;
    const file = inPlace ?? renamed(olds, home, matching);
    const mainSpec = await others.keyOfFiles(mainSpecsOf(path));
    const sideFiles = await others.keyOfSideFiles(home);
    const losses = file && lossesIn({ olds, file, home, mainSpec, sideFiles }, matching, heirs);
    // A file whose goals are all in a comment or in plain text is not empty.
    if (losses && (hasGoals(file) || losses.happenings.some(({ what }) => what !== 'removed'))) {
      happenings.push(...losses.happenings);
      for (const [old, goal] of losses.merged) reworded.set(old, goal);
    } else emptied.push(...lost.filter((old) => !isRepeated(old, mainSpec, matching)));
  }
  const whole = await emptiedSpec(versions, emptied, commit, heirs);
  const isReopened = (task: Goal): boolean => matching.partnerOf(task)?.task?.done === false;
  return [
    ...(versions.hasTick ? [...(whole ? [whole] : []), ...happenings.map(toEdit)] : []),
    ...(await citedRewordings(reworded, versions, commit, isReopened)),
  ];
}

/** The spec's folder or, if it is renamed, the new spec that took a good part of its goals. */
function newHomeOf({ spec, old, current }: Versions, { before }: SpecCommit, matching: Matching): string {
  const heirs = current.length > 0 ? [] : [...groupBy(old, (goal) => matching.partnerOf(goal)?.spec)];
  const heir = heirs.find(
    ([path, goals]) => path && goals.length >= old.length / 3 && before.list(path).length === 0,
  );
  return heir?.[0] ?? spec;
}

/** The file of the same spec that took most goals of one that is gone. */
function renamed(olds: readonly Goal[], spec: string, matching: Matching): TextFile | undefined {
  const homes = [...groupBy(olds, (old) => matching.partnerOf(old)?.file)];
  return homes.find(
    ([file, goals]) => file && isWithin(file.path, spec) && goals.length >= olds.length / 2,
  )?.[0];
}
