import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../core/collections.ts';
import { shellWord } from '../../core/escape.ts';
import { runBatch } from './batch.ts';
import { type Choice, chooseRunner, RUNNERS } from './choose.ts';
import { launcher } from './launch.ts';
import { missingPackages } from './missing-packages.ts';
import type { RunOptions, TestRun, TestTarget } from './run.ts';
import { bareRun, type Target } from './runner.ts';

/** Keeps a command line within what every system takes. */
const MOST_FILES_A_CALL = 200;

const keyOf = ({ path, selector }: TestTarget): string => path + selector;

/** Runs the project's own test files under its own settings. Gives one result for each target, in order. */
export async function runTestFiles(targets: readonly TestTarget[], options: RunOptions): Promise<TestRun[]> {
  const { files, featureRunner } = options;
  const root = realpathSync(options.root);
  const launch = launcher(options);
  const runs = new Map<string, TestRun>();
  const chosen: { target: Target; choice: Choice }[] = [];

  for (const [key, target] of new Map(targets.map((each) => [keyOf(each), each]))) {
    const file = join(root, target.path);
    if (!existsSync(file)) runs.set(key, bareRun('failed', `${target.path} does not exist.`));
    else if (featureRunner) {
      const { runCommand } = await import('./project-command.ts');
      runs.set(key, await runCommand(`${featureRunner} ${shellWord(`./${key}`)}`, options, launch));
    } else {
      const choice = await chooseRunner(files, target.path);
      if (choice) chosen.push({ target: { ...target, file: realpathSync(file) }, choice });
      else
        runs.set(
          key,
          bareRun(
            'no-runner',
            `Found no runner for ${target.path}. Set verify.featureRunner to a command that takes a test file.`,
          ),
        );
    }
  }

  for (const group of groupBy(chosen, ({ choice }) => JSON.stringify(choice)).values()) {
    const { runner, folder } = (group[0] as (typeof chosen)[number]).choice;
    for (let start = 0; start < group.length; start += MOST_FILES_A_CALL) {
      const some = group.slice(start, start + MOST_FILES_A_CALL).map(({ target }) => target);
      const place = { root, files, folder, cwd: join(root, folder), targets: some, attempt: 0 };
      for (const [target, run] of await runBatch(await RUNNERS[runner](), place, launch)) {
        const reason = [run.detail, ...run.failures.map(({ assertion }) => assertion)].join('\n');
        const missing =
          run.state === 'failed' &&
          /\.[cm]?[jt]sx?$/.test(target.path) &&
          (await missingPackages(options, folder, reason));
        runs.set(keyOf(target), missing || run);
      }
    }
  }
  return targets.map((target) => runs.get(keyOf(target)) as TestRun);
}
