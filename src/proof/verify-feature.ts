import { CannotCheck } from '../core/errors.ts';
import { didYouMean, quote } from '../core/words.ts';
import { Checker } from '../engine/checker.ts';
import { requireRepository, type Workspace } from '../engine/workspace.ts';
import { featuresLocator } from '../formats/features/discover.ts';
import type { Feature } from '../formats/features/read/list.ts';
import { type FeaturesModel, pathEntries } from '../formats/features/read/model.ts';
import { describeNonPath, findTestFile } from '../formats/features/read/test-files.ts';
import { describeEnd, runToEnd } from '../process/group.ts';
import { workingTree } from '../snapshot/working-tree.ts';
import { contentStamp } from '../state/content-stamp.ts';
import { recordResult } from '../state/verified.ts';
import { testCommand } from './test-command.ts';

const NOT_STARTED = 127;

export interface FeatureResult {
  list: string;
  feature: string;
  /** What the list claims. */
  passes: boolean;
  testsPass: boolean;
  tests: { path: string; passed: boolean; detail?: string }[];
}

/** Runs the tests that a feature lists. `name` is its id or label, after `<list>#` where two lists have it. */
export async function verifyFeature(
  workspace: Workspace,
  name: string,
  signal: AbortSignal,
): Promise<FeatureResult> {
  const repository = requireRepository(workspace, 'verify --feature');
  const checker = await Checker.open(await workingTree(workspace), workspace.cache);
  const { files, config } = checker;
  const { list, feature } = await findFeature(checker, name);
  const entries = pathEntries(feature).map(({ text }) => text);
  if (entries.length === 0)
    throw new CannotCheck(`${quote(feature.name)} lists no tests, so there is nothing to run.`);
  // Taken first, so that an edit during the run puts the result out of date.
  const stamp = await contentStamp(repository);

  const tests: FeatureResult['tests'] = [];
  for (const entry of entries) {
    const nonPath = describeNonPath(entry, list);
    if (nonPath)
      throw new CannotCheck(
        `${quote(feature.name)} lists ${nonPath}, ${quote(entry)}; expected a test file.`,
      );
    const { path, kind } = await findTestFile(entry, list, files);
    if (kind !== 'file') {
      tests.push({ path, passed: false, detail: 'is not a file with content in this repository.' });
      continue;
    }
    const selector = /::.*/.exec(entry)?.[0] ?? '';
    const command = await testCommand(
      { root: workspace.root, files, path, selector },
      config.verify.featureRunner,
    );
    const finished = await runToEnd(command, config.verify.timeouts.tests, signal);
    if (finished.exitCode === undefined || finished.exitCode === NOT_STARTED)
      throw new CannotCheck(`The runner of ${path} ${describeEnd(finished)}`);
    if (command.ranNothing?.(finished)) throw new CannotCheck(`No test ran in ${path}.`);
    const passed = finished.exitCode === 0;
    tests.push({ path, passed, ...(!passed && { detail: describeEnd(finished) }) });
  }
  const testsPass = tests.every(({ passed }) => passed);
  recordResult(repository, { name: feature.name, list, passed: testsPass }, stamp);
  return { list, feature: feature.name, passes: feature.passes, testsPass, tests };
}

async function findFeature(checker: Checker, name: string): Promise<{ list: string; feature: Feature }> {
  const loaded = await Promise.all(checker.discover([featuresLocator]).map((spec) => checker.load(spec)));
  const lists = loaded.flatMap((each) => (each?.model as FeaturesModel | undefined) ?? []);
  const matches = lists.flatMap(({ file, byName }) => {
    const feature = byName.get(name.startsWith(`${file.path}#`) ? name.slice(file.path.length + 1) : name);
    return feature ? [{ list: file.path, feature }] : [];
  });
  const [first, second] = matches;
  if (first && second)
    throw new CannotCheck(
      `${quote(name)} is in more than one list. Say which: --feature ${first.list}#${name}`,
    );
  if (first) return first;
  const broken = lists.find(({ faults }) => faults.length > 0);
  const hint = broken
    ? ` ${broken.file.path} is not valid JSON.`
    : didYouMean(
        name,
        lists.flatMap(({ features }) => features.map((each) => each.name)),
      );
  throw new CannotCheck(`Found no feature ${quote(name)}.${hint}`);
}

export function featureResultLines({ feature, passes, testsPass, tests }: FeatureResult): string[] {
  const conclusion = passes === testsPass ? 'which is true to the result' : `but should be ${testsPass}`;
  return [
    ...tests.flatMap(({ path, passed, detail }) =>
      (passed ? `PASS ${path}` : `FAIL ${path} ${detail}`).split('\n'),
    ),
    `${feature}: its tests ${testsPass ? 'pass' : 'fail'}; "passes" is ${passes}, ${conclusion}.`,
  ];
}
