import { recordApproval } from '../../guard/approval/approvals.ts';
import { agentSignal } from '../../guard/approval/signals.ts';
import type { Pending, PendingChange } from '../../guard/judge/pending.ts';
import type { StagedCommit } from '../../guard/judge/staged.ts';
import { changesInFull, changesText } from '../../terminal/changes.ts';
import { paintFor, tell } from '../../terminal/output.ts';
import {
  agentAdvice,
  bookkeepingAdvice,
  ERRORS_FIRST_ADVICE,
  UNATTENDED_ADVICE,
  waysOutOf,
} from './advice.ts';

/** The guard's table: gives the approved changes, or undefined if the commit is blocked. */
export async function settleChanges(
  staged: StagedCommit,
  pending: Pending,
  mayAsk: boolean,
): Promise<PendingChange[] | undefined> {
  const unapproved = pending.changes.filter((change) => change.standing === 'unapproved');
  const approved = pending.changes.filter((change) => change.standing !== 'allowed');
  if (unapproved.length === 0) return approved;

  const { askPerson, canAskPerson } = await import('../../guard/approval/ask.ts');
  const show = mayAsk && canAskPerson() ? changesInFull : changesText;
  tell(
    `specgate: this commit has changes that need a person's approval:\n${show(unapproved, paintFor(process.stderr))}`,
  );
  const signal = agentSignal();
  const waysOut = waysOutOf(unapproved, staged.operation);
  if (signal?.strength === 'strong') {
    tell(`${agentAdvice(signal, unapproved)}\n${waysOut}`);
    return undefined;
  }
  const setting = bookkeepingAdvice(unapproved);
  if (setting) tell(setting);
  if (!mayAsk) {
    tell(`${ERRORS_FIRST_ADVICE}\n${waysOut}`);
    return undefined;
  }
  const answer = await askPerson('Approve these changes?');
  if (answer !== 'yes') {
    tell(
      answer === 'no'
        ? `Not approved.\n${waysOutOf(unapproved, staged.operation, true)}`
        : `${UNATTENDED_ADVICE}\n${waysOut}`,
    );
    return undefined;
  }
  await recordApproval(staged.repository, unapproved);
  return approved;
}
