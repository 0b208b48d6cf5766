import { settingsFor } from '../../../config/spec-settings.ts';
import { remember } from '../../../core/collections.ts';
import type { SpecRef } from '../../../core/format.ts';
import type { Snapshot } from '../../../core/snapshot.ts';
import { specKey } from '../../../engine/discover.ts';
import { type Observation, recording, stillHold } from '../../../engine/observations.ts';
import type { SpecCommit } from './commit.ts';
import { type Goal, goalsOf } from './goal.ts';

/** A spec's goals before and after a commit. */
export interface Versions {
  spec: string;
  old: Goal[];
  current: Goal[];
  hasTick: boolean;
}

/** A watcher compares every uncommitted spec with the same HEAD at each save, which changes only one of them. */
const lastLoads = new WeakMap<Snapshot, Map<string, { goals: Goal[]; seen: Observation[] }>>();

export async function versionsOf(spec: SpecRef, commit: SpecCommit): Promise<Versions> {
  const { config } = commit;
  const format = await spec.locator.open();
  const { profile } = settingsFor(spec, config);
  const loads = remember(lastLoads, commit.before, () => new Map());
  const load = async (side: string, tree: Snapshot): Promise<Goal[]> => {
    const key = `${side} ${specKey(spec)}`;
    const last = loads.get(key);
    if (last && (await stillHold(last.seen, tree))) return last.goals;
    const { files, observations } = recording(tree);
    const model = await format.load(spec.path, { files, config, profile });
    const goals =
      model === undefined
        ? []
        : goalsOf(spec.path, format.requirements?.(model) ?? [], format.tasks?.(model) ?? []);
    loads.set(key, { goals, seen: await observations() });
    return goals;
  };
  const [old, current] = await Promise.all([
    load('old', sharingUnchanged(commit)),
    load('current', commit.after),
  ]);
  return { spec: spec.path, old, current, hasTick: [...old, ...current].some(({ task }) => task?.done) };
}

/** The old tree with the new tree's TextFile for each unchanged file, so that work on that is done once. */
function sharingUnchanged({ before, after, paths }: SpecCommit): Snapshot {
  const isUnchanged = (path: string): boolean => before.entryKind(path) === 'file' && !paths.includes(path);
  return {
    read: (path) => (isUnchanged(path) ? after : before).read(path),
    kind: (path) => before.kind(path),
    list: (folder) => before.list(folder),
    matching: (pattern) => before.matching(pattern),
    listWithIgnored: (folder) => before.list(folder),
  };
}
