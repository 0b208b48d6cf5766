import { isWithin } from '../../../core/paths.ts';
import { TextFile } from '../../../core/text-file.ts';
import { plural } from '../../../core/words.ts';
import type { GoalEdit } from '../goal-edit.ts';
import { mayBeArchived } from './archives.ts';
import type { SpecCommit } from './commit.ts';
import type { Goal } from './goal.ts';
import type { Heirs } from './heirs.ts';
import { isAsked } from './marks.ts';
import type { Versions } from './versions.ts';
import { MOST, wordsOf } from './wording.ts';

/** One edit for all the files of a spec that have no goal left. `olds` are the goals that they lost. */
export async function emptiedSpec(
  versions: Versions,
  olds: readonly Goal[],
  commit: SpecCommit,
  heirs: Heirs,
): Promise<GoalEdit | undefined> {
  const { spec, current } = versions;
  const { after, paths } = commit;
  const emptied = [...new Set(olds.map(({ file }) => file.path))];
  const what = emptied.some((path) => after.entryKind(path)) ? 'emptied' : 'deleted';
  const isGone = current.length === 0 && what === 'deleted';
  const asked = olds.filter((old) => old.children.length === 0 && isAsked(old));
  const open = asked.filter(({ task }) => task);
  // A finished spec may go with its criteria.
  const counted = open.length > 0 || isGone ? open : asked;
  const lost = counted.filter((old) => !heirs.absorberOf(old));
  const [first] = lost;
  if (!first) return undefined;

  const names = emptied.map((path) => path.slice(spec.length + 1));
  const files = names.length > 1 ? `${names.length} files of ${spec} are` : `${names[0]} of ${spec} is`;
  const count = first.task
    ? `${plural(lost.length, 'task')} open`
    : plural(lost.length, 'criterion', 'criteria');
  const deleted = isGone ? paths.filter((path) => isWithin(path, spec) && !after.entryKind(path)) : [];
  const file = (await after.read(first.file.path)) ?? new TextFile(first.file.path, '');
  const added = addedWords(file, first.file);
  const livesOn = (old: Goal): boolean =>
    heirs.mayReplace(old, spec) || (isGone ? heirs.echoesAnywhere(old) : heirs.echoes(old, added));
  // Where half of the goals may live on in other words, so may the rest.
  const isMostlyLost = lost.filter((old) => !livesOn(old)).length > counted.length / 2;
  const gone = olds.filter((old) => !livesOn(old));
  const mayBeFolded = isGone && (keepsCriteria(versions.old, gone) || (await mayBeArchived(spec, commit)));
  return {
    rule: isMostlyLost && !mayBeFolded ? 'guard/narrowed-goal' : 'guard/changed-goal',
    message: `${current.length === 0 ? `spec ${spec} is` : files} ${what}, with ${count}`,
    place: { file, start: 0 },
    was: { file: first.file, start: first.start, end: first.end },
    subject: `${spec}: ${names.join(', ')} ${what}`,
    files: [...new Set([...emptied, ...deleted])].sort(),
  };
}

/** Whether nearly all that a spec required is still required elsewhere. */
function keepsCriteria(had: readonly Goal[], gone: readonly Goal[]): boolean {
  const count = (goals: readonly Goal[]): number => goals.filter(({ task }) => !task).length;
  return count(had) > 0 && count(had) - count(gone) >= count(had) * MOST;
}

/** The new lines of a file may state its goals in a shape that its format does not know. */
function addedWords(file: TextFile, oldFile: TextFile): Set<string> {
  const oldLines = new Set(oldFile.text.split('\n'));
  const added = file.text.split('\n').filter((line) => !oldLines.has(line));
  return wordsOf(added.join('\n'));
}
