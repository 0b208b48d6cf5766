// Tells the commits that a command made from those that it only fetched, checked out or replayed.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentEvent } from '../payload/event.ts';
import { type GitWorkspace, type Note, noteOf } from '../session.ts';
import { mayCommit } from './plan.ts';

export interface MadeCommit {
  id: string;
  /** The commit that it amends. */
  replaces?: string;
  /** What it is judged against in place of its parents, since an amend does not answer for what it found. */
  base?: string;
}

const ENTRIES_READ = 200;
const RECENT_SECONDS = 60;
const COMMITS_KEPT = 30;
/** As in "commit (amend): Add login" and "merge topic: Merge made by the 'ort' strategy." */
const MAKES_COMMIT = /^(?:commit(?: \((?:initial|amend|merge)\))?: |revert: |am: |[^:]*: Merge made by )/;

/** Those of a session's commits that its stop must look at again, oldest first. */
export function sessionCommits(workspace: GitWorkspace, session: string): Note<MadeCommit[]> {
  return noteOf(workspace, session, 'commits');
}

/** Each command has its own, since a client may run several at once. */
function markOf(workspace: GitWorkspace, { session, command = '' }: AgentEvent): Note<string> {
  return noteOf(workspace, session, `reflog before ${command}`);
}

export async function markReflog(workspace: GitWorkspace, event: AgentEvent): Promise<void> {
  const [newest = ''] = await entriesOf(workspace);
  markOf(workspace, event).write(newest);
}

/** The commits made since the command's mark, oldest first. */
export async function commitsOfCommand(workspace: GitWorkspace, event: AgentEvent): Promise<MadeCommit[]> {
  const note = markOf(workspace, event);
  const mark = note.read();
  if (mark === undefined && !mayCommit(event.command ?? '')) return [];
  const entries = await entriesOf(workspace);
  const [newest = ''] = entries;
  if (newest !== mark) note.write(newest);
  // A command that has moved to another repository left no mark there. Its commit can only be the newest entry.
  const end = mark === undefined ? Number(isRecent(newest)) : entries.indexOf(mark);
  const rows = entries.map((entry) => entry.split('\t'));
  const known = sessionCommits(workspace, event.session).read() ?? [];
  const made: MadeCommit[] = [];
  for (const [index, [id = '', , action = '']] of [
    ...rows.slice(0, end < 0 ? undefined : end).entries(),
  ].reverse()) {
    const replaces = action.startsWith('commit (amend)') ? rows[index + 1]?.[0] : undefined;
    const own = [...known, ...made].find((each) => each.id === replaces);
    if (MAKES_COMMIT.test(action)) made.push({ id, replaces, base: own ? own.base : replaces });
  }
  return made;
}

export function rememberCommits(workspace: GitWorkspace, session: string, made: readonly MadeCommit[]): void {
  const note = sessionCommits(workspace, session);
  note.write([...(note.read() ?? []), ...made].slice(-COMMITS_KEPT));
}

function isRecent(entry: string): boolean {
  return Date.now() / 1000 - Number(/@\{(\d+)\}/.exec(entry)?.[1]) < RECENT_SECONDS;
}

/** Newest first. Before the first commit git fails, and there are none. */
function entriesOf({ repository, cache }: GitWorkspace): Promise<string[]> {
  const format = ['-z', '--no-show-signature', '--date=unix', '--format=%H%x09%gd%x09%gs'];
  const args = ['log', '--walk-reflogs', `--max-count=${ENTRIES_READ}`, ...format, 'HEAD', '--'];
  const askGit = (): Promise<string[]> => repository.fields(args, { okExitCodes: [128] });
  // Few commands move HEAD, so git is asked only when the log's file has changed. With reftable there is no such file.
  const file = join(repository.gitDir, 'logs', 'HEAD');
  return existsSync(file) ? cache.remember('reflog', readFileSync(file, 'latin1'), askGit) : askGit();
}
