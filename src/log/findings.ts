import type { Severity } from '../core/finding.ts';
import { shortSubject } from '../engine/findings.ts';
import { type GuardedChange, type GuardedEdit, withEdits } from '../guard/compare/change.ts';
import { CHANGE_RULES, sentencesOf } from '../guard/judge/findings.ts';
import type { JudgedCommit } from '../guard/judge/range-judge.ts';
import type { LogFinding } from '../report/log/data.ts';

type Standing = NonNullable<LogFinding['standing']>;

const STANDINGS: readonly Standing[] = ['unapproved', 'approved', 'undone'];
const LABEL = /^(was|now|gone):(?: |$)/;

/** All that the guard says of a commit, but for the files that it could not compare. */
export function findingsOf(judged: JudgedCommit, undone: ReadonlySet<GuardedEdit>): LogFinding[] {
  const editsOf = (changes: readonly GuardedChange[]) => new Set(changes.flatMap(({ edits }) => edits));
  const [unvouched, needed] = [editsOf(judged.unvouched), editsOf(judged.unapproved)];
  const standingOf = (edit: GuardedEdit): Standing => {
    if (!unvouched.has(edit)) return 'approved';
    return undone.has(edit) ? 'undone' : 'unapproved';
  };
  const guarded = judged.changes.flatMap((change) =>
    STANDINGS.flatMap((standing) => {
      const part = withEdits(
        change,
        change.edits.filter((edit) => standingOf(edit) === standing),
      );
      if (!part) return [];
      const level = part.edits.some((edit) => needed.has(edit)) ? 'error' : 'warning';
      return changeFindings(part, standing, standing === 'unapproved' ? level : 'info');
    }),
  );
  return [...guarded, ...judged.flips, ...judged.notes.filter((note) => !note.notChecked)].map(withSides);
}

function changeFindings(change: GuardedChange, standing: Standing, severity: Severity): LogFinding[] {
  return sentencesOf(change).map(({ message, place, details }) => ({
    rule: CHANGE_RULES[change.kind],
    severity,
    ...place,
    message: `${message}.`,
    subject: shortSubject(message),
    details,
    standing,
  }));
}

/** Sorts details such as `was: …` and `now: …` to their sides. A line without a label goes on with the last. */
function withSides(finding: LogFinding): LogFinding {
  const { details = [], ...rest } = finding;
  if (!LABEL.test(details[0] ?? '')) return finding;
  const sides = { was: [] as string[], now: [] as string[] };
  let side = sides.was;
  for (const line of details) {
    const label = LABEL.exec(line)?.[1];
    if (label) side = label === 'now' ? sides.now : sides.was;
    side.push(line.replace(LABEL, '').trimEnd());
  }
  return { ...rest, ...sides };
}
