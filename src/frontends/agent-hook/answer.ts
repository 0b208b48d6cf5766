import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Finding, faultKey, isError } from '../../core/finding.ts';
import { isWithin } from '../../core/paths.ts';
import { openWorkspace, toRepositoryPath, type Workspace } from '../../engine/workspace.ts';
import type { Repository } from '../../git/repository.ts';
import type { Client, Reply } from './clients.ts';
import { commandFault, commitIn } from './commands.ts';
import type { AgentEvent } from './event.ts';
import { deniedCommit, deniedEdit, feedback, refusal } from './messages.ts';

type GitWorkspace = Workspace & { repository: Repository };

const SILENCE: Reply = { exitCode: 0 };

export async function answer(client: Client, event: AgentEvent, { verify = false } = {}): Promise<Reply> {
  const { phase } = event;
  if (!phase || (phase === 'stop' && event.mustStop)) return SILENCE;
  const message = phase === 'before' ? await denial(client, event) : await review(client, event, verify);
  if (message) return client.reply(phase, message, event.name);
  const late =
    phase === 'before' && client.missesFeedback && (await review(client, { ...event, edits: [] }, false));
  return late ? client.reply('after', late, event.name) : SILENCE;
}

/** An edit is judged in the repository that holds the file, which may be a worktree beside the agent's own. */
async function workspaceOf({ edits, folder }: AgentEvent): Promise<GitWorkspace | undefined> {
  const nearest = (path: string): string => (existsSync(path) ? path : nearest(dirname(path)));
  const start = edits[0] ? dirname(edits[0].path).replace(/[\\/]\.git(?:[\\/].*)?$/, '') : folder;
  const { repository, ...rest } = await openWorkspace(nearest(start));
  return repository && { ...rest, repository };
}

async function denial(client: Client, event: AgentEvent): Promise<string | undefined> {
  const fault = commandFault(event.command ?? '');
  if (fault) return refusal('command', fault);
  const commit = client.skipsGitHooks && commitIn(event.command ?? '');
  const workspace = (commit || event.edits.length > 0) && (await workspaceOf(event));
  if (!workspace) return undefined;
  if (commit) {
    const errors = await commitErrors(workspace, commit.stagesMore);
    return errors.length > 0 ? deniedCommit(errors) : undefined;
  }
  const { addedErrors, foresee, harmToHooks } = await import('./before.ts');
  const edits = event.edits.flatMap(foresee);
  const harm = edits.map((edit) => harmToHooks(workspace, edit)).find(Boolean);
  if (harm) return refusal('edit', harm);
  const errors = await addedErrors(workspace, edits);
  return errors.length > 0 ? deniedEdit(errors) : undefined;
}

/** Stands in for the git hooks. What a command will stage cannot be known, so all of it is judged then. */
async function commitErrors(workspace: GitWorkspace, stagesMore: boolean): Promise<Finding[]> {
  if (stagesMore) {
    const { guard, specs } = await (await import('./after.ts')).findBlockers(workspace, []);
    return [...guard, ...specs.flatMap((spec) => spec.findings.filter(isError))];
  }
  const { checkStagedSpecs, guardStaged, readStaged } = await import('../../guard/judge/staged.ts');
  const staged = await readStaged(workspace, 'agent-hook');
  const [guard, { verdicts }] = await Promise.all([
    guardStaged(staged, { byAgent: true }),
    checkStagedSpecs(staged),
  ]);
  return [guard, ...verdicts].flatMap(({ findings }) => findings.filter(isError));
}

/** Says each thing once after a tool and once at a stop, so it cannot loop. An edit always hears about its own spec. */
async function review(client: Client, event: AgentEvent, verify: boolean): Promise<string | undefined> {
  const workspace = await workspaceOf(event);
  if (!workspace) return undefined;
  const edited = event.edits.flatMap((edit) => toRepositoryPath(workspace.root, edit.path) ?? []);
  const { guard, specs } = await (await import('./after.ts')).findBlockers(workspace, edited);

  const memory = `told ${event.session} ${event.phase === 'stop' ? 'stop' : 'tool'}`;
  const [lastTold] = workspace.cache.values<string[]>(memory);
  const told = new Set(lastTold);
  const all = [...guard, ...specs.flatMap((spec) => spec.findings)].map(faultKey);
  const mayBeLost = client.missesFeedback && event.phase === 'after';
  if (!mayBeLost && all.length + told.size > 0) workspace.cache.add(memory, all);

  const isNews = (finding: Finding): boolean => isError(finding) && !told.has(faultKey(finding));
  const due = specs.filter(
    (spec) => spec.findings.some(isNews) || edited.some((path) => isWithin(path, spec.path)),
  );
  const message = feedback(
    guard.filter(isNews),
    due.flatMap((spec) => spec.findings),
  );
  // verify runs the config's commands outside the agent's sandbox, so never while a guarded change is unapproved.
  if (message || guard.length > 0 || !verify || event.phase !== 'stop') return message;
  return (await import('./verify.ts')).verifyTask(workspace);
}
