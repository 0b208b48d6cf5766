import { isWithin } from '../../../core/paths.ts';
import { TextFile } from '../../../core/text-file.ts';
import { plural } from '../../../core/words.ts';
import type { GoalEdit } from '../goal-edit.ts';
import type { SpecCommit } from './commit.ts';
import type { Goal } from './goal.ts';
import { isAsked } from './marks.ts';
import type { Matching } from './matching.ts';
import type { Versions } from './versions.ts';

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
  const file = (await after.read(first.file.path)) ?? new TextFile(first.file.path, '');
  // Where many goals live on in other words, the rest may too.
  const isMerged = lost.length <= counted.length * (2 / 3);
  return {
    rule: isMerged || isReshaped(file, first.file, olds) ? 'guard/changed-goal' : 'guard/narrowed-goal',
    message: `${current.length === 0 ? `spec ${spec} is` : files} ${what}, with ${count}`,
    place: { file, start: 0 },
    was: { file: first.file, start: first.start, end: first.end },
    subject: `${spec}: ${names.join(', ')} ${what}`,
    files: [...new Set([...emptied, ...deleted])].sort(),
  };
}

/** Whether a file has enough new text to state its goals in a shape that its format does not know. */
function isReshaped(file: TextFile, oldFile: TextFile, olds: readonly Goal[]): boolean {
  const oldLines = new Set(oldFile.text.split('\n'));
  const added = file.text.split('\n').filter((line) => !oldLines.has(line));
  const stated = olds.filter((old) => old.file === oldFile).map(({ text }) => text);
  return added.join('').length >= stated.join('').length / 2;
}
