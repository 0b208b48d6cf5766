import { groupBy } from '../../../core/collections.ts';
import type { GoalEdit } from '../goal-edit.ts';
import type { SpecCommit } from './commit.ts';
import { toEdit } from './edit.ts';
import type { Goal } from './goal.ts';
import type { Versions } from './versions.ts';

/** Warnings for reworded criteria whose old words were built or tested. The map leads from old goals to new. */
export async function citedRewordings(
  reworded: ReadonlyMap<Goal, Goal>,
  { old: olds }: Versions,
  { isCitedByTest }: SpecCommit,
  isReopened: (task: Goal) => boolean,
): Promise<GoalEdit[]> {
  const ticked = olds.filter((old) => old.task?.done && !isReopened(old));
  const cited: { old: Goal; by: string }[] = [];
  const sources = groupBy(reworded.keys(), (old) => reworded.get(old));
  for (const [old, goal] of reworded) {
    if (isPlainMerge(sources.get(goal) ?? [], goal)) continue;
    const { requirement, criterion } = old;
    if (!requirement || (!criterion && requirement.criteria.length > 0)) continue;
    const task = ticked.find(({ task }) =>
      task?.links.some(
        (link) =>
          link.requirement.id === requirement.id && (!link.criterion || link.criterion.id === criterion?.id),
      ),
    );
    if (task) cited.push({ old, by: `ticked task ${task.id}` });
    else if (await isCitedByTest?.(requirement, criterion)) cited.push({ old, by: 'a test' });
  }
  const causeOf = (old: Goal): string => `${old.file.path} ${wordsChanged(old, reworded.get(old) as Goal)}`;
  return [...groupBy(cited, ({ old }) => causeOf(old)).values()].map((group) => {
    const goals = group.map(({ old }) => old);
    const place = reworded.get(goals[0] as Goal) as Goal;
    const edit = toEdit({ narrows: false, goals, what: 'reworded', place });
    return { ...edit, message: `${edit.message}, while ${group[0]?.by} cites the old wording` };
  });
}

/** Whether a goal has the words of several old ones, and no other. */
function isPlainMerge(olds: readonly Goal[], goal: Goal): boolean {
  const words = new Set(olds.flatMap((old) => [...old.words]));
  return (
    olds.length > 1 && words.size === goal.words.size && [...words].every((word) => goal.words.has(word))
  );
}

/** The same for all the criteria in which one term is renamed. */
function wordsChanged(old: Goal, goal: Goal): string {
  const [before, after] = [new Set(old.key.split(' ')), new Set(goal.key.split(' '))];
  return `${[...before].filter((word) => !after.has(word))} ${[...after].filter((word) => !before.has(word))}`;
}
