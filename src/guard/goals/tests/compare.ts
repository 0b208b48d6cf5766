import { compareText } from '../../../core/collections.ts';
import { UnreadableFile } from '../../../core/errors.ts';
import { folderOf, nameOf } from '../../../core/paths.ts';
import type { GoalComparison, GoalEdit } from '../goal-edit.ts';
import type { TestChange } from './change.ts';
import { NeedsWholeFiles } from './code/folds.ts';
import { judgeUnits } from './judge/units.ts';
import { isRunnerConfig } from './paths.ts';
import { pathOf } from './read/units.ts';
import { judgeHooks } from './runner/collection-hooks.ts';
import { isIncluded } from './runner/included.ts';
import { judgeConfig } from './runner/left-out.ts';
import { judgeReach } from './runner/narrowed.ts';
import { judgeTestCommand } from './runner/test-command.ts';
import { mayHoldTests, readDestination, readVersions, unreadLine } from './test-files.ts';

/** What a commit does to its tests that may ask less than before. */
export async function compareTests(change: TestChange): Promise<GoalComparison> {
  try {
    return await compare(change, true);
  } catch (error) {
    if (!(error instanceof NeedsWholeFiles)) throw error;
    return compare(change, false);
  }
}

async function compare(change: TestChange, mayFold: boolean): Promise<GoalComparison> {
  const { paths, testCommand } = change;
  const reasons = new Map<string, string>();
  /** One file at a time, so that a refused file costs no other its check. */
  const gather = async <Result>(
    items: readonly string[],
    work: (item: string) => Promise<Result[] | Result | undefined>,
  ): Promise<Result[]> => {
    const results: (Result[] | Result)[] = [];
    for (const item of items) {
      try {
        results.push((await work(item)) ?? []);
      } catch (error) {
        if (!(error instanceof UnreadableFile)) throw error;
        reasons.set(error.path, error.line > 1 ? `Line ${error.line}: ${error.message}` : error.message);
      }
    }
    return results.flat() as Result[];
  };

  const versions = await gather(
    paths.filter((path) => mayHoldTests(path, change)),
    (path) => readVersions(path, change, mayFold),
  );
  for (const version of versions) {
    const line = unreadLine(version);
    if (line) reasons.set(version.path, `Line ${line}: The code cannot be parsed.`);
  }
  const [olds, news] = [versions.flatMap(({ old }) => old), versions.flatMap(({ now }) => now)];
  const known = { listed: change.listed, unparsed: new Set(reasons.keys()) };
  let { edits, pairs } = judgeUnits(olds, news, known);
  // New files matter only as places that a test or an assertion may have moved to.
  if (edits.length > 0) {
    const deleted = versions.filter(({ now }) => now.length === 0).map(({ path }) => path);
    const added = await gather(paths, (path) => readDestination(path, deleted, change));
    const unusual = added.filter((unit) => !unit.parent && !unit.language.collectedPath.test(pathOf(unit)));
    const included = new Set(
      await gather(unusual.map(pathOf), async (path) =>
        (await isIncluded(path, change)) ? path : undefined,
      ),
    );
    if (added.length > 0) ({ edits, pairs } = judgeUnits(olds, [...news, ...added], { ...known, included }));
  }

  const configs = paths.filter(isRunnerConfig);
  edits.push(...(await gather(configs, (path) => judgeConfig(path, change))));
  if (testCommand)
    edits.push(...(await gather([testCommand], (command) => judgeTestCommand(command, change))));
  else {
    // Without a test command no script is the evidence, so the usual ones are only worth a warning.
    const commands = configs.flatMap((path) => usualCommandOf(path) ?? []);
    const stopped = await gather(commands, (command) => judgeTestCommand(command, change));
    edits.push(...stopped.map((edit): GoalEdit => ({ ...edit, rule: 'guard/changed-test' })));
  }
  // One cause gives one finding, so what is already said of a file is not said again.
  const saidOf = new Set(
    edits.filter(({ rule }) => rule === 'guard/weakened-test').map(({ place }) => place.file.path),
  );
  const unreached = await gather([''], () => judgeReach(change, pairs));
  edits.push(
    ...unreached.filter(({ place: { file } }) => !(isRunnerConfig(file.path) && saidOf.has(file.path))),
  );
  const conftests = configs.filter(
    (path) => nameOf(path) === 'conftest.py' && !unreached.some(({ place }) => place.file.path === path),
  );
  edits.push(...(await gather(conftests, (path) => judgeHooks(path, change))));

  edits.sort((a, b) => compareText(a.place.file.path, b.place.file.path) || a.place.start - b.place.start);
  return { edits, notChecked: [...reasons].map(([path, reason]) => ({ path, reason })) };
}

function usualCommandOf(path: string): string | undefined {
  const command = { 'package.json': 'npm test', Makefile: 'make test' }[nameOf(path)];
  return command && `cd "./${folderOf(path)}" && ${command}`;
}
