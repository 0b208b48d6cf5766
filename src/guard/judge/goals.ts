import type { Finding } from '../../core/finding.ts';
import { changesBetween } from '../../git/trees.ts';
import type { GuardedChange } from '../compare/change.ts';
import type { GuardedRepository } from '../compare/history.ts';
import { commitSide, isSameVersion } from '../compare/side.ts';
import type { GoalSpan } from '../goals/compare-goals.ts';
import { compareGoals } from '../goals/compare-goals.ts';
import type { GoalEdit } from '../goals/goal-edit.ts';
import type { Proposal } from './proposal.ts';
import { startsOf } from './proposal.ts';

/** What a commit itself does to tests and Markdown specs, without what a merge or a replay brings. */
export async function judgeGoals(
  where: GuardedRepository,
  proposal: Proposal,
  hasEveryTest: boolean,
): Promise<{ changes: GuardedChange[]; notes: Finding[] }> {
  const { parent, result, incoming, config } = proposal;
  if (config.guard.goals === 'off') return { changes: [], notes: [] };
  const paths = (await proposal.allPaths?.()) ?? proposal.paths;
  const span = { before: parent, after: result, paths, config, hasEveryTest };
  let { edits, notChecked } = await compareGoals(where, span);
  if (edits.length + notChecked.length === 0) return { changes: [], notes: [] };
  for (const each of incoming) {
    const theirs = commitSide(where.repository, each.commit);
    for (const id of await startsOf(where.repository, each, parent)) {
      const isBrought = await broughtBy(
        where,
        { ...span, before: commitSide(where.repository, id), after: theirs },
        proposal,
        edits,
      );
      edits = edits.filter((edit) => !isBrought(edit));
    }
    notChecked = [];
  }
  const { goalChanges, goalNotes } = await import('../goals/goal-changes.ts');
  return { changes: goalChanges(edits), notes: goalNotes({ edits, notChecked }) };
}

/** Gives a test of whether an edit came with the incoming commit, whose own work is `span`. */
async function broughtBy(
  where: GuardedRepository,
  span: GoalSpan,
  { parent, result }: Proposal,
  edits: readonly GoalEdit[],
): Promise<(edit: GoalEdit) => boolean> {
  const filesOf = ({ place, was }: GoalEdit): string[] => [place.file.path, was.file.path];
  const takenWhole = new Set<string>();
  for (const path of new Set(edits.flatMap(filesOf))) {
    const [start, theirs, ours, merged] = await Promise.all(
      [span.before, span.after, parent, result].map((side) => side.read(path)),
    );
    if (isSameVersion(start, ours) && isSameVersion(theirs, merged)) takenWhole.add(path);
  }
  const isTakenWhole = (edit: GoalEdit): boolean => filesOf(edit).every((path) => takenWhole.has(path));
  if (edits.every(isTakenWhole)) return isTakenWhole;

  const changes = await changesBetween(where.repository, span.before.commit ?? '', span.after.commit ?? '');
  const own = await compareGoals(where, {
    ...span,
    paths: changes.map(({ path }) => path),
    hasEveryTest: true,
  });
  // Where both sides edited the file, the subject can differ while the message stays.
  const keysOf = ({ subject, message, was }: GoalEdit): string[] => [subject, `${was.file.path} ${message}`];
  const offered = new Set(own.edits.flatMap(keysOf));
  // A goal that they removed before anything was ticked counts only beside our ticks, and is still their edit.
  const wasTheirs = async (edit: GoalEdit): Promise<boolean> => {
    const { file, start, end = start } = edit.was;
    const text = file.text.slice(start, end);
    const [before, after] = await Promise.all([span.before.read(file.path), span.after.read(file.path)]);
    return (
      text !== '' &&
      before?.file.text.includes(text) === true &&
      !after?.file.text.includes(text) &&
      edit.rule.endsWith('-goal')
    );
  };
  const removed = await Promise.all(edits.map(wasTheirs));
  return (edit) =>
    isTakenWhole(edit) ||
    keysOf(edit).some((key) => offered.has(key)) ||
    removed[edits.indexOf(edit)] === true;
}
