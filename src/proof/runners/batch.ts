import { existsSync, rmSync } from 'node:fs';
import { sep } from 'node:path';
import type { Finished } from '../../process/group.ts';
import { withScratchFolder } from '../../process/scratch.ts';
import { failedExit, judge } from './judge.ts';
import { type Launcher, NOT_STARTED } from './launch.ts';
import { endOf } from './read/excerpt.ts';
import type { TestResult } from './read/json.ts';
import type { TestRun } from './run.ts';
import { type Batch, bareRun, type Call, type Runner, type Target } from './runner.ts';

/** Lacks the files that a call left in doubt. */
type Settled = Map<Target, TestRun>;

async function perform(call: Call, cwd: string, launch: Launcher): Promise<Finished> {
  const newPaths = (call.byproducts ?? []).filter((path) => !existsSync(path));
  let end: Finished = { exitCode: 0, output: '' };
  try {
    for (const command of call.commands)
      if (end.exitCode === 0) end = await launch({ command, cwd, env: call.env });
    return end;
  } finally {
    for (const path of newPaths) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
}

function settle({ targets, root }: Batch, call: Call, end: Finished): Settled {
  const all = (run: TestRun): Settled => new Map(targets.map((target) => [target, run]));
  if (end.exitCode === undefined) return all(bareRun('timed-out', endOf(end.output)));
  const { results: found, isComplete } = call.read(end);
  if (end.exitCode === NOT_STARTED && found.length === 0)
    return all(bareRun('not-installed', endOf(end.output), call.fix));
  const results = found.map((each) => ({ ...each, message: each.message.replaceAll(root + sep, '') }));
  const owns = call.owns ?? (({ file }: Target, { suite }: TestResult) => suite === file);
  const succeeded = end.exitCode === 0 || call.foundNothing?.(end);
  const runs = new Map(
    targets.map((target) => [
      target,
      judge(
        target,
        results.filter((each) => owns(target, each)),
      ),
    ]),
  );
  const strays = results.filter(
    (each) => each.outcome === 'failed' && !targets.some((target) => owns(target, each)),
  );

  const [only] = targets;
  if (only && targets.length === 1) {
    const run = judge(only, [...results.filter((each) => owns(only, each)), ...strays]);
    return all(
      succeeded || run.state === 'failed' ? run : { ...run, ...failedExit(end), skipped: run.skipped },
    );
  }
  const isExplained = isComplete && [...runs.values()].some(({ state }) => state === 'failed');
  const isTrusted = (succeeded || isExplained) && strays.length === 0;
  // Another file's `.only` may be why none of a file's tests ran.
  return new Map(
    [...runs].filter(([, { state }]) => state === 'failed' || (isTrusted && state === 'passed')),
  );
}

/** One call for all the files. Those that it leaves in doubt are run again in smaller groups, down to one. */
export async function runBatch(
  runner: Runner,
  place: Omit<Batch, 'scratch'>,
  launch: Launcher,
): Promise<Settled> {
  const settled = await withScratchFolder(async (scratch): Promise<Settled> => {
    const batch = { ...place, scratch };
    const call = await runner(batch);
    if ('state' in call) return new Map(place.targets.map((target) => [target, call]));
    return settle(batch, call, await perform(call, place.cwd, launch));
  });
  const open = place.targets.filter((target) => !settled.has(target));
  const half = settled.size > 0 ? open.length : Math.ceil(open.length / 2);
  for (const targets of [open.slice(0, half), open.slice(half)]) {
    if (targets.length === 0) continue;
    for (const [target, run] of await runBatch(runner, { ...place, targets }, launch))
      settled.set(target, run);
  }
  return settled;
}
