import type { Finding } from '../../../core/finding.ts';
import { addedTrailer } from '../messages.ts';
import type { GitWorkspace } from '../session.ts';
import { judgeMade, type MadeVerdict, trustsConfig, unapprovedIn } from './made.ts';
import { type MadeCommit, rememberCommits } from './reflog.ts';
import { addMissingTrailers } from './trailers.ts';

/** What an agent must hear about the commits that it made. */
export interface CommitReview extends Omit<MadeVerdict, 'commits'> {
  unapproved: Finding[];
  /** The commit before the oldest unapproved change. */
  lastGood?: string;
  /** What specgate itself did to them. */
  notice?: string;
}

export async function atStop(workspace: GitWorkspace, made: readonly MadeCommit[]): Promise<CommitReview> {
  return reviewOf(await judgeMade(workspace, made));
}

/** Does afterwards what the git hooks do, in case they did not run. Where they did, it finds nothing and runs no test. */
export async function afterCommand(
  workspace: GitWorkspace,
  session: string,
  given: readonly MadeCommit[],
): Promise<CommitReview> {
  const first = await judgeMade(workspace, given);
  const added = await addMissingTrailers(workspace.repository, first.commits, given);
  const made = added
    ? [...given, { id: added.id, base: added.isAmended ? given.at(-1)?.base : undefined }]
    : given;
  const review = {
    ...reviewOf(added ? await judgeMade(workspace, made) : first),
    notice: added && addedTrailer(added),
  };
  const isFaulty = review.unapproved.length + review.errors.length > 0;
  if (isFaulty || review.flips.length > 0) rememberCommits(workspace, session, made);
  if (isFaulty || review.flips.length === 0 || !(await trustsConfig(workspace, session))) return review;
  return {
    ...review,
    errors: await (await import('../proof.ts')).committedFlipErrors(workspace, review.flips),
  };
}

function reviewOf({ commits, ...rest }: MadeVerdict): CommitReview {
  return {
    ...rest,
    unapproved: commits.flatMap(unapprovedIn),
    lastGood: commits.find(({ unapproved }) => unapproved.length > 0)?.commit.parents[0],
  };
}
