import type { Files } from '../change.ts';
import { pathOf, type Unit } from '../read/units.ts';
import { type Filter, filterAgainst, readArguments } from './arguments.ts';
import { isForeign, RUNNERS, type Runner } from './runners.ts';
import { type Scope, type Surroundings, scopeOf, startOf } from './scope.ts';
import type { Step } from './script.ts';

/** Which tests are run in one tree. */
export interface Reach {
  /** The runners that the test command starts. */
  started: Scope[];
  /** Each runner as its configs alone set it up, which is how the tests that a feature lists are run. */
  configured: Scope[];
  /** The commands that may run any test. */
  unknown: string[];
}

/** Why a test that ran no longer does. Without a filter, no runner takes its file. */
export interface Loss {
  filter?: Filter;
  isProven: boolean;
}

/** `folders` are where to look for configs, and `paths` the test files in question. */
export async function readReach(
  steps: readonly Step[],
  files: Files,
  folders: readonly string[],
  { judged, paths }: Omit<Surroundings, 'configs'>,
): Promise<Reach> {
  const runners = RUNNERS.filter((runner) => paths.some((path) => runner.files.test(path)));
  const places = new Set(
    [...folders, ...steps.map(({ folder }) => folder)].flatMap((folder) =>
      runners.flatMap(({ configs }) => configs.map((name) => (folder ? `${folder}/${name}` : name))),
    ),
  );
  // Read together, so that they share one git call.
  const configs = (await Promise.all([...places].map((path) => files.read(path)))).flatMap(
    (file) => file ?? [],
  );
  const reach: Reach = { started: [], configured: [], unknown: [] };
  for (const step of steps) {
    const start = startOf(step);
    if (start) reach.started.push(await scopeOf(start, { configs, judged, paths }));
    else reach.unknown.push(step.words.join(' '));
  }
  for (const runner of runners) {
    const start = { runner, step: { words: [], folder: '', counts: true }, ...readArguments([], runner) };
    reach.configured.push(await scopeOf(start, { configs, judged, paths }));
  }
  return reach;
}

function isStarted({ started }: Reach, path: string): boolean {
  return started.some(({ runner }) => runner.files.test(path));
}

/** Whether a file's tests have to be read to tell that they all still run. */
export function mayLose(old: Reach, now: Reach, path: string): boolean {
  const kind = isStarted(old, path) ? 'started' : 'configured';
  const [before, after] = [old, now].map((reach) =>
    reach[kind]
      .filter((scope) => scope.takes(path))
      .map((scope) => [scope.runner.name, ...scope.filtersFor(path).map(({ text }) => text)].join('\n')),
  ) as [string[], string[]];
  return before.some((each) => !after.includes(each) && !after.includes(each.split('\n')[0] ?? ''));
}

export function lossOf(old: Reach, now: Reach, was: Unit, is: Unit): Loss | undefined {
  const against = (scope: Scope, test: Unit) => filterAgainst(scope.filtersFor(pathOf(test)), test);
  const taking = (scopes: Scope[], test: Unit): Scope[] =>
    scopes.filter((scope) => scope.takes(pathOf(test)) && mayRun(scope.runner, test));
  if (!isStarted(old, pathOf(was))) {
    if (taking(old.configured, was).some((scope) => against(scope, was))) return undefined;
    const filter = taking(now.configured, is)
      .map((scope) => against(scope, is))
      .find(Boolean);
    return filter && { filter, isProven: true };
  }
  const ran = taking(old.started, was).filter((scope) => !against(scope, was));
  // A runner that is given another's test fails on it, which hides nothing.
  const filters = now.started
    .filter(
      (scope) => scope.takes(pathOf(is)) && (scope.runner.name !== 'playwright' || mayRun(scope.runner, is)),
    )
    .map((scope) => against(scope, is));
  const mayRunElsewhere = now.unknown.some((command) => !old.unknown.includes(command));
  if (ran.length === 0 || filters.includes(undefined) || mayRunElsewhere) return undefined;
  const mayBeHandedOver = pathOf(was) !== pathOf(is) && now.unknown.length > 0;
  return {
    filter: filters[0],
    isProven: !mayBeHandedOver && (!!filters[0] || ran.some(({ isSure }) => isSure)),
  };
}

function mayRun({ name }: Runner, test: Unit): boolean {
  const { text } = test.code.source.file;
  return name === 'playwright' ? /playwright|\bpage\b/.test(text) : !isForeign(text, name);
}
