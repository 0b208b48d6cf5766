import { CONFIG_FILE } from '../../core/config.ts';
import { printable } from '../../core/escape.ts';
import type { Signal } from '../../guard/approval/signals.ts';
import type { GuardedChange } from '../../guard/compare/change.ts';
import type { Operation } from '../../guard/judge/operation.ts';

/** Written for an agent to read, so it names no way round, and not the variable that gave it away. */
export function agentAdvice({ agent }: Signal): string {
  return [
    `This command comes from ${agent}, and these changes are for a person to make. An agent may only set "passes".`,
    'Run "specgate restore", which undoes them and keeps your "passes" flips, or ask a person.',
  ].join('\n');
}

/** For a person only: an agent would take it for a way round. */
export function bookkeepingAdvice(changes: readonly GuardedChange[]): string | undefined {
  const fields = new Set(changes.flatMap(({ edits }) => edits.flatMap((edit) => edit.bookkeeping ?? [])));
  if (fields.size === 0) return undefined;
  const setting = printable(JSON.stringify({ guard: { mutableFields: [...fields] } }));
  return `For fields that only record progress, a person can drop the need for approval in ${CONFIG_FILE}: ${setting}`;
}

const UNDO_ADVICE = 'To undo these changes and keep the "passes" flips, run "specgate restore".';

export const ERRORS_FIRST_ADVICE = [
  'The commit also has errors, which no approval lifts. Once they are mended, a person can run "specgate approve" in a terminal.',
  UNDO_ADVICE,
].join('\n');

export const UNATTENDED_ADVICE = [
  'There is no terminal to ask on. A person can run "specgate approve" in a terminal, and then commit again.',
  UNDO_ADVICE,
].join('\n');

export const DECLINED_ADVICE = `Not approved. ${UNDO_ADVICE}`;

export const NO_TRAILER = [
  'specgate: this commit gets no Spec-Approved trailer, because its message is not written yet and commit-msg is skipped.',
  'For CI to accept it, a person can run "specgate approve --range HEAD~..HEAD" afterwards.',
].join('\n');

/** The last word on a blocked commit, with the way out of a merge or a replay that it leaves half done. */
export function blockedText({ command, isBetweenSteps }: Operation, message = ''): string {
  const blocked = 'specgate blocked this commit.';
  const stopped = (name: string, resume: string, undo: string): string =>
    `${blocked} The ${name} has stopped with its changes staged. Once this is settled, go on with "git ${resume}". To give it up, run "git ${undo}".`;
  if (isBetweenSteps) return stopped('revert', 'commit && git revert --continue', 'revert --abort');
  if (command) return stopped(command, `${command} --continue`, `${command} --abort`);
  // Git has not noted a single clean revert anywhere, so its own --continue and --abort fail.
  return /^This reverts commit [0-9a-f]+/m.test(message)
    ? stopped('revert', 'commit', 'reset --merge')
    : blocked;
}
