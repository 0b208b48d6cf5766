import { type Finding, faultKey, isError } from '../../core/finding.ts';
import { isWithin } from '../../core/paths.ts';
import { clip } from '../../core/words.ts';
import { loadSettings } from '../../engine/settings.ts';
import { toRepositoryPath } from '../../engine/workspace.ts';
import { type Blockers, findBlockers } from './blockers.ts';
import { CLIENTS } from './clients.ts';
import { commitsOfCommand, sessionCommits } from './commits/reflog.ts';
import type { CommitReview } from './commits/review.ts';
import { openQuestions } from './edits/question.ts';
import { falsePasses, faultyCommits, feedback, MESSAGE_LENGTH } from './messages.ts';
import type { AgentEvent } from './payload/event.ts';
import { type GitWorkspace, noteOf } from './session.ts';

/** Says each thing once after a tool and once at a stop, so it cannot loop. An edit always hears about its own spec. */
export async function review(
  workspace: GitWorkspace,
  event: AgentEvent,
  verify: boolean,
): Promise<string | undefined> {
  const isStop = event.phase === 'stop';
  const edits = event.phase === 'after' ? event.edits : [];
  const edited = edits.flatMap((edit) => toRepositoryPath(workspace.root, edit.path) ?? []);
  const commits = await reviewCommits(workspace, event);
  const blockers = await findBlockers(workspace, edited);
  const guard = guardErrors(workspace, event, blockers);
  const flips = [...blockers.guard.flipped, ...commits.flips];
  const mayTest = isStop && commits.trustsConfig && (verify || flips.length > 0);
  const refuted = mayTest
    ? await (await import('./proof.ts')).refutedClaims(workspace, event.session, {
        files: blockers.files,
        flips,
        all: verify,
      })
    : [];

  const memory = noteOf<string[]>(workspace, event.session, isStop ? 'told at a stop' : 'told after a tool');
  const told = new Set(memory.read());
  const specFindings = blockers.specs.flatMap((spec) => spec.findings);
  // After a tool, only that tool's commits are looked at, and those are always news.
  const all = [
    ...guard,
    ...specFindings,
    ...refuted,
    ...(isStop ? [...commits.unapproved, ...commits.errors] : []),
  ];
  const mayBeLost = CLIENTS[event.client].missesFeedback && event.phase === 'after';
  if (!mayBeLost && all.length + told.size > 0) memory.write(all.map(faultKey));

  const isNews = (finding: Finding): boolean => isError(finding) && !told.has(faultKey(finding));
  const newIn = (findings: Finding[]): Finding[] => (isStop ? findings.filter(isNews) : findings);
  const due = blockers.specs.filter(
    (spec) => spec.findings.some(isNews) || edited.some((path) => isWithin(path, spec.path)),
  );
  const parts = [
    commits.notice,
    ...faultyCommits(newIn(commits.unapproved), commits.lastGood, newIn(commits.errors)),
    feedback(
      guard.filter(isNews),
      due.flatMap((spec) => spec.findings),
    ),
    refuted.some(isNews) && falsePasses(refuted.filter(isNews)),
  ].filter(Boolean);
  if (parts.length > 0) return clip(parts.join('\n'), MESSAGE_LENGTH);
  // verify runs the config's commands outside the agent's sandbox, so never while a guarded change is unapproved.
  if (!mayTest || !verify || guard.length > 0) return undefined;
  const { config } = await loadSettings(blockers.files, workspace.cache);
  return (await import('./verify.ts')).verifyTask(workspace, config);
}

async function reviewCommits(workspace: GitWorkspace, event: AgentEvent): Promise<CommitReview> {
  const { phase, session, command, edits } = event;
  const ranCommand = phase === 'after' && (command !== undefined || edits.length === 0);
  const made =
    phase === 'stop'
      ? (sessionCommits(workspace, session).read() ?? [])
      : ranCommand
        ? await commitsOfCommand(workspace, event)
        : [];
  if (made.length === 0) return { unapproved: [], errors: [], flips: [], trustsConfig: true };
  const { afterCommand, atStop } = await import('./commits/review.ts');
  return phase === 'stop' ? atStop(workspace, made) : afterCommand(workspace, session, made);
}

/** Without the changes that a person was just asked about, whose answer cannot be read yet. */
function guardErrors(workspace: GitWorkspace, { session }: AgentEvent, { guard }: Blockers): Finding[] {
  const asked = new Set(
    openQuestions(workspace, session)
      .read()
      ?.flatMap(({ changes }) => changes.map((each) => each.fingerprint)),
  );
  const waiting = guard.changes.filter(({ fingerprint }) => asked.has(fingerprint)).map(({ path }) => path);
  return guard.findings.filter((finding) => isError(finding) && !waiting.includes(finding.file));
}
