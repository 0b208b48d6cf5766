// A guarded change that Claude Code put to its person, from the question to the approval.
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { recordApproval } from '../../../guard/approval/approvals.ts';
import type { GuardedChange } from '../../../guard/compare/change.ts';
import type { AgentEvent } from '../payload/event.ts';
import { fieldsOf, textAt } from '../payload/fields.ts';
import { type GitWorkspace, type Note, noteOf } from '../session.ts';

interface Question {
  /** The id of the tool call. */
  call: string;
  transcript: string;
  changes: GuardedChange[];
}

/** The transcript is written a moment after the tool has ended. */
const TRANSCRIPT_WAITS = [0, 100, 200, 400, 800];

export function openQuestions(workspace: GitWorkspace, session: string): Note<Question[]> {
  return noteOf(workspace, session, 'questions');
}

/**
 * Records each yes as an approval. That the edit was made proves nothing, since a plugin's hook can allow it.
 * Only the transcript says who did, and only after the edit's own hooks, so this waits for the next tool or the stop.
 */
export async function collectAnswers(workspace: GitWorkspace, { session }: AgentEvent): Promise<void> {
  const note = openQuestions(workspace, session);
  const questions = note.read() ?? [];
  if (questions.length === 0) return;
  note.write([]);
  for (const question of questions) {
    if (await saidYes(question)) await recordApproval(workspace.repository, question.changes);
  }
}

async function saidYes({ call, transcript }: Question): Promise<boolean> {
  for (const wait of TRANSCRIPT_WAITS) {
    await sleep(wait);
    const result = rowsAbout(transcript, call).find(({ message }) => isResultOf(call, message));
    if (!result) continue;
    const decision = fieldsOf(result.permissionDecision);
    return decision.decision === 'accept' && /^user_/.test(textAt(decision, 'source') ?? '');
  }
  return false;
}

function rowsAbout(transcript: string, call: string): Record<string, unknown>[] {
  if (!existsSync(transcript)) return [];
  // The last piece is empty, or a row that is still being written.
  const lines = readFileSync(transcript, 'utf8').split('\n').slice(0, -1);
  return lines.filter((line) => line.includes(call)).map((line) => fieldsOf(JSON.parse(line)));
}

function isResultOf(call: string, message: unknown): boolean {
  const { content } = fieldsOf(message);
  return Array.isArray(content) && content.some((part) => fieldsOf(part).tool_use_id === call);
}
