import { failedExit } from './judge.ts';
import { type Launcher, launcher, NOT_STARTED } from './launch.ts';
import { endOf } from './read/excerpt.ts';
import type { RunOptions, TestRun } from './run.ts';
import { bareRun } from './runner.ts';

export async function runCommand(command: string, { root }: RunOptions, launch: Launcher): Promise<TestRun> {
  const end = await launch({ command, cwd: root });
  if (end.exitCode === undefined) return bareRun('timed-out', endOf(end.output));
  if (end.exitCode === NOT_STARTED) return bareRun('not-installed', endOf(end.output));
  return end.exitCode === 0 ? bareRun('passed') : failedExit(end);
}

/** Runs `verify.testCommand`. Its exit status decides, unless it plainly ran no test. */
export function runTestCommand(command: string, options: RunOptions): Promise<TestRun> {
  return runCommand(command, options, launcher(options));
}
