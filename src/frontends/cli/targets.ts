import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CannotCheck } from '../../core/errors.ts';
import type { SpecRef } from '../../core/format.ts';
import { isUnderGlobs } from '../../core/globs.ts';
import { isWithin, nameOf } from '../../core/paths.ts';
import { didYouMean, quote } from '../../core/words.ts';
import { Checker, type Outcome } from '../../engine/checker.ts';
import { specKey, specsOf } from '../../engine/discover.ts';
import { openWorkspace, toRepositoryPath, type Workspace } from '../../engine/workspace.ts';
import { listWorkingTree, workingTree } from '../../snapshot/working-tree.ts';
import { tell } from '../../terminal/output.ts';
import { showProgress } from '../../terminal/progress.ts';
import { describeFolder, describeOthers, describeUnknown } from './document-targets.ts';
import { listNames } from './list-names.ts';

export interface Selection {
  workspace: Workspace;
  checker: Checker;
  /** Only those that proved to be specs. */
  outcomes: Outcome[];
}

/** Checks the working tree's specs that the targets name: with none, the spec we stand in, else all. */
export async function checkTargets(targets: readonly string[], { useCache = true } = {}): Promise<Selection> {
  const workspace = await workspaceFor(targets, useCache);
  const here = toRepositoryPath(workspace.root, '.') ?? '';
  const open = async (alsoIgnored: string[]): Promise<Checker> =>
    Checker.open(
      await workingTree(workspace, await listWorkingTree(workspace, alsoIgnored)),
      workspace.cache,
    );

  let checker = await open([]);
  // A spec that git ignores is still checked for whoever names it or stands in it.
  const named =
    targets.length > 0 ? targets.flatMap((each) => toRepositoryPath(workspace.root, each) ?? []) : [here];
  const unlisted = named.filter(
    (path) => existsSync(resolve(workspace.root, path)) && isUnlisted(checker, path),
  );
  if (unlisted.length > 0) checker = await open(unlisted.map((path) => specAround(path, checker) ?? path));

  const all = checker.discover();
  const check = async (specs: readonly SpecRef[]): Promise<Outcome[]> =>
    (await checker.checkAll(specs, showProgress())).filter((outcome) => outcome.verdict);
  let everything: Promise<Outcome[]> | undefined;
  const search = {
    root: workspace.root,
    config: checker.config,
    allSpecs: () => (everything ??= check(all)),
  };
  const select = async (outcomes: Outcome[]): Promise<Selection> => {
    const others = await describeOthers(outcomes, search);
    if (others) tell(others);
    return { workspace, checker, outcomes };
  };
  if (targets.length === 0) {
    const around = await check(all.filter((spec) => isWithin(here, spec.path)));
    if (around.length > 0) return select(around);
    const fault = await describeFolder('.', search);
    if (fault) throw new CannotCheck(fault);
    const outcomes = await search.allSpecs();
    const emptyHome = outcomes.length === 0 && (await describeUnknown(workspace.root, search));
    if (emptyHome) tell(emptyHome);
    return { workspace, checker, outcomes };
  }

  const outcomes = new Map<string, Outcome>();
  for (const target of targets) {
    const found = await check(matchTarget(target, all, workspace.root));
    if (found.length === 0 && !isLeftAlone(target, workspace.root, checker)) {
      const fault = (await describeFolder(target, search)) ?? (await describeUnknown(target, search));
      throw new CannotCheck(fault ?? describeMiss(target, workspace.root, await search.allSpecs()));
    }
    for (const outcome of found) outcomes.set(specKey(outcome.spec), outcome);
  }
  return select([...outcomes.values()]);
}

/** The specs at, below or around a path; failing that, those whose name the target is. */
export function matchTarget<Spec extends { path: string }>(
  target: string,
  specs: readonly Spec[],
  root: string,
): Spec[] {
  const path = toRepositoryPath(root, target);
  const byPath = specs.filter(
    (spec) => path !== undefined && (isWithin(spec.path, path) || isWithin(path, spec.path)),
  );
  const slug = `/${target.replaceAll('\\', '/').replace(/\/$/, '')}`;
  const byName = (): Spec[] =>
    specs.filter((spec) =>
      [spec.path, spec.path.replace(/\.\w+$/, '')].some((name) => `/${name}`.endsWith(slug)),
    );
  return byPath.length > 0 ? byPath : byName();
}

/** A first target outside this workspace is checked in its own. */
async function workspaceFor([first]: readonly string[], useCache: boolean): Promise<Workspace> {
  const workspace = await openWorkspace(process.cwd(), { useCache });
  if (first === undefined || !existsSync(first)) return workspace;
  if (workspace.repository && toRepositoryPath(workspace.root, first) !== undefined) return workspace;
  const theirs = await openWorkspace(
    statSync(first).isDirectory() ? resolve(first) : dirname(resolve(first)),
    { useCache },
  );
  const isBelowOurs = toRepositoryPath(workspace.root, theirs.root) !== undefined;
  return isBelowOurs && !theirs.repository ? workspace : theirs;
}

function isUnlisted({ files }: Checker, path: string): boolean {
  return files.pathsBelow(path).length === 0 && !files.source.paths.includes(path);
}

function specAround(path: string, { config }: Checker): string | undefined {
  return specsOf([path], config)[0]?.path;
}

/** Tools such as lint-staged pass every file that matches a glob, spec or not. */
function isLeftAlone(target: string, root: string, { config }: Checker): boolean {
  const path = toRepositoryPath(root, target);
  if (path === undefined || !existsSync(target)) return false;
  return path === '' || statSync(target).isFile() || isUnderGlobs(path, config.ignore);
}

function describeMiss(target: string, root: string, existing: readonly Outcome[]): string {
  if (existsSync(target) && toRepositoryPath(root, target) === undefined) {
    return `${quote(target)} lies outside ${root}. Check it with a command of its own.`;
  }
  const paths = existing.map(({ spec }) => spec.path);
  const suggestion = didYouMean(target, [...paths.map(nameOf), ...paths]);
  const miss = `Found no spec ${existsSync(target) ? 'in' : 'named'} ${quote(target)}.${suggestion}`;
  if (paths[0] === undefined) return `${miss} There are no specs here yet; "specgate new" starts one.`;
  return [miss, 'Specs here:', ...listNames(paths), `Example: specgate check ${nameOf(paths[0])}`].join('\n');
}
