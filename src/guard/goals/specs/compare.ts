import { withoutArchived } from './archives.ts';
import type { SpecCommit, SpecComparison } from './commit.ts';
import { goalSpecsOf } from './paths.ts';
import { quickLook } from './quick-look.ts';

export type { SpecCommit, SpecComparison, TaskEvent } from './commit.ts';

/** What a commit does to the tasks and criteria of Markdown specs. Most commits need no parser for that. */
export async function compareSpecs(commit: SpecCommit): Promise<SpecComparison> {
  const specs = withoutArchived(goalSpecsOf(commit.paths, commit.config), commit);
  const events = await quickLook(specs, commit);
  if (events) return { edits: [], notChecked: [], ...events };
  return (await import('./compare-models.ts')).compareModels(specs, commit);
}
