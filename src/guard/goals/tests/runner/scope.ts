import { isUnderGlobs } from '../../../../core/globs.ts';
import { folderOf, isWithin, resolveWithin } from '../../../../core/paths.ts';
import type { TextFile } from '../../../../core/text-file.ts';
import { languageOf } from '../languages/table.ts';
import { type Arguments, type Filter, readArguments } from './arguments.ts';
import { readConfigFilters } from './config-filters.ts';
import { matches } from './filters.ts';
import { RUNNERS, type Runner } from './runners.ts';
import type { Step } from './script.ts';
import { readSelectors, type Selector } from './selection.ts';
import { causeOf } from './selects.ts';

/** One start of a runner, such as `pytest tests -m "not slow"`. */
export interface Start extends Arguments {
  runner: Runner;
  step: Step;
}

/** What one start of a runner runs. */
export interface Scope {
  runner: Runner;
  /** False where a variable, or a setting that is not read, has a say in which files it takes. */
  isSure: boolean;
  takes(path: string): boolean;
  filtersFor(path: string): Filter[];
}

/** What a tree has to say about a run. */
export interface Surroundings {
  configs: TextFile[];
  /** Configs whose patterns of files are judged elsewhere. */
  judged: readonly string[];
  /** The test files that tell a target from the value of an option. */
  paths: readonly string[];
}

/** A variable of the shell, or one of make's without its brackets. */
const VARIABLE = /[$`]|^[A-Z_]+$/;
const OTHER_CONFIG = /^(?:-[co]|--(?:config|root|rootDir|dir|projects?|selectProjects|options))(?:=|$)/;
const UNREAD_SETTING = /\b(?:roots?|rootDir|testRegex|testDir|projects|workspace|dir|spec)["']?:/;

export function startOf(step: Step): Start | undefined {
  const { words } = step;
  for (const runner of words.includes('install') ? [] : RUNNERS) {
    const last = words.findLastIndex(
      (_, at) => at < 12 && runner.start.test(words.slice(0, at + 1).join(' ')),
    );
    if (last >= 0 && (runner.name !== 'node' || words.includes('--test')))
      return { runner, step, ...readArguments(words.slice(last + 1), runner) };
  }
  return undefined;
}

export async function scopeOf(start: Start, { configs, judged, paths }: Surroundings): Promise<Scope> {
  const { runner, step, excluded } = start;
  const hasOtherConfig = step.words.some((word) => OTHER_CONFIG.test(word));
  const own = configs.filter(
    ({ path }) => !hasOtherConfig && runner.configs.some((name) => `/${path}`.endsWith(`/${name}`)),
  );
  const read: { folder: string; filters: Filter[]; selectors: Selector[] }[] = [];
  for (const file of own) {
    const selectors = judged.includes(file.path) || step.words.length === 0 ? [] : await readSelectors(file);
    read.push({ folder: folderOf(file.path), filters: await readConfigFilters(file, runner), selectors });
  }
  const targets = [
    ...start.targets,
    ...start.possibleTargets.filter(
      (word) => /\D/.test(word) && paths.some((path) => isCollected(path) && names(word, path, start)),
    ),
  ];
  const hasVariable = [...targets, ...start.possibleTargets].some((word) => VARIABLE.test(word));
  const isLeftToConfig = hasOtherConfig || own.some(({ text }) => UNREAD_SETTING.test(text));
  const around = (path: string) => read.filter(({ folder }) => isWithin(path, folder));
  const isNamed = (path: string): boolean => {
    if (targets.length > 0) return hasVariable || targets.some((target) => names(target, path, start));
    const local = path.slice(step.folder.length).replace(/^\//, '');
    return (
      isWithin(path, step.folder) &&
      (hasVariable || isLeftToConfig || step.words.length === 0 || (runner.byDefault?.test(local) ?? true))
    );
  };
  // A path on the command line takes the place of those that a config lists.
  const applies = ({ effect }: Selector): boolean =>
    effect === 'exclude' || targets.length === 0 || runner.targets !== 'path';
  return {
    runner,
    isSure: !hasVariable && (targets.length > 0 || !isLeftToConfig),
    takes: (path) =>
      runner.files.test(path) &&
      isNamed(path) &&
      !excluded.some((word) => names(word, path, start)) &&
      !around(path).some(({ folder, selectors }) => causeOf(selectors.filter(applies), path, folder)),
    filtersFor: (path) => [
      ...start.filters,
      ...testsNamed(targets.filter((target) => names(target, path, start))),
      ...around(path)
        .flatMap(({ filters }) => filters)
        .filter(({ group }) => !start.filters.some((other) => other.group === group)),
    ],
  };
}

function isCollected(path: string): boolean {
  return !!languageOf(path)?.collectedPath.test(path);
}

function names(target: string, path: string, { runner, step }: Start): boolean {
  const written = target.replace(/::.*|:\d+$/, '');
  if (runner.targets === 'package' && !written.startsWith('.')) return written.includes('/');
  const place = resolveWithin(step.folder, written.replace(/\.\.\.$/, ''));
  if (place === undefined || written === '') return false;
  if (runner.targets === 'package')
    return written.endsWith('...') ? isWithin(path, place) : folderOf(path) === place;
  if (isWithin(path, place) || (place !== '' && isUnderGlobs(path, [place]))) return true;
  return (
    runner.targets === 'part of a path' &&
    isWithin(path, step.folder) &&
    !!matches(written, [`/${path}`], 'i')
  );
}

/** pytest's `test_deck.py::test_deals` names one test of a file. */
function testsNamed(targets: string[]): Filter[] {
  if (!targets.every((target) => target.includes('::'))) return [];
  return targets.map((text) => {
    const name = text.replace(/\[.*/, '').split('::').at(-1);
    return { text, group: '::', keeps: (test) => test.name === name || test.parent?.name === name };
  });
}
