import { settingsFor } from '../../../config/spec-settings.ts';
import type { SpecRef } from '../../../core/format.ts';
import type { Snapshot } from '../../../core/snapshot.ts';
import type { SpecCommit } from './commit.ts';
import { type Goal, goalsOf } from './goal.ts';

/** A spec's goals before and after a commit. */
export interface Versions {
  spec: string;
  old: Goal[];
  current: Goal[];
  hasTick: boolean;
}

export async function versionsOf(spec: SpecRef, commit: SpecCommit): Promise<Versions> {
  const { config } = commit;
  const format = await spec.locator.open();
  const { profile } = settingsFor(spec, config);
  const load = async (files: Snapshot): Promise<Goal[]> => {
    const model = await format.load(spec.path, { files, config, profile });
    if (model === undefined) return [];
    return goalsOf(spec.path, format.requirements?.(model) ?? [], format.tasks?.(model) ?? []);
  };
  const [old, current] = await Promise.all([load(sharingUnchanged(commit)), load(commit.after)]);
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
