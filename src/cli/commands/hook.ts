import { CannotCheck } from '../../core/errors.ts';
import { isError } from '../../core/finding.ts';
import { readState, writeState } from '../../engine/state.ts';
import { openWorkspace } from '../../engine/workspace.ts';
import { CommitMessage, usesEditor } from '../../guard/commit-message.ts';
import { HOOK_NAMES } from '../../guard/hook-lines.ts';
import { agentAttribution, agentSignal } from '../../guard/signals.ts';
import { guardStaged, readStaged } from '../../guard/staged.ts';
import { trailerFor } from '../../guard/trailer.ts';
import { type Command, defineCommand } from '../command.ts';
import { resumeAdvice } from '../guard-text.ts';
import { checkSpecsForHook, settleChanges, showFindings } from '../hook-gate.ts';
import { tell } from '../terminal.ts';

const NO_TRAILER = [
  'specgate: this commit gets no Spec-Approved trailer, because its message is not written yet and commit-msg is skipped.',
  'For CI to accept it, a person can run "specgate approve --range HEAD~..HEAD" afterwards.',
].join('\n');

export const command: Command = defineCommand({
  operands: 'HOOK [ARGUMENT…]',
  details: 'The installed hooks run this, with the arguments that git gave them.',
  options: { checked: { description: 'The specs of this commit have passed in an earlier hook' } },
  examples: ['specgate hook pre-commit'],
  async run({ checked }, [name, messageFile, source]) {
    const hook = HOOK_NAMES.find((each) => each === name);
    if (!hook) throw new CannotCheck(`The hooks are: ${HOOK_NAMES.join(', ')}.`);
    const staged = await readStaged(await openWorkspace(process.cwd()), 'A hook');
    const { repository, operation } = staged;
    const message = messageFile === undefined ? undefined : new CommitMessage(repository, messageFile);

    const author = `${process.env.GIT_AUTHOR_NAME} <${process.env.GIT_AUTHOR_EMAIL}>`;
    const isCredited = agentAttribution([author], message?.text ?? '') !== undefined;
    const hasSignal = agentSignal() !== undefined;
    // A replayed commit's credits say nothing about who replays it.
    const isReplay = operation.incoming.some(({ how }) => how === 'replay');
    const isFirstLook = hook !== 'commit-msg' && !checked;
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
      const isRevert = /^This reverts commit [0-9a-f]+/m.test(message?.text ?? '');
      const stopped = operation.command ?? (isRevert ? 'revert' : undefined);
      tell(['specgate blocked this commit.', ...(stopped ? [resumeAdvice(stopped)] : [])].join(' '));
      return 1;
    }
    if (!pending.isGuarded) return 0;

    const trailers = approved.map(trailerFor);
    // Git aborts on a template that nobody edited, which it can only tell while we leave it alone.
    const template = source === 'template' ? message?.text : undefined;
    if (hook === 'commit-msg') {
      await message?.finish(trailers, JSON.parse(readState(repository, 'guarded') || '{}').template);
      return 0;
    }
    writeState(repository, 'guarded', JSON.stringify({ template }));
    // commit-msg is the safer place for trailers, but --no-verify, a revert and a rebase all skip it.
    if (!message || trailers.length === 0 || (checked && usesEditor())) return 0;
    if (template === undefined && !(await message.isEmpty())) await message.addTrailers(trailers);
    else if (usesEditor()) tell(NO_TRAILER);
    return 0;
  },
});
