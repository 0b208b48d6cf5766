import type { Repository } from '../../git/repository.ts';
import { type CommitMessage, usesEditor } from '../../guard/approval/commit-message.ts';
import { trailerFor } from '../../guard/approval/trailer.ts';
import type { GuardedChange } from '../../guard/compare/change.ts';
import type { HookName } from '../../guard/compare/hook-lines.ts';
import { readState, writeState } from '../../state/files.ts';
import { tell } from '../../terminal/output.ts';
import { NO_TRAILER } from './advice.ts';

interface HookCall {
  hook: HookName;
  message?: CommitMessage;
  /** Where git says that the message came from. */
  source?: string;
  /** Whether pre-commit ran, and so commit-msg will. */
  checked: boolean;
  amends: boolean;
}

/** Writes a commit's trailers in the last hook that is sure to run, and has the shell go on to it. */
export async function deliverTrailers(
  repository: Repository,
  isGuarded: boolean,
  approved: readonly GuardedChange[],
  { hook, message, source, checked, amends }: HookCall,
): Promise<void> {
  const kept = message ? await (await import('./replaced.ts')).replacedTrailers(repository, amends) : [];
  if (!isGuarded && kept.length === 0) return;
  const trailers = [...new Set([...kept, ...approved.map(trailerFor)])];
  if (hook === 'commit-msg') {
    return message?.finish(trailers, JSON.parse(readState(repository, 'guarded') || '{}').template);
  }
  // Git aborts on a template that nobody edited, which it can only tell while we leave it alone.
  const template = source === 'template' ? message?.text : undefined;
  writeState(repository, 'guarded', JSON.stringify({ template }));
  // commit-msg is the safer place for trailers, but --no-verify, a revert and a rebase all skip it.
  if (!message || trailers.length === 0 || (checked && usesEditor())) return;
  if (template === undefined && !(await message.isEmpty())) await message.addTrailers(trailers);
  else if (usesEditor()) tell(NO_TRAILER);
}
