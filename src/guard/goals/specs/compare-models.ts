import { UnreadableFile } from '../../../core/errors.ts';
import type { SpecRef } from '../../../core/format.ts';
import { nameOf } from '../../../core/paths.ts';
import { mainSpecsOf } from './archives.ts';
import type { SpecCommit, SpecComparison } from './commit.ts';
import { taskEvents } from './events.ts';
import { Heirs } from './heirs.ts';
import { Matching } from './matching.ts';
import { OtherFiles } from './other-files.ts';
import { editsOf } from './spec-edits.ts';
import { type Versions, versionsOf } from './versions.ts';

/** Old goals without an equal, times new ones without an equal. Past it, comparing would hold up the commit. */
const MOST_COMPARISONS = 1_000_000;

/** All specs are compared at once, since a goal may move from one to another. */
export async function compareModels(specs: readonly SpecRef[], commit: SpecCommit): Promise<SpecComparison> {
  const notChecked: SpecComparison['notChecked'] = [];
  const all: Versions[] = [];
  const readings = specs.map(async (spec) => {
    const versions = await versionsOf(spec, commit);
    return { versions, unrecognised: await unrecognisedFiles(versions, commit) };
  });
  for (const reading of await Promise.allSettled(readings)) {
    if (reading.status === 'fulfilled') {
      all.push(reading.value.versions);
      notChecked.push(...reading.value.unrecognised);
    } else if (reading.reason instanceof UnreadableFile) {
      notChecked.push({ path: reading.reason.path, reason: reading.reason.message });
    } else throw reading.reason;
  }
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

  const others = new OtherFiles(commit, matching.current);
  const heirs = new Heirs(matching);
  const edits = await Promise.all(all.map((versions) => editsOf(versions, commit, matching, heirs, others)));
  const known = new Set(matching.old.flatMap((old) => (old.task && matching.partnerOf(old)?.spec) ?? []));
  const isKnown = (spec: string): boolean => known.has(spec) || commit.before.list(spec).length > 0;
  return { edits: edits.flat(), notChecked, ...taskEvents(matching, isKnown) };
}

/** The changed files of a spec under way that should hold goals, and are in a shape that its format does not know. */
async function unrecognisedFiles(
  { spec, old, hasTick }: Versions,
  { before, after }: SpecCommit,
): Promise<SpecComparison['notChecked']> {
  if (!hasTick) return [];
  const deltas = before
    .list(spec)
    .filter((path) => nameOf(path) === 'spec.md' && mainSpecsOf(path).length > 0);
  const paths = [...['requirements.md', 'spec.md', 'tasks.md'].map((name) => `${spec}/${name}`), ...deltas];
  const found: SpecComparison['notChecked'] = [];
  for (const path of paths.filter((each) => !old.some(({ file }) => file.path === each))) {
    const [was, now] = await Promise.all([before, after].map((tree) => tree.read(path)));
    if (!was?.text.trim() || now?.text.startsWith(was.text)) continue;
    found.push({ path, reason: 'Found no task or criterion in its old text to compare the new one with.' });
  }
  return found;
}
