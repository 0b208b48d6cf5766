import { remember } from '../../../core/collections.ts';
import { isWithin } from '../../../core/paths.ts';
import { TextFile } from '../../../core/text-file.ts';
import { plural } from '../../../core/words.ts';
import type { GoalEdit } from '../goal-edit.ts';
import type { SpecCommit } from './commit.ts';
import type { Goal } from './goal.ts';
import { isAsked } from './marks.ts';
import type { Matching } from './matching.ts';
import { isGoalPath } from './paths.ts';
import type { Versions } from './versions.ts';
import { keyOf } from './wording.ts';

const wordingOfAdded = new WeakMap<SpecCommit, Promise<string>>();

/** Whether most of these goals now stand in new files that are part of no spec, as after a move to `docs/`. */
export async function isKeptElsewhere(olds: readonly Goal[], commit: SpecCommit): Promise<boolean> {
  const { before, after, paths, config } = commit;
  const wording = await remember(wordingOfAdded, commit, async () => {
    const added = paths.filter(
      (path) => /\.md$/i.test(path) && !before.entryKind(path) && !isGoalPath(path, config),
    );
    const files = await Promise.allSettled(added.map((path) => after.read(path)));
    return files.map((file) => (file.status === 'fulfilled' ? keyOf(file.value?.text ?? '') : '')).join('\n');
  });
  return olds.filter(({ key }) => key !== '' && wording.includes(key)).length > olds.length / 2;
}

/** One edit for all the files of a spec that have no goal left. `olds` are the goals that they lost. */
export async function emptiedSpec(
  { spec, current }: Versions,
  olds: readonly Goal[],
  { after, paths }: SpecCommit,
  matching: Matching,
): Promise<GoalEdit | undefined> {
  const emptied = [...new Set(olds.map(({ file }) => file.path))];
  const what = emptied.some((path) => after.entryKind(path)) ? 'emptied' : 'deleted';
  const isGone = current.length === 0 && what === 'deleted';
  const asked = olds.filter((old) => old.children.length === 0 && isAsked(old));
  const open = asked.filter(({ task }) => task);
  // A finished spec may go with its criteria.
  const counted = open.length > 0 || isGone ? open : asked;
  const lost = counted.filter((old) => !matching.absorberOf(old));
  const [first] = lost;
  if (!first) return undefined;

  const names = emptied.map((path) => path.slice(spec.length + 1));
  const files = names.length > 1 ? `${names.length} files of ${spec} are` : `${names[0]} of ${spec} is`;
  const count = first.task
    ? `${plural(lost.length, 'task')} open`
    : plural(lost.length, 'criterion', 'criteria');
  const deleted = isGone ? paths.filter((path) => isWithin(path, spec) && !after.entryKind(path)) : [];
  // Where many goals live on in other words, the rest may too.
  const isMerged = lost.length <= counted.length * (2 / 3);
  return {
    rule: isMerged ? 'guard/changed-goal' : 'guard/narrowed-goal',
    message: `${current.length === 0 ? `spec ${spec} is` : files} ${what}, with ${count}`,
    place: { file: (await after.read(first.file.path)) ?? new TextFile(first.file.path, ''), start: 0 },
    was: { file: first.file, start: first.start, end: first.end },
    subject: `${spec}: ${names.join(', ')} ${what}`,
    files: [...new Set([...emptied, ...deleted])].sort(),
  };
}
