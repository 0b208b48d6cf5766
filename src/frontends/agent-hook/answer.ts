import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { openWorkspace } from '../../engine/workspace.ts';
import { projectCalls } from '../../install/agents/present.ts';
import { statePath } from '../../state/files.ts';
import { CLIENTS, type Reply, SILENCE } from './clients.ts';
import { commandFault } from './commands.ts';
import { commitPlan } from './commits/plan.ts';
import { markReflog } from './commits/reflog.ts';
import { collectAnswers } from './edits/question.ts';
import { deniedCommit, refusal } from './messages.ts';
import type { AgentEvent } from './payload/event.ts';
import { type Entry, isOutranked } from './precedence.ts';
import type { GitWorkspace } from './session.ts';

export async function answer(event: AgentEvent, entry: Entry): Promise<Reply> {
  const { phase } = event;
  const client = CLIENTS[event.client];
  if (!phase || (event.onlyReads && !client.missesFeedback)) return SILENCE;
  const own = await workspaceAt(event.folder, entry);
  if (own && isOutranked(entry, event.client, own.root)) return SILENCE;
  const workspace = await workspaceOfEdit(event, own, entry);
  if (workspace && phase !== 'after') await collectAnswers(workspace, event);

  const early = phase === 'before' && (await beforeTool(workspace, event));
  if (early) return early;
  const hasNoSay = phase === 'before' ? !client.missesFeedback : event.mustStop;
  if (!workspace || hasNoSay) return SILENCE;
  const verify =
    entry.verify || (entry.user && projectCalls(workspace.root, entry.named).some((call) => call.verify));
  const message = await (await import('./review.ts')).review(workspace, event, verify);
  return message ? client.reply(phase === 'before' ? 'after' : phase, message, event.name) : SILENCE;
}

/** An entry in the user's settings acts only where init has run. */
async function workspaceAt(folder: string, { user }: Entry): Promise<GitWorkspace | undefined> {
  const nearest = (path: string): string => (existsSync(path) ? path : nearest(dirname(path)));
  const { repository, ...rest } = await openWorkspace(nearest(folder));
  return repository && (!user || existsSync(statePath(repository, 'bin')))
    ? { ...rest, repository }
    : undefined;
}

/** An edit is judged in the repository that holds the file, which may be a worktree beside the agent's own. */
async function workspaceOfEdit(
  { edits: [edit], folder }: AgentEvent,
  own: GitWorkspace | undefined,
  entry: Entry,
): Promise<GitWorkspace | undefined> {
  const holder = edit && dirname(edit.path).replace(/[\\/]\.git(?:[\\/].*)?$/, '');
  return !holder || holder === folder ? own : workspaceAt(holder, entry);
}

async function beforeTool(
  workspace: GitWorkspace | undefined,
  event: AgentEvent,
): Promise<Reply | undefined> {
  const client = CLIENTS[event.client];
  const deny = (message: string): Reply => client.reply('before', message, event.name);
  const fault = commandFault(event.command ?? '');
  if (fault) return deny(refusal('command', fault));
  const onEdits =
    event.edits.length > 0 && (await (await import('./edits/judge-edits.ts')).judgeEdits(workspace, event));
  if (onEdits) return onEdits;
  if (!workspace || (event.command === undefined && event.edits.length > 0)) return undefined;

  await markReflog(workspace, event);
  const plan = client.skipsGitHooks && commitPlan(event.command ?? '', event.folder);
  if (!plan) return undefined;
  const errors = await (await import('./commits/ahead.ts')).errorsAhead(workspace, event.session, plan);
  return errors.length > 0 ? deny(deniedCommit(errors, plan.followsOtherWork)) : undefined;
}
