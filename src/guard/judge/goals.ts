import type { Finding } from '../../core/finding.ts';
import { changesBetween } from '../../git/trees.ts';
import type { GuardedChange } from '../compare/change.ts';
import type { GuardedRepository } from '../compare/history.ts';
import { commitSide, isSameVersion } from '../compare/side.ts';
import type { GoalSpan } from '../goals/compare-goals.ts';
import { compareGoals } from '../goals/compare-goals.ts';
import type { GoalEdit } from '../goals/goal-edit.ts';
import type { SpecComparison, TaskEvents } from '../goals/specs/commit.ts';
import type { Proposal } from './proposal.ts';
import { startsOf } from './proposal.ts';

interface GoalJudgement {
  changes: GuardedChange[];
  notes: Finding[];
  tasks: TaskEvents;
}

export const NO_GOAL_EDITS: GoalJudgement = { changes: [], notes: [], tasks: { ticked: [], reopened: [] } };

/** What a commit itself does to tests and Markdown specs, without what a merge or a replay brings. */
export async function judgeGoals(
  where: GuardedRepository,
  proposal: Proposal,
  hasFlip: boolean,
): Promise<GoalJudgement> {
  const { parent, result, config, isForReport = false } = proposal;
  if (config.guard.goals === 'off' && !isForReport) return NO_GOAL_EDITS;
  const paths = (await proposal.allPaths?.()) ?? proposal.paths;
  if (paths.length === 0) return NO_GOAL_EDITS;
  const span = { before: parent, after: result, paths, config, hasEveryTest: hasFlip || isForReport };
  // Most files of a merge come whole from one side. They matter only as places that something may have moved to.
  const merged = await proposal.mergedPaths?.();
  const first =
    merged && (await ownEdits(where, { ...span, paths: merged, hasEveryTest: true }, proposal, merged));
  const { edits, notChecked, ...tasks } =
    first?.edits.length === 0 ? first : await ownEdits(where, span, proposal);
  if (edits.length + notChecked.length === 0) return { ...NO_GOAL_EDITS, tasks };
  const { goalChanges, goalNotes } = await import('../goals/goal-changes.ts');
  return { changes: goalChanges(edits), notes: goalNotes({ edits, notChecked }, isForReport), tasks };
}

/** With `only`, no other path of an incoming commit is looked at. */
async function ownEdits(
  where: GuardedRepository,
  span: GoalSpan,
  proposal: Proposal,
  only?: readonly string[],
): Promise<SpecComparison> {
  const { repository } = where;
  const own = await compareGoals(where, span);
  for (const each of proposal.incoming) {
    own.notChecked = [];
    for (const id of own.edits.length > 0 ? await startsOf(repository, each, proposal.parent) : []) {
      const theirs = {
        ...span,
        before: commitSide(repository, id),
        after: commitSide(repository, each.commit),
      };
      const isBrought = await broughtBy(where, theirs, proposal, own.edits, only);
      own.edits = own.edits.filter((edit) => !isBrought(edit));
    }
  }
  return own;
}

/** Gives a test of whether an edit came with the incoming commit, whose own work is `span`. */
async function broughtBy(
  where: GuardedRepository,
  span: GoalSpan,
  { parent, result }: Proposal,
  edits: readonly GoalEdit[],
  only?: readonly string[],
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
    paths: changes.map(({ path }) => path).filter((path) => only?.includes(path) ?? true),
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
