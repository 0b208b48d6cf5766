import type { Finding } from '../../../core/finding.ts';
import type { Subject } from '../../../proof/inventory.ts';
import { addedTrailer } from '../messages.ts';
import type { GitWorkspace } from '../session.ts';
import { flipsIn, judgeMade, type MadeVerdict, unapprovedIn } from './made.ts';
import { type MadeCommit, rememberCommits, sessionCommits } from './reflog.ts';
import { addMissingTrailers } from './trailers.ts';

/** What an agent must hear about the commits that it made. */
export interface CommitReview extends Omit<MadeVerdict, 'commits'> {
  unapproved: Finding[];
  /** The oldest commit with an unapproved change. */
  firstUnapproved?: string;
  flips: Subject[];
  /** What specgate itself did to them. */
  notice?: string;
}

export async function atStop(workspace: GitWorkspace, made: readonly MadeCommit[]): Promise<CommitReview> {
  return reviewOf(workspace, await judgeMade(workspace, made));
}

/** Does afterwards what the git hooks do, in case they did not run. Where they did, it finds nothing and runs no test. */
export async function afterCommand(
  workspace: GitWorkspace,
  session: string,
  given: readonly MadeCommit[],
): Promise<CommitReview> {
  const first = await judgeMade(workspace, given);
  const added = await addMissingTrailers(workspace.repository, first.commits, given);
  const made = added ? [...given, { id: added.id }] : given;
  rememberCommits(workspace, session, made);
  const review = {
    ...(await reviewOf(workspace, added ? await judgeMade(workspace, made) : first)),
    notice: added && addedTrailer(added),
  };
  if (review.flips.length === 0 || review.unapproved.length + review.errors.length > 0) return review;
  const { trustsConfig } = await judgeMade(workspace, sessionCommits(workspace, session).read() ?? []);
  if (!trustsConfig) return review;
  return {
    ...review,
    errors: await (await import('../proof.ts')).committedFlipErrors(workspace, review.flips),
  };
}

async function reviewOf(workspace: GitWorkspace, { commits, ...rest }: MadeVerdict): Promise<CommitReview> {
  return {
    ...rest,
    unapproved: commits.flatMap(unapprovedIn),
    firstUnapproved: commits.find(({ unapproved }) => unapproved.length > 0)?.commit.id,
    flips: await flipsIn(workspace, commits),
  };
}
