import { CannotCheck } from '../../../core/errors.ts';
import { printable } from '../../../core/escape.ts';
import { openWorkspace, requireRepository, type Workspace } from '../../../engine/workspace.ts';
import { readRange } from '../../../git/range.ts';
import { approvalRefusal, recordApproval } from '../../../guard/approval/approvals.ts';
import { askPerson } from '../../../guard/approval/ask.ts';
import { trailerFor } from '../../../guard/approval/trailer.ts';
import { currentOperation } from '../../../guard/judge/operation.ts';
import { describeCommit } from '../../../guard/judge/range.ts';
import { uncommittedChanges } from '../../../guard/judge/uncommitted.ts';
import { standingChanges } from '../../../guard/judge/undone.ts';
import { changesInFull, uncommittedText } from '../../../terminal/changes.ts';
import { paintFor, print, tell } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';

interface Request {
  text: string;
  question: string;
  /** Gives what to tell the person. */
  grant(): Promise<string>;
}

async function uncommittedRequest(workspace: Workspace): Promise<Request | undefined> {
  const areas = await uncommittedChanges(workspace, 'approve', { withApproved: true });
  if (!areas.some(({ changes }) => changes.some((change) => change.standing !== 'approved')))
    return undefined;
  return {
    text: `These changes need a person's approval:\n${uncommittedText(areas, paintFor(process.stderr), changesInFull)}`,
    question: 'Approve these changes?',
    async grant() {
      await recordApproval(
        requireRepository(workspace, 'approve'),
        areas.flatMap((area) => area.changes),
      );
      return 'Approved. Whoever commits exactly this gets a Spec-Approved trailer.';
    },
  };
}

async function rangeRequest(workspace: Workspace, written: string): Promise<Request | undefined> {
  const repository = requireRepository(workspace, 'approve');
  const range = await readRange(repository, written);
  const commits = (await standingChanges({ repository, cache: workspace.cache }, range)).filter(
    ({ unapproved }) => unapproved.length > 0,
  );
  if (commits.length === 0) return undefined;

  if ((await repository.text(['merge-base', range.tip, 'HEAD'], { okExitCodes: [1] })) !== range.tip) {
    throw new CannotCheck(`The approval is a new commit after ${written}. Check out that branch first.`);
  }
  const { command } = await currentOperation(repository);
  if (command) throw new CannotCheck(`The approval is a new commit. Finish or abort the ${command} first.`);

  const paint = paintFor(process.stderr);
  const listed = commits.map(
    (each) => `Commit ${printable(describeCommit(each))}:\n${changesInFull(each.unapproved, paint)}`,
  );
  return {
    text: listed.join('\n'),
    question: 'Approve these changes, in a new empty commit?',
    async grant() {
      const trailers = commits.flatMap(({ unapproved }) => unapproved.map(trailerFor));
      // --only with no path leaves out whatever is staged.
      const options = ['--quiet', '--only', '--allow-empty', '--no-verify', '--file=-'];
      await repository.text(['commit', ...options], {
        input: `Approve changes to the specs\n\n${trailers.join('\n')}\n`,
      });
      return 'Approved, in a new empty commit. Push it with the branch.';
    },
  };
}

export const command: Command = defineCommand({
  details: 'It asks on the terminal, and only a person can answer.',
  options: {
    range: { description: 'Approve what these commits changed, in a new empty commit', value: 'A..B' },
  },
  examples: ['specgate approve', 'specgate approve --range origin/main..HEAD'],
  async run({ range }) {
    const refusal = approvalRefusal();
    if (refusal) {
      tell(`specgate: ${refusal}`);
      return 1;
    }
    const workspace = await openWorkspace(process.cwd());
    const request = await (range === undefined
      ? uncommittedRequest(workspace)
      : rangeRequest(workspace, range));
    if (!request) {
      print('Nothing is waiting for approval.');
      return 0;
    }
    tell(request.text);
    const answer = await askPerson(request.question);
    if (answer === 'no-terminal')
      throw new CannotCheck('approve needs a person at a terminal, and found no terminal.');
    print(answer === 'yes' ? await request.grant() : 'Not approved.');
    return answer === 'yes' ? 0 : 1;
  },
});
