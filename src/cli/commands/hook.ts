import { resolve } from 'node:path';
import { CannotCheck } from '../../core/errors.ts';
import { isError } from '../../core/finding.ts';
import { openWorkspace, type Workspace, workspaceOf } from '../../engine/workspace.ts';
import { Repository } from '../../git/repository.ts';
import { CommitMessage } from '../../guard/commit-message.ts';
import { HOOK_NAMES } from '../../guard/hook-lines.ts';
import { agentAttribution, agentSignal } from '../../guard/signals.ts';
import { guardStaged, readStaged } from '../../guard/staged.ts';
import { type Command, defineCommand } from '../command.ts';
import { blockedText } from '../guard-text.ts';
import { checkSpecsForHook, settleChanges, showFindings } from '../hook-gate.ts';
import { deliverTrailers } from '../hook-trailers.ts';
import { tell } from '../terminal.ts';

/** hooks/run.sh names the git dirs. Another hook manager calls this command without them. */
async function hookWorkspace(): Promise<Workspace> {
  const [gitDir, commonDir] = process.env.SPECGATE_GIT_DIRS?.split('\n') ?? [];
  if (!gitDir || !commonDir) return openWorkspace(process.cwd());
  return workspaceOf(new Repository(process.cwd(), resolve(gitDir), resolve(commonDir)));
}

export const command: Command = defineCommand({
  operands: 'HOOK [ARGUMENT…]',
  details: 'The installed hooks run this, with the arguments that git gave them.',
  options: { checked: { description: 'The specs of this commit have passed in an earlier hook' } },
  examples: ['specgate hook pre-commit'],
  async run({ checked = false }, [name, messageFile, source]) {
    const hook = HOOK_NAMES.find((each) => each === name);
    if (!hook) throw new CannotCheck(`The hooks are: ${HOOK_NAMES.join(', ')}.`);
    const staged = await readStaged(await hookWorkspace(), 'A hook');
    const { repository, operation } = staged;
    const message = messageFile === undefined ? undefined : new CommitMessage(repository, messageFile);

    const author = `${process.env.GIT_AUTHOR_NAME} <${process.env.GIT_AUTHOR_EMAIL}>`;
    const creditMatters = message !== undefined || staged.config.guard.unknownAuthor === 'allow';
    const isCredited = creditMatters && agentAttribution([author], message?.text ?? '') !== undefined;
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

    const passes = await showFindings(
      specs.value,
      isFirstLook ? pending.flips : pending.flips.filter(isError),
    );
    const approved = await settleChanges(staged, pending, passes);
    if (!passes || !approved) {
      tell(blockedText(operation, message?.text));
      return 1;
    }
    if (pending.isGuarded) await deliverTrailers(repository, approved, { hook, message, source, checked });
    return 0;
  },
});
