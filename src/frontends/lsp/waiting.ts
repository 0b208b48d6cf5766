import { groupBy } from '../../core/collections.ts';
import { isWithin } from '../../core/paths.ts';
import type { Workspace } from '../../engine/workspace.ts';
import type { PendingChange } from '../../guard/judge/pending.ts';
import { type Uncommitted, uncommittedChanges } from '../../guard/judge/uncommitted.ts';
import type { Diff } from './protocol.ts';

/** One change, and the areas that hold it. The index and the working tree mostly hold the same. */
export interface DistinctChange {
  change: PendingChange;
  areas: Uncommitted[];
}

/** The uncommitted changes at or below a path, approved or not. */
export async function changesAt(workspace: Workspace, path: string): Promise<Uncommitted[]> {
  if (!workspace.repository) return [];
  const areas = await uncommittedChanges(workspace, 'approve', { withApproved: true });
  return only(areas, (change) => isWithin(change.path, path));
}

export function unapproved(areas: readonly Uncommitted[]): Uncommitted[] {
  return only(areas, ({ standing }) => standing !== 'approved');
}

export function distinctChanges(areas: readonly Uncommitted[]): DistinctChange[] {
  const all = areas.flatMap((area) => area.changes.map((change) => ({ change, area })));
  return [...groupBy(all, ({ change }) => `${change.fingerprint} ${change.path}`).values()].flatMap((same) =>
    same.slice(0, 1).map(({ change }) => ({ change, areas: same.map(({ area }) => area) })),
  );
}

export async function diffOf({ change: { path }, areas }: DistinctChange): Promise<Diff> {
  const { proposal, area } = areas.at(-1) as Uncommitted;
  const [before, after] = await Promise.all([proposal.parent.read(path), proposal.result.read(path)]);
  return { path, area, before: before?.file.text ?? '', after: after?.file.text ?? '' };
}

function only(areas: readonly Uncommitted[], isKept: (change: PendingChange) => boolean): Uncommitted[] {
  return areas
    .map((area) => ({ ...area, changes: area.changes.filter(isKept) }))
    .filter(({ changes }) => changes.length > 0);
}
