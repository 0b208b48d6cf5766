import { Baseline } from '../../config/baseline.ts';
import { type Finding, faultKey, isError } from '../../core/finding.ts';
import { Checker, verdictsOf } from '../../engine/checker.ts';
import { touchedPaths } from '../../engine/commit.ts';
import { specsOf } from '../../engine/discover.ts';
import { featuresLocator } from '../../formats/features/discover.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import { parentsOf, type StagedCommit } from './staged.ts';

const EARNING_RULES = ['features/missing-test', 'features/passes'];

/**
 * The part of the spec checks that `--no-verify` does not skip: the errors in what stands behind `passes`
 * that no parent had. A new list is not guarded yet.
 */
export async function unearnedPasses(staged: StagedCommit): Promise<Finding[]> {
  const { after, changes, cache } = staged;
  // Without the targets it is the config that cached verdicts were made under.
  const { targets: _, ...config } = staged.config;
  const touched = await touchedPaths(after, changes);
  const paths = changes.some((change) => change.vacates) ? after.pathsBelow('') : touched;
  const lists = specsOf(paths, config, [featuresLocator]);
  const verdictsIn = async (files: FileTree) =>
    verdictsOf(await new Checker(files, cache, { config, baseline: new Baseline([]) }).checkAll(lists));

  // In a list that did not change, any new error comes from a test that went, such as a folder in its place.
  const errors = (await verdictsIn(after))
    .flatMap((verdict) => verdict.findings.filter(isError))
    .filter(({ rule, file }) => EARNING_RULES.includes(rule) || !touched.includes(file));
  if (errors.length === 0) return [];

  const earlier = (await Promise.all((await parentsOf(staged)).map(verdictsIn))).flat();
  const inherited = new Set(earlier.flatMap((verdict) => verdict.findings.map(faultKey)));
  return errors.filter(
    (error) => earlier.some(({ path }) => path === error.file) && !inherited.has(faultKey(error)),
  );
}
