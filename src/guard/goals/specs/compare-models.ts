import { UnreadableFile } from '../../../core/errors.ts';
import type { SpecRef } from '../../../core/format.ts';
import type { SpecCommit, SpecComparison } from './commit.ts';
import { taskEvents } from './events.ts';
import { Matching } from './matching.ts';
import { editsOf } from './spec-edits.ts';
import { type Versions, versionsOf } from './versions.ts';

/** Old goals without an equal, times new ones without an equal. Past it, comparing would hold up the commit. */
const MOST_COMPARISONS = 4_000_000;

/** All specs are compared at once, since a goal may move from one to another. */
export async function compareModels(specs: readonly SpecRef[], commit: SpecCommit): Promise<SpecComparison> {
  const notChecked: SpecComparison['notChecked'] = [];
  const readable = specs.map((spec) =>
    versionsOf(spec, commit).catch((error: unknown): Versions[] => {
      if (!(error instanceof UnreadableFile)) throw error;
      notChecked.push({ path: error.path, reason: error.message });
      return [];
    }),
  );
  const all = (await Promise.all(readable)).flat();
  const matching = new Matching(
    all.flatMap(({ old }) => old),
    all.flatMap(({ current }) => current),
  );
  if (
    matching.unpaired(matching.old).length * matching.unpaired(matching.current).length >
    MOST_COMPARISONS
  ) {
    const reason = 'The commit rewrites too many tasks and criteria to compare them.';
    notChecked.push(...all.map(({ spec }) => ({ path: spec, reason })));
    return { edits: [], notChecked, ticked: [], reopened: [] };
  }
  matching.pairReworded();

  const edits = await Promise.all(all.map((versions) => editsOf(versions, commit, matching)));
  const known = new Set(matching.old.flatMap((old) => (old.task && matching.partnerOf(old)?.spec) ?? []));
  const isKnown = (spec: string): boolean => known.has(spec) || commit.before.list(spec).length > 0;
  return { edits: edits.flat(), notChecked, ...taskEvents(matching, isKnown) };
}
