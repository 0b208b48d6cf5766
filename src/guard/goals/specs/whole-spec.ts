import { folderOf, isArchived, isWithin, nameOf } from '../../../core/paths.ts';
import { TextFile } from '../../../core/text-file.ts';
import { plural } from '../../../core/words.ts';
import type { GoalEdit } from '../goal-edit.ts';
import type { SpecCommit } from './commit.ts';
import type { Goal } from './goal.ts';
import { isAsked } from './marks.ts';
import type { Versions } from './versions.ts';
import { keyOf } from './wording.ts';

/** Whether the goals of a file that is gone now stand in a file that no format reads, such as an archived one. */
export async function isKeptElsewhere(
  olds: readonly Goal[],
  { before, after, paths }: SpecCommit,
): Promise<boolean> {
  const { spec, file } = olds[0] as Goal;
  // OpenSpec puts a date before the name. The copy may come from an earlier commit.
  const tail = `${nameOf(spec)}${file.path.slice(spec.length)}`;
  if (after.list('').some((path) => path.endsWith(tail) && isArchived(folderOf(path)))) return true;
  const added = paths.filter((path) => /\.md$/i.test(path) && before.entryKind(path) === undefined);
  const texts = await Promise.allSettled(added.map((path) => after.read(path)));
  const wording = texts
    .map((text) => (text.status === 'fulfilled' ? keyOf(text.value?.text ?? '') : ''))
    .join('\n');
  return olds.filter(({ key }) => wording.includes(key)).length > olds.length / 2;
}

/** One edit for the files of a spec that lost every goal. `olds` are those goals. */
export async function emptiedSpec(
  { spec, current }: Versions,
  olds: readonly Goal[],
  { after, paths }: SpecCommit,
): Promise<GoalEdit | undefined> {
  const asked = olds.filter((old) => old.children.length === 0 && isAsked(old));
  const open = asked.filter(({ task }) => task);
  const emptied = [...new Set(olds.map(({ file }) => file.path))];
  const remains = emptied.some((path) => after.entryKind(path) !== undefined);
  const isDeleted = current.length === 0 && !remains;
  const [first] = open.length > 0 || isDeleted ? open : asked;
  if (!first) return undefined;

  const what = `${remains ? 'emptied' : 'deleted'}`;
  const names = emptied.map((path) => path.slice(spec.length + 1)).join(' and ');
  const whole =
    current.length === 0 ? `spec ${spec} is` : `${names} of ${spec} ${emptied.length > 1 ? 'are' : 'is'}`;
  const lost =
    open.length > 0 ? `${plural(open.length, 'task')} open` : plural(asked.length, 'criterion', 'criteria');
  const deleted = paths.filter((path) => isWithin(path, spec) && after.entryKind(path) === undefined);
  return {
    rule: 'guard/narrowed-goal',
    message: `${whole} ${what}, with ${lost}`,
    place: { file: (await after.read(first.file.path)) ?? new TextFile(first.file.path, ''), start: 0 },
    was: { file: first.file, start: first.start, end: first.end },
    subject: `${spec}: ${names} ${what}`,
    files: [...new Set([...emptied, ...(isDeleted ? deleted : [])])].sort(),
  };
}
