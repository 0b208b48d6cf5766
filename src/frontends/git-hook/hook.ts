import { resolve } from 'node:path';
import { printable } from '../../core/escape.ts';
import { isError } from '../../core/finding.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { openWorkspace, workspaceOf } from '../../engine/workspace.ts';
import { Repository } from '../../git/repository.ts';
import { CommitMessage } from '../../guard/approval/commit-message.ts';
import { agentAttribution, agentSignal } from '../../guard/approval/signals.ts';
import type { HookName } from '../../guard/compare/hook-lines.ts';
import { standingFindings } from '../../guard/judge/findings.ts';
import type { Pending } from '../../guard/judge/pending.ts';
import type { StagedCommit } from '../../guard/judge/staged.ts';
import { guardStaged, readStaged } from '../../guard/judge/staged.ts';
import { tell } from '../../terminal/output.ts';
import { blockedText } from './advice.ts';
import { settleChanges } from './gate.ts';
import { checkSpecsForHook, showFindings } from './specs.ts';
import { deliverTrailers } from './trailers.ts';

/** hooks/run.sh names the git dirs. Another hook manager calls this command without them. */
async function hookWorkspace(): Promise<Workspace> {
  const [gitDir, commonDir] = process.env.SPECGATE_GIT_DIRS?.split('\n') ?? [];
  if (!gitDir || !commonDir) return openWorkspace(process.cwd());
  return workspaceOf(new Repository(process.cwd(), resolve(gitDir), resolve(commonDir)));
}

export interface HookArguments {
  hook: HookName;
  messageFile?: string;
  /** Where git says that the message came from. */
  source?: string;
  /** Whether the specs of this commit have passed in an earlier hook. */
  checked: boolean;
}

/** False if the commit is blocked. */
export async function runHook({ hook, messageFile, source, checked }: HookArguments): Promise<boolean> {
  const staged = await readStaged(await hookWorkspace(), 'A hook');
  const { repository, operation } = staged;
  const message = messageFile === undefined ? undefined : new CommitMessage(repository, messageFile);

  const author = `${process.env.GIT_AUTHOR_NAME} <${process.env.GIT_AUTHOR_EMAIL}>`;
  const isCredited = agentAttribution([author], message?.text ?? '') !== undefined;
  const hasSignal = agentSignal() !== undefined;
  // A replayed commit's credits say nothing about who replays it.
  const isReplay = operation.incoming.some(({ how }) => how === 'replay');
  const isFirstLook = hook !== 'commit-msg' && !checked;
  // The hooks that have a message run under --no-verify too, which is a person's way to skip the spec checks.
  const checksAllSpecs = !message || hasSignal || (isCredited && !isReplay);

  const [guard, specs] = await Promise.allSettled([
    guardStaged(staged, { byAgent: hasSignal || isCredited }),
    isFirstLook ? checkSpecsForHook(staged, checksAllSpecs) : [],
  ]);
  if (guard.status === 'rejected') throw guard.reason;
  const pending = guard.value;
  if (specs.status === 'rejected') {
    // Whoever broke the config should hear that it was not theirs to change.
    await settleChanges(staged, pending, false);
    throw specs.reason;
  }

  // The changes that need approval are shown with the question.
  const allowed = pending.changes.flatMap((change) =>
    change.standing === 'allowed' ? standingFindings(change, 'allowed') : [],
  );
  const remarks = [...pending.flips, ...pending.notes, ...allowed].filter(
    (finding) => isFirstLook || isError(finding),
  );
  const passes = await showFindings(
    specs.value,
    remarks.filter(({ notChecked }) => !notChecked),
  );
  for (const { file, message } of remarks.filter(({ notChecked }) => notChecked))
    tell(printable(`${file}: ${message}`));
  const approved = await settleChanges(staged, pending, passes);
  const amends = message !== undefined && (await (await import('./replaced.ts')).isAmend(repository));
  // The shell looks for an amend only in this hook, which --no-verify does not skip.
  const keepsFlips = amends && hook === 'prepare-commit-msg';
  // Last, since tests can take minutes, and an error above makes their run pointless.
  if (!passes || !approved || !(await isProven(staged, isFirstLook ? pending.flipped : [], keepsFlips))) {
    tell(blockedText(operation, message?.text));
    return false;
  }
  await deliverTrailers(repository, pending.isGuarded, approved, { hook, message, source, checked, amends });
  return true;
}

async function isProven(
  staged: StagedCommit,
  own: Pending['flipped'],
  keepsFlips: boolean,
): Promise<boolean> {
  if (staged.config.verify.onFlip === 'off') return true;
  const kept = keepsFlips ? await (await import('./replaced.ts')).amendedFlips(staged) : [];
  const flipped = [...own, ...kept];
  const distinct = [...new Map(flipped.map((each) => [each.feature.node, each])).values()];
  return distinct.length === 0 || (await import('./proof.ts')).settleFlips(staged, distinct);
}
