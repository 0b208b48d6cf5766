import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { faultKey, isError } from '../../../core/finding.ts';
import { LIMITS } from '../../../core/limits.ts';
import { toRepositoryPath } from '../../../engine/workspace.ts';
import { proposalOf } from '../../../guard/judge/pending.ts';
import { readWorkInProgress } from '../../../guard/judge/work-in-progress.ts';
import { decodeFile } from '../../../snapshot/file-tree.ts';
import { overlayTree } from '../../../snapshot/overlay.ts';
import { CLIENTS, questionReply, type Reply } from '../clients.ts';
import { deniedEdit, inexactEdit, refusal } from '../messages.ts';
import type { AgentEvent } from '../payload/event.ts';
import type { FileEdit } from '../payload/patch.ts';
import type { GitWorkspace } from '../session.ts';
import { type Foreseen, harmToAgentHooks, harmToGitHooks, isAgentSettings } from './harm.ts';

/** A denial or a question, if the edits call for one. */
export async function judgeEdits(
  workspace: GitWorkspace | undefined,
  event: AgentEvent,
): Promise<Reply | undefined> {
  const client = CLIENTS[event.client];
  const deny = (message: string): Reply => client.reply('before', message, event.name);
  const edits = event.edits.flatMap(foresee);
  const harms = edits.map(
    async (edit) =>
      (await harmToAgentHooks(edit)) ?? (workspace && harmToGitHooks(workspace.repository, edit)),
  );
  const harm = (await Promise.all(harms)).find(Boolean);
  if (harm) return deny(refusal('edit', harm));
  const unknown = edits.length === 0 && client.guessesEdits && event.edits[0]?.path;
  if (unknown && (await isGuarded(workspace, unknown))) return deny(inexactEdit(unknown));
  if (!workspace || edits.length === 0) return undefined;

  const { files: disk, guard } = await readWorkInProgress(workspace);
  const texts = edits.flatMap(({ file, after = null }) => {
    const path = toRepositoryPath(workspace.root, file);
    return path === undefined ? [] : [[path, after] as const];
  });
  const after = await guard(overlayTree(new Map(texts), disk), true);
  if (!after.findings.some(isError)) return undefined;
  // What a person has changed and not committed is not the agent's doing.
  const before = await guard(disk, true);
  const known = new Set(before.findings.map(faultKey));
  const added = after.findings.filter((finding) => isError(finding) && !known.has(faultKey(finding)));
  if (added.length === 0) return undefined;
  const question = (await import('./ask.ts')).putToPerson(workspace, event, {
    before,
    after,
    paths: texts.map(([path]) => path),
  });
  return question ? questionReply(event.name, question) : deny(deniedEdit(added));
}

/** None where the result cannot be told. */
function foresee({ path, apply }: FileEdit): Foreseen[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && (!stats.isFile() || stats.size > LIMITS.fileBytes)) return [];
  const before = stats && decodeFile(path, readFileSync(path)).text;
  const after = apply(before);
  if (after === undefined) return [];
  // A write goes through a link, and a deletion does not. Only the native call gives a name in its stored case.
  const isReached = stats && (after !== null || !lstatSync(path).isSymbolicLink());
  return [
    { file: isReached ? realpathSync.native(path) : path, named: path, before, after: after ?? undefined },
  ];
}

async function isGuarded(workspace: GitWorkspace | undefined, file: string): Promise<boolean> {
  if (isAgentSettings(file)) return true;
  const path = workspace && toRepositoryPath(workspace.root, file);
  return (
    path !== undefined &&
    workspace !== undefined &&
    (await proposalOf(workspace, overlayTree(new Map()))).paths.includes(path)
  );
}
