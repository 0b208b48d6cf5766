import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runTestCommand } from '../../src/proof/runners/project-command.ts';
import { runTestFiles } from '../../src/proof/runners/test-files.ts';
import { workingTree } from '../../src/snapshot/working-tree.ts';
import { PROJECT_ROOT, scratchFolder } from './repo.js';

/** A project with some of this repository's packages installed. */
export function project(t, files, packages = []) {
  const scratch = scratchFolder(t, files);
  for (const name of packages) {
    mkdirSync(dirname(scratch.path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(PROJECT_ROOT, 'node_modules', name), scratch.path(`node_modules/${name}`));
  }
  return scratch;
}

async function optionsFor({ root }, options) {
  return {
    root,
    files: await workingTree({ root }),
    seconds: 170,
    signal: new AbortController().signal,
    ...options,
  };
}

function listing(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? [path, ...listing(path)] : [path];
  });
}

/** Also asserts that the run left no file behind. */
export async function runFiles(scratch, entries, options) {
  const before = listing(scratch.root);
  const targets = entries.map((entry) => ({
    path: entry.split('::')[0],
    selector: /::.*/.exec(entry)?.[0] ?? '',
  }));
  const runs = await runTestFiles(targets, await optionsFor(scratch, options));
  assert.deepEqual(listing(scratch.root), before);
  return runs;
}

export async function runCommand(scratch, command, options) {
  return runTestCommand(command, await optionsFor(scratch, options));
}

export function assertStates(runs, states) {
  assert.deepEqual(
    runs.map(({ state }) => state),
    states,
    JSON.stringify(runs, null, 2),
  );
}

/** All that a run says of why it failed. */
export function reasonOf({ failures, detail = '' }) {
  return failures.map(({ assertion }) => assertion).join('\n') + detail;
}

/** Runners get this process's environment, so it is changed until the test ends. */
export function useVariables(t, variables) {
  const { env } = process;
  process.env = { ...env, ...variables };
  t.after(() => {
    process.env = env;
  });
}
