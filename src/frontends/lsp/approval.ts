import { CannotCheck } from '../../core/errors.ts';
import { printable } from '../../core/escape.ts';
import { plural, someOf } from '../../core/words.ts';
import { requireRepository } from '../../engine/workspace.ts';
import { approvalRefusal, recordApproval } from '../../guard/approval/approvals.ts';
import type { GuardedChange } from '../../guard/compare/change.ts';
import { hasList } from '../../guard/compare/change.ts';
import type { Uncommitted } from '../../guard/judge/uncommitted.ts';
import { restore } from '../../guard/restore/restore.ts';
import { plain } from '../../report/style.ts';
import { changesInFull, restoredText, uncommittedText } from '../../terminal/changes.ts';
import type { Client } from './client.ts';
import type { OpenFile } from './projects.ts';
import { changesAt, diffOf, distinctChanges, unapproved } from './waiting.ts';

/** Asks about each change in turn. False when none waits. */
export async function approveChanges(client: Client, target: OpenFile): Promise<boolean> {
  const refusal = approvalRefusal();
  if (refusal) throw new CannotCheck(refusal);
  const { workspace } = target.project;
  const all = distinctChanges(await savedChanges(target));
  const waiting = all.filter(({ change }) => change.standing !== 'approved');
  // A new approval replaces the earlier ones for its file, so those that stand are recorded with it.
  const standing = all.filter((each) => !waiting.includes(each)).map(({ change }) => change);
  const granted: GuardedChange[] = [];
  for (const [index, each] of waiting.entries()) {
    const { change } = each;
    const diff = await diffOf(each);
    const hasTwin = all.some((other) => other !== each && other.change.path === change.path);
    const count = waiting.length > 1 ? ` (${index + 1} of ${waiting.length})` : '';
    const answer = await client.ask({
      title: `Approve this change to ${printable(change.path)}${hasTwin ? ` in the ${diff.area}` : ''}?${count}`,
      lines: changesInFull([change], plain).split('\n'),
      diffs: [diff],
      action: 'Approve',
      hasNext: index + 1 < waiting.length,
    });
    if (answer === 'skip') continue;
    if (answer !== 'yes') break;
    granted.push(change);
    const ofFile = [...standing, ...granted].filter(({ path }) => path === change.path);
    await recordApproval(requireRepository(workspace, 'approve'), ofFile);
  }
  if (granted.length > 0) {
    // A file may have changed while the question was open, and that was not approved.
    const left = distinctChanges(unapproved(await changesAt(workspace, '')));
    const paths = someOf([...new Set(left.map(({ change }) => change.path))]);
    const approved = `Approved ${plural(granted.length, 'change')}.`;
    if (left.length > 0) client.tell('warning', `${approved} Still waiting for approval: ${paths}.`);
    else client.tell('info', `${approved} You can commit now.`);
  }
  return waiting.length > 0;
}

/** Asks once, then does what `specgate restore` does. False when no change waits. */
export async function restoreChanges(client: Client, target: OpenFile): Promise<boolean> {
  const { workspace } = target.project;
  const shown = unapproved(await savedChanges(target));
  if (shown.length === 0) return false;
  const answer = await client.ask({
    title: `Undo these changes? A copy of each file is saved.${shown.some(({ changes }) => hasList(changes)) ? ' Flips stay.' : ''}`,
    lines: uncommittedText(shown, plain, changesInFull).split('\n'),
    diffs: await Promise.all(distinctChanges(shown).map(diffOf)),
    action: 'Restore',
    hasNext: false,
  });
  if (answer !== 'yes') return true;
  // Read again, or what was saved while the question was open would be overwritten.
  const areas = unapproved(await savedChanges(target));
  if (identityOf(areas) !== identityOf(shown))
    throw new CannotCheck('The files changed while the question was open, so nothing was restored.');
  const restored = await restore(requireRepository(workspace, 'restore'), areas);
  client.tell(
    restored.left.length > 0 ? 'warning' : 'info',
    restoredText(areas, restored, workspace.root, plain),
  );
  return true;
}

/** Git commits what is saved, so a guarded edit that is only in a buffer would be left out in silence. */
async function savedChanges({ project, path }: OpenFile): Promise<Uncommitted[]> {
  const areas = await changesAt(project.workspace, path);
  const changed = areas.flatMap(({ changes }) => changes.map((change) => change.path));
  const unsaved = await project.unsavedAmong([...changed, ...(await project.flaggedAt(path))]);
  if (unsaved.length > 0) throw new CannotCheck(`Save or reload ${someOf(unsaved)} first.`);
  return areas;
}

function identityOf(areas: readonly Uncommitted[]): string {
  return JSON.stringify(areas.map(({ area, changes }) => [area, changes.map((each) => each.fingerprint)]));
}
