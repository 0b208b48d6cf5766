import { CONFIG_FILE } from '../../core/config.ts';
import { printable, shellWord } from '../../core/escape.ts';
import { quote } from '../../core/words.ts';
import type { Signal } from '../../guard/approval/signals.ts';
import { type GuardedChange, hasList, pathsOf } from '../../guard/compare/change.ts';
import type { Operation } from '../../guard/judge/operation.ts';

/** Written for an agent to read, so it names no way round, and not the variable that gave it away. */
export function agentAdvice({ agent }: Signal, changes: readonly GuardedChange[]): string {
  const field = changes.find((change) => change.progressField)?.progressField;
  const limit = field === undefined ? '' : ` An agent may only set ${quote(field)}.`;
  return `This command comes from ${agent}, and these changes are for a person to make.${limit}`;
}

/** `commit -a` also picks up what a person has not finished, which `restore` would undo. */
export function waysOutOf(
  changes: readonly GuardedChange[],
  { incoming }: Operation,
  hasDeclined = false,
): string {
  const keeps = hasList(changes) ? ' and keeps your flips' : '';
  if (incoming.length > 0) {
    return `Keep what both sides changed, and add nothing: "specgate restore" does that${keeps}.${hasDeclined ? '' : ' Or ask a person.'}`;
  }
  const paths = [...new Set(changes.flatMap(pathsOf))].map((path) => shellWord(`:/${path}`)).join(' ');
  return [
    `If you made these changes, run "specgate restore", which undoes them${keeps}${hasDeclined ? '' : ', or ask a person'}.`,
    `If you did not, they are someone's unfinished work. Leave them out: run "git restore --staged ${printable(paths)}", and commit without -a.`,
  ].join('\n');
}

/** For a person only: an agent would take it for a way round. */
export function bookkeepingAdvice(changes: readonly GuardedChange[]): string | undefined {
  const fields = new Set(changes.flatMap(({ edits }) => edits.flatMap((edit) => edit.bookkeeping ?? [])));
  if (fields.size === 0) return undefined;
  const setting = printable(JSON.stringify({ guard: { mutableFields: [...fields] } }));
  return `For fields that only record progress, a person can drop the need for approval in ${CONFIG_FILE}: ${setting}`;
}

export const ERRORS_FIRST_ADVICE =
  'The commit also has errors, which no approval lifts. Once they are mended, a person can run "specgate approve" in a terminal.';

export const UNATTENDED_ADVICE =
  'There is no terminal to ask on. A person can run "specgate approve" in a terminal, or approve in specgate\'s editor extension, and then commit again.';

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
