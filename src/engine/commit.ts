import { foldCauses, singleFaults } from '../core/causes.ts';
import { compareText, groupBy } from '../core/collections.ts';
import type { Config } from '../core/config.ts';
import { BASELINE_FILE, CONFIG_FILE } from '../core/config.ts';
import { CannotCheck, UnreadableFile } from '../core/errors.ts';
import { type Finding, faultKey, isError, type Verdict, withFindings } from '../core/finding.ts';
import type { SpecRef } from '../core/format.ts';
import { isUnderGlobs } from '../core/globs.ts';
import type { Change } from '../core/snapshot.ts';
import { LOCATORS } from '../formats/registry.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import { Checker } from './checker.ts';
import { claimedSpec, specKey, specsOf } from './discover.ts';
import { concernedBy } from './observations.ts';

export interface CommitContext {
  /** The trees that the commit starts from: more than one for a merge or a replay. */
  parents: readonly FileTree[];
  /** The paths that differ from the first parent. */
  changes: readonly Change[];
}

/** How a commit reaches a spec: by its own files, by a file elsewhere that it reads, or by the settings. */
type Reach = 'own' | 'dependency' | 'settings';

/**
 * The verdicts on the specs that a commit touches. A spec whose own files change answers for all its
 * errors. In a merge, or when reached some other way, it answers only for those that no parent had.
 * The warnings that a parent had are marked as old.
 */
export async function checkCommit(checker: Checker, { parents, changes }: CommitContext): Promise<Verdict[]> {
  const reached = await findReached(checker, changes);
  const outcomes = await checker.checkAll([...reached.values()].map(({ spec }) => spec));
  const isConcerned = concernedBy(changes.map(({ path }) => path));
  let parentCheckers: Promise<Checker[]> | undefined;

  const verdicts = await Promise.all(
    outcomes.map(async ({ spec, verdict, observations }) => {
      const reach = reached.get(specKey(spec))?.reach;
      if (!verdict) return [];
      if (reach === 'dependency' && !isConcerned(observations)) return [];
      const faults = singleFaults(verdict.findings);
      if (verdict.ok && !faults.some(({ severity, warnsIfNew }) => severity === 'warning' || warnsIfNew))
        return [verdict];

      parentCheckers ??= Promise.all(parents.map((parent) => openParent(parent, checker)));
      const before = await parentCheckers;
      const earlier = await faultsIn(before, spec);
      const inherited = new Set(earlier.filter(isError).map(faultKey));
      const mayBlock = reach !== 'dependency' || spec.locator.dependents?.block;
      const answersForAll = reach === 'own' && parents.length < 2;
      const isExcusable =
        answersForAll && !verdict.ok ? await formatExcuse(spec, before[0], checker) : () => true;
      const judged = faults.map((fault): Finding => {
        const isExcused = !mayBlock || (inherited.has(faultKey(fault)) && isExcusable(fault));
        return isError(fault) && isExcused ? { ...fault, severity: 'warning', excused: 'inherited' } : fault;
      });
      return [withFindings(verdict, foldCauses(markOld(judged, earlier).map(raiseIfNew)))];
    }),
  );
  return verdicts.flat().sort((left, right) => compareText(left.path, right.path));
}

async function findReached(
  checker: Checker,
  changes: readonly Change[],
): Promise<Map<string, { spec: SpecRef; reach: Reach }>> {
  const reached = new Map<string, { spec: SpecRef; reach: Reach }>();
  const add = (specs: readonly SpecRef[], reach: Reach): void => {
    for (const spec of specs) if (!reached.has(specKey(spec))) reached.set(specKey(spec), { spec, reach });
  };
  const paths = await touchedPaths(checker.files, changes);
  add(specsOf(paths, checker.config), 'own');
  if (paths.includes(CONFIG_FILE) || paths.includes(BASELINE_FILE)) add(checker.discover(), 'settings');
  for (const locator of LOCATORS) {
    const allSpecs = (): string[] => checker.discover([locator]).map((spec) => spec.path);
    const dependents = (await locator.dependents?.find(changes, allSpecs, checker.files)) ?? [];
    const wanted = dependents.filter((path) => !isUnderGlobs(path, checker.config.ignore));
    add(
      wanted.map((path) => ({ locator, path })),
      'dependency',
    );
  }
  return reached;
}

/** The paths that changed, and the links that lead to them. */
export async function touchedPaths(files: FileTree, changes: readonly Change[]): Promise<string[]> {
  const changed = new Set(changes.map((change) => change.path));
  const links = (await files.links()).filter(([, target]) => changed.has(target));
  return [...changed, ...links.map(([link]) => link)];
}

/** A commit that mends a broken config must not be stopped by the broken one. */
async function openParent(parent: FileTree, child: Checker): Promise<Checker> {
  try {
    return await Checker.open(parent, child.cache);
  } catch (error) {
    if (error instanceof CannotCheck || error instanceof UnreadableFile)
      return new Checker(parent, child.cache, child);
    throw error;
  }
}

async function faultsIn(checkers: readonly Checker[], spec: SpecRef): Promise<Finding[]> {
  const outcomes = await Promise.all(checkers.map((checker) => checker.check(spec)));
  return outcomes.flatMap(({ verdict }) => singleFaults(verdict?.findings ?? []));
}

async function formatExcuse(
  spec: SpecRef,
  parent: Checker | undefined,
  child: Checker,
): Promise<(finding: Finding) => boolean> {
  if (!(await spec.locator.open()).excuses) return () => false;
  const [before, after] = await Promise.all([parent?.load(spec), child.load(spec)]);
  return (before && after?.format.excuses?.(before.model, after.model)) ?? (() => false);
}

/** Each earlier fault accounts for one of today's, so that a second copy of it counts as new. */
function markOld(faults: readonly Finding[], earlier: readonly Finding[]): Finding[] {
  const unmatched = groupBy(earlier, faultKey);
  return faults.map((fault) => {
    const before = isError(fault) ? undefined : unmatched.get(faultKey(fault))?.pop();
    // A note with a new cause is news, as when the last task is ticked and a requirement is still uncited.
    const isOld = before && (!fault.warnsIfNew || before.cause === fault.cause);
    return isOld ? { ...fault, old: true } : fault;
  });
}

function raiseIfNew(fault: Finding): Finding {
  const isRaised = fault.warnsIfNew && !fault.old && fault.severity === 'info';
  return isRaised ? { ...fault, severity: 'warning', notChecked: undefined } : fault;
}

/** The files that are part of a spec only through a link, and so cannot be told by their own names. */
export async function filesBehindLinks(trees: readonly FileTree[], config: Config): Promise<string[]> {
  const links = await Promise.all(trees.map((tree) => tree.links()));
  const hidden = links
    .flat()
    .filter(([link, target]) =>
      LOCATORS.some((locator) => claimedSpec(locator, link, config) && !claimedSpec(locator, target, config)),
    );
  return [...new Set(hidden.map(([, target]) => target))];
}
