import { claimCounts } from '../../core/claim.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { requireRepository } from '../../engine/workspace.ts';
import { claimOf } from '../../proof/claims.ts';
import { trialFindings } from '../../proof/findings.ts';
import type { Inventory, Subject } from '../../proof/inventory.ts';
import { passingIn, readLists } from '../../proof/inventory.ts';
import { prove } from '../../proof/prove.ts';
import { isRefuted } from '../../proof/trial.ts';
import { plain } from '../../report/style.ts';
import { findingText } from '../../report/text.ts';
import type { VerifyResult } from '../../report/watch-event.ts';

/** Runs what a commit of the working tree would, so that the commit finds it done. */
export async function proveInBackground(
  workspace: Workspace,
  flips: readonly Subject[],
  inventory: Inventory,
  signal: AbortSignal,
): Promise<{ state: VerifyResult['state']; output: string }> {
  const repository = requireRepository(workspace, 'watch --verify');
  const subjects =
    inventory.config.verify.onFlip === 'passing' ? passingIn(await readLists(inventory)) : flips;
  const trials = await prove(subjects, inventory, { repository, signal, reuse: true });
  const lines = [
    ...trialFindings(trials).map((finding) => findingText(finding, plain)),
    claimCounts(trials.map(claimOf)),
  ];
  const isProven = trials.some(({ state }) => state === 'passed');
  return {
    state: trials.some(isRefuted) ? 'failed' : isProven ? 'passed' : 'not run',
    output: lines.join('\n'),
  };
}
