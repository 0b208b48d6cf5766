import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { folderOf, nameOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { withScratchFolder } from '../../process/scratch.ts';
import { commandEnvironment } from './command-environment.ts';
import { failedExit } from './judge.ts';
import { type Launcher, launcher, NOT_STARTED } from './launch.ts';
import { LACKS_PYTEST, missingPackages, pytestInstallCommand } from './missing-packages.ts';
import { installCommand, manifestOf, textOf } from './project.ts';
import { endOf } from './read/excerpt.ts';
import { isPlainTest } from './read/plain-test.ts';
import { passedFileNames, skipsIn, type Tally, tallyOf } from './read/summaries.ts';
import type { RunOptions, TestRun } from './run.ts';
import { bareRun } from './runner.ts';
import { scriptsReached } from './scripts.ts';

const PYTEST_FOUND_NONE = 5;
/** Go names skipped tests only under -v. */
const GO_TEST = /(?<=^|[;&(] ?)go test(?= |$)/g;
const RUNS_PACKAGES = /\b(?:npm|npx|pnpm|yarn|bunx?|turbo|node|make)\b/;

/** For each package, the scripts that a command may start in it. */
async function scriptsByFolder(command: string, files: Snapshot): Promise<Map<string, string[]>> {
  const manifests = RUNS_PACKAGES.test(command)
    ? files.list('').filter((path) => nameOf(path) === 'package.json')
    : [];
  const scripts = new Map<string, string[]>();
  for (const folder of manifests.map(folderOf))
    scripts.set(folder, scriptsReached(command, await manifestOf(files, folder)));
  return scripts;
}

async function countEmptyFiles(output: string, files: Snapshot): Promise<number> {
  let count = 0;
  for (const name of passedFileNames(output)) {
    const path = files.list('').find((each) => `/${each}`.endsWith(`/${name}`));
    if (path && !isPlainTest(await textOf(files, path))) count++;
  }
  return count;
}

async function successOf(output: string, tally: Tally | undefined, files: Snapshot): Promise<TestRun> {
  const skipped = skipsIn(output);
  if (!tally || tally.hasUncounted) return { ...bareRun('passed'), skipped };
  const passed = Math.max(0, tally.passed - (await countEmptyFiles(output, files)));
  return { ...(passed > 0 ? bareRun('passed') : bareRun('no-tests')), passed, skipped };
}

/**
 * After `| tee`, `|| true` or `; clean-up`, the exit status is not the runner's. Elsewhere a failure beside tests that
 * passed may be one that a test printed.
 */
function hidesFailure(commands: string, tally: Tally | undefined): boolean {
  if (!tally || tally.failed === 0) return false;
  return /[|;]/.test(commands) || (tally.passed === 0 && !tally.hasUncounted);
}

export async function runCommand(command: string, options: RunOptions, launch: Launcher): Promise<TestRun> {
  const { root, files } = options;
  const scripts = await scriptsByFolder(command, files);
  const text = [command, ...[...scripts.values()].flat()].join('\n');
  const end = await withScratchFolder((scratch) =>
    launch({ command: command.replace(GO_TEST, '$& -v'), cwd: root, env: commandEnvironment(text, scratch) }),
  );
  const { exitCode } = end;
  const output = end.output.replaceAll(realpathSync(root) + sep, '');
  if (exitCode === undefined) return bareRun('timed-out', endOf(output));
  const tally = tallyOf(output);
  const isMasked = exitCode === 0 && hidesFailure(text, tally);
  if (exitCode === 0 && !isMasked) return successOf(output, tally, files);
  if (exitCode === PYTEST_FOUND_NONE && (tally?.passed ?? (text.includes('pytest') ? 0 : 1)) === 0)
    return bareRun('no-tests');

  const named = [...scripts.keys()].filter((folder) => folder !== '' && command.includes(folder));
  const folders = named.length > 0 ? named : [...scripts.keys()].filter((folder) => folder === '');
  for (const folder of folders) {
    const missing = await missingPackages(options, folder, output);
    if (missing) return missing;
  }
  if (LACKS_PYTEST.test(output))
    return bareRun('not-installed', endOf(output), await pytestInstallCommand(files, ''));
  if (exitCode === NOT_STARTED) {
    const program = /([^\s:]+): (?:command )?not found$/m.exec(output)?.[1] ?? 'it';
    const isPackage =
      folders[0] !== undefined && scripts.get(folders[0])?.some((script) => script.includes(program));
    return bareRun(
      'not-installed',
      endOf(output),
      isPackage ? await installCommand(files, folders[0] ?? '') : `install ${program}, or put it on PATH`,
    );
  }
  const failures = (await import('./read/printed-failures.ts')).printedFailures(output);
  return {
    ...(failures.length > 0 || isMasked
      ? bareRun('failed', failures.length > 0 ? undefined : endOf(output))
      : failedExit({ exitCode, output })),
    failures,
    skipped: skipsIn(output),
  };
}

/** Runs `verify.testCommand`. Its exit status decides, unless it plainly ran no test. */
export function runTestCommand(command: string, options: RunOptions): Promise<TestRun> {
  return runCommand(command, options, launcher(options));
}
