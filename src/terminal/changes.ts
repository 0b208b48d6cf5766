import { relative } from 'node:path';
import { printable } from '../core/escape.ts';
import type { GuardedChange, GuardedEdit } from '../guard/compare/change.ts';
import { hasList, withEdits } from '../guard/compare/change.ts';
import { sentencesOf } from '../guard/judge/findings.ts';
import type { Uncommitted } from '../guard/judge/uncommitted.ts';
import type { Restored } from '../guard/restore/restore.ts';
import type { Paint } from '../report/style.ts';

export function changesText(changes: readonly GuardedChange[], paint: Paint): string {
  return changes.flatMap((change) => sentencesOf(change).map((each) => sentenceLine(each, paint))).join('\n');
}

/** For whoever is asked to approve them: nothing is summed up or cut short. */
export function changesInFull(changes: readonly GuardedChange[], paint: Paint): string {
  const lines = changes.flatMap((change) => [
    ...change.edits.flatMap((edit) => [
      sentenceLine(edit, paint),
      ...(edit.details ?? []).map((line) => `      ${printable(line)}`),
    ]),
    // Last, where it is still on the screen.
    ...(change.summary ? [changesText([change], paint)] : []),
  ]);
  return lines.join('\n');
}

/** Which of the committed lines to put back by hand. The index and the working tree mostly say the same. */
function putBackText(edits: readonly GuardedEdit[], paint: Paint): string {
  const texts = edits.map(({ undo, details = [], ...edit }) => {
    return [
      sentenceLine(edit, paint),
      ...[adviceOn({ ...edit, undo }), ...details].map((each) => `      ${printable(each)}`),
    ].join('\n');
  });
  return [...new Set(texts)].join('\n');
}

function adviceOn({ undo, place }: GuardedEdit): string {
  const { file, line, endLine } = undo?.was ?? place;
  if (undo?.isRename) return `Rename ${place.file} back to ${file}.`;
  if (undo?.files) return `Put back what HEAD has in ${undo.files.join(', ')}.`;
  return `Put back ${endLine > line ? `lines ${line} to ${endLine}` : `line ${line}`} of ${file}, as in HEAD.`;
}

function sentenceLine({ message, place }: Pick<GuardedEdit, 'message' | 'place'>, paint: Paint): string {
  return `  ${paint('bold', `${printable(place.file)}:${place.line}:`)} ${printable(message)}`;
}

/** The index and the working tree mostly agree, and are told apart only where they do not. */
export function uncommittedText(
  areas: readonly { area: Uncommitted['area']; changes: readonly GuardedChange[] }[],
  paint: Paint,
  show = changesText,
): string {
  const texts = areas.map(({ changes }) => show(changes, paint));
  if (new Set(texts).size === 1) return texts[0] ?? '';
  return areas.map(({ area }, index) => `In the ${area}:\n${texts[index]}`).join('\n');
}

/** What `restore` did. The folder of copies is named from `cwd`. */
export function restoredText(
  areas: readonly Uncommitted[],
  { folder, left, stillStaged }: Restored,
  cwd: string,
  paint: Paint,
): string {
  const withoutLeft = (change: GuardedChange): GuardedChange | undefined =>
    withEdits(
      change,
      change.edits.filter((edit) => !left.includes(edit)),
    );
  const undone = areas
    .filter((each) => each !== stillStaged)
    .map(({ area, changes }) => ({ area, changes: changes.flatMap((change) => withoutLeft(change) ?? []) }))
    .filter(({ changes }) => changes.length > 0);
  const kept = hasList(undone.flatMap(({ changes }) => changes))
    ? ', and kept the flip of each feature that is still the same one'
    : '';
  const lines =
    folder === undefined
      ? []
      : [
          `Undid these changes${kept}:`,
          uncommittedText(undone, paint),
          `The files as they were are saved in ${printable(relative(cwd, folder))}`,
        ];
  if (left.length > 0)
    lines.push('Left these as they are, since undoing them would lose other work:', putBackText(left, paint));
  if (stillStaged)
    lines.push(
      'These are still staged, since .git is read-only here. Run "specgate restore" again where it can be written:',
      uncommittedText([stillStaged], paint),
    );
  return lines.join('\n');
}
