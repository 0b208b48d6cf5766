import { groupBy } from '../../core/collections.ts';
import type { Finding } from '../../core/finding.ts';
import type { Place } from '../../core/text-file.ts';
import { TextFile } from '../../core/text-file.ts';
import { locate, toFinding } from '../../engine/findings.ts';
import type { GuardedChange, GuardedEdit } from '../compare/change.ts';
import { bundleFingerprint } from '../compare/change.ts';
import { fingerprint } from '../compare/fingerprint.ts';
import type { GoalComparison, GoalEdit } from './goal-edit.ts';

const KINDS: Partial<Record<GoalEdit['rule'], GuardedChange['kind']>> = {
  'guard/weakened-test': 'test',
  'guard/narrowed-goal': 'spec',
};
const LINES_SHOWN = 12;

/** The edits that provably ask less, as one guarded change for each file. */
export function goalChanges(edits: readonly GoalEdit[]): GuardedChange[] {
  const byPath = groupBy(
    edits.filter(({ rule }) => KINDS[rule]),
    ({ place }) => place.file.path,
  );
  return [...byPath].map(([path, own]) => {
    const change = { path, edits: own.map(guardedEdit) };
    // Made of the edits alone, so that honest work on the same file leaves an approval standing.
    return {
      ...change,
      kind: KINDS[own[0]?.rule ?? 'guard/weakened-test'] ?? 'test',
      fingerprint: bundleFingerprint(change),
    };
  });
}

/** The warnings, and a note for each file that could not be compared. */
export function goalNotes({ edits, notChecked }: GoalComparison, withLines = false): Finding[] {
  return [
    ...edits
      .filter(({ rule }) => !KINDS[rule])
      .map((edit) => ({
        ...toFinding(edit.rule, 'warning', {
          ...edit.place,
          message: `${edit.message}.`,
          subject: edit.subject,
        }),
        ...(withLines && { details: detailsOf(edit) }),
      })),
    ...notChecked.map(({ path, reason }) =>
      toFinding(/\.md$/i.test(path) ? 'guard/narrowed-goal' : 'guard/weakened-test', 'info', {
        file: new TextFile(path, ''),
        start: 0,
        message: `This file is not checked for edits that ask less. ${reason}`,
        subject: 'not checked',
        certainty: 'not-checked',
      }),
    ),
  ];
}

function guardedEdit(edit: GoalEdit): GuardedEdit {
  const { rule, message, place, was, subject, undo, files, isRename } = edit;
  const edits = undo?.map(({ start, end, text }) => ({ ...place.file.range(start, end), text, safe: true }));
  return {
    message,
    details: detailsOf(edit),
    place: locate(place),
    fingerprints: [fingerprint([rule], undefined, subject)],
    undo: { was: locate(was), edits, files, isRename },
  };
}

function detailsOf(edit: GoalEdit): string[] {
  const { was, place, files } = edit;
  if (files) return files.map((path) => `gone: ${path}`);
  if (edit.isRename) return [`was: ${was.file.path}`, `now: ${place.file.path}`];
  return [...linesAt(was, 'was'), ...(isOnlyNearby(edit) ? [] : linesAt(place, 'now'))];
}

/** What is gone is reported at a line near its place. That line did not replace it, so it is not shown as new. */
function isOnlyNearby({ rule, was, place }: GoalEdit): boolean {
  const text = wholeLines(place);
  const countIn = ({ file }: Place): number => file.text.split(text).length;
  return (rule.endsWith('-test') && place.end === undefined) || text === '' || countIn(place) <= countIn(was);
}

function wholeLines({ file, start, end = start }: Place): string {
  return file.text.slice(file.lineStart(file.lineAt(start)), file.lineEnd(file.lineAt(end)));
}

function linesAt(place: Place, label: string): string[] {
  const { file, start, end = start } = place;
  const text = wholeLines(place);
  const lines = text.trim() === '' ? [] : text.split('\n');
  const more = lines.length > LINES_SHOWN ? [`… to line ${file.lineAt(end)}`] : [];
  return [...lines.slice(0, LINES_SHOWN), ...more].map((line) => `${label}: ${line}`);
}
