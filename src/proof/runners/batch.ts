import { existsSync, readdirSync, rmSync } from 'node:fs';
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

function removeByproduct(path: string): void {
  // The user may have installed packages during the run.
  if (path.endsWith('node_modules') && existsSync(path) && readdirSync(path).length > 0) return;
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

async function perform(batch: Batch, call: Call, launch: Launcher): Promise<Settled> {
  const { commands, cwd = batch.cwd, env, byproducts = [] } = call;
  const newPaths = byproducts.filter((path) => !existsSync(path));
  let end: Finished = { exitCode: 0, output: '' };
  try {
    for (const command of commands) if (end.exitCode === 0) end = await launch({ command, cwd, env });
    return settle(batch, call, end);
  } finally {
    for (const path of newPaths) removeByproduct(path);
  }
}

function settle({ targets, root }: Batch, call: Call, end: Finished): Settled {
  const all = (run: TestRun): Settled => new Map(targets.map((target) => [target, run]));
  const shorten = (text: string): string => text.replaceAll(`file://${root}/`, '').replaceAll(root + sep, '');
  if (end.exitCode === undefined) return all(bareRun('timed-out'));
  const { results: found, isComplete, isExcused, prose = end.output, missing } = call.read(end);
  if (missing) return all(bareRun('not-installed', missing.detail, missing.fix));
  if (end.exitCode === NOT_STARTED && found.length === 0)
    return all(bareRun('not-installed', endOf(prose), call.fix));

  const results = found.map((each) => ({ ...each, message: shorten(each.message) }));
  const owns = call.owns ?? (({ file }: Target, { suite }: TestResult) => suite === file);
  const resultsOf = (target: Target): TestResult[] => results.filter((each) => owns(target, each));
  const strays = results.filter(
    (each) => each.outcome === 'failed' && !targets.some((target) => owns(target, each)),
  );
  const succeeded = end.exitCode === 0 || isExcused;

  const [only] = targets;
  if (only && targets.length === 1) {
    const run = judge(only, [...resultsOf(only), ...strays]);
    if (!succeeded && run.state !== 'failed')
      return all({ ...failedExit({ ...end, output: shorten(prose) }), skipped: run.skipped });
    return results.length === 0 && call.hasOtherSettings ? new Map() : all(run);
  }
  const runs = targets.map((target) => [target, judge(target, resultsOf(target))] as const);
  const isExplained = isComplete && runs.some(([, { state }]) => state === 'failed');
  const isTrusted = (succeeded || isExplained) && strays.length === 0;
  const isAllPlaced = results.every((each) => targets.some((target) => owns(target, each)));
  const isSilenceSure = isAllPlaced && !call.hasOtherSettings && !call.mayLeaveFilesOut;
  const isSure = ({ state, skipped }: TestRun): boolean =>
    state === 'failed' || (isTrusted && (state === 'passed' || skipped.length > 0 || isSilenceSure));
  return new Map(runs.filter(([, run]) => isSure(run)));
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
    if (!('state' in call)) return perform(batch, call, launch);
    // What one file lacks, such as a TypeScript loader, the others may not need.
    return new Map(place.targets.length === 1 ? place.targets.map((target) => [target, call]) : []);
  });
  const open = place.targets.filter((target) => !settled.has(target));
  const half = settled.size > 0 ? open.length : Math.ceil(open.length / 2);
  const attempt = place.targets.length === 1 ? place.attempt + 1 : 0;
  for (const targets of [open.slice(0, half), open.slice(half)]) {
    if (targets.length === 0) continue;
    for (const [target, run] of await runBatch(runner, { ...place, targets, attempt }, launch))
      settled.set(target, run);
  }
  return settled;
}
