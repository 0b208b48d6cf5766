import { join } from 'node:path';
import { faultKey, isError } from '../../../core/finding.ts';
import { withEdits } from '../../../guard/compare/change.ts';
import type { Pending } from '../../../guard/judge/pending.ts';
import { VENDORS } from '../../../install/agents/vendors.ts';
import { readIfThere } from '../../../install/edits.ts';
import { plain } from '../../../report/style.ts';
import { changesInFull } from '../../../terminal/changes.ts';
import type { AgentEvent } from '../payload/event.ts';
import { textAt } from '../payload/fields.ts';
import type { GitWorkspace } from '../session.ts';
import { openQuestions } from './question.ts';

/** In these, the real client was seen to wait for its person. `dontAsk` says that nobody wants a question. */
const ASKING_MODES = ['default', 'acceptEdits', 'auto', 'bypassPermissions'];

/** The question about an edit, if a person is there to answer it and a yes would settle all that the edit brings. */
export function putToPerson(
  workspace: GitWorkspace,
  event: AgentEvent,
  { before, after, paths }: { before: Pending; after: Pending; paths: readonly string[] },
): string | undefined {
  const [call, transcript] = ['tool_use_id', 'transcript_path'].map((key) => textAt(event.fields, key));
  if (!call || !transcript || !reachesPerson(event)) return undefined;
  const knownFlips = new Set(before.flips.map(faultKey));
  if (after.flips.some((finding) => isError(finding) && !knownFlips.has(faultKey(finding)))) return undefined;

  const unchanged = new Set(before.changes.map(({ fingerprint }) => fingerprint));
  const changes = after.changes.filter(
    (each) => each.standing === 'unapproved' && !unchanged.has(each.fingerprint),
  );
  const earlier = before.changes.filter(({ path }) => changes.some((change) => change.path === path));
  // An approval covers a whole file, and the client shows only this edit of it.
  const hidesSome =
    earlier.some(({ standing }) => standing === 'unapproved') ||
    changes.some(({ path }) => !paths.includes(path));
  if (changes.length === 0 || hidesSome) return undefined;

  const note = openQuestions(workspace, event.session);
  note.write([...(note.read() ?? []), { call, transcript, changes }]);
  const approved = new Set(earlier.flatMap(({ edits }) => edits.map(({ fingerprints }) => fingerprints[0])));
  const news = changes.flatMap(
    (change) =>
      withEdits(
        change,
        change.edits.filter(({ fingerprints }) => !approved.has(fingerprints[0])),
      ) ?? [],
  );
  return `specgate: only you can allow this. A yes approves exactly this change for a commit.\n${changesInFull(news, plain)}`;
}

/** Only Claude Code on a terminal tells its hooks enough. Elsewhere a program may answer, or nobody. */
function reachesPerson({ client, fields }: AgentEvent): boolean {
  const { CLAUDE_CODE_ENTRYPOINT, CLAUDE_CODE_SESSION_ATTENDED, CLAUDE_PROJECT_DIR } = process.env;
  const isAttended = CLAUDE_CODE_ENTRYPOINT === 'cli' && CLAUDE_CODE_SESSION_ATTENDED === '1';
  if (client !== 'claude' || !isAttended || !CLAUDE_PROJECT_DIR || 'agent_id' in fields) return false;
  const settings = [
    VENDORS.claude.user?.settingsFile(process.env) ?? '',
    ...['settings.json', 'settings.local.json'].map((name) => join(CLAUDE_PROJECT_DIR, '.claude', name)),
  ];
  const hasStandIn = settings.some((file) => readIfThere(file)?.includes('"PermissionRequest"'));
  return !hasStandIn && ASKING_MODES.includes(textAt(fields, 'permission_mode') ?? '');
}
