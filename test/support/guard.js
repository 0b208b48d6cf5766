import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { shellWord } from '../../src/core/escape.ts';
import { HOOK_NAMES, hookLine } from '../../src/guard/compare/hook-lines.ts';
import { feature } from './features.js';
import { BIN, PROJECT_ROOT, scratchRepo } from './repo.js';

export const AGENT = { CLAUDE_CODE_CHILD_SESSION: '1' };
export const WEAK_SIGNAL = { CLAUDECODE: '1' };
export const SPECGATE = [process.execPath, BIN];

/** Four features with their tests. `edits` maps an id to the fields to replace. */
export function plan(edits = {}, extra = []) {
  const features = ['login', 'logout', 'orders', 'export'].map((id) => feature(id, edits[id]));
  return { 'features.json': { features: [...features, ...extra] } };
}

export const PASSING_TEST = "require('node:test')('works', () => require('node:assert').equal(1 + 1, 2));\n";
export const TESTS = Object.fromEntries(
  plan()['features.json'].features.map(({ tests }) => [tests[0], PASSING_TEST]),
);
/** Only the first of the two steps that each feature has. */
export const weaker = (id) => ({ steps: feature(id).steps.slice(0, 1) });
export const WEAKENED = plan({ login: weaker('login') });

/** Writes the real hook lines, without the cost of init's own proof. */
export function installHooks(repo) {
  mkdirSync(repo.path('.git/specgate'), { recursive: true });
  repo.write({ '.git/specgate/home': `${PROJECT_ROOT}\n` });
  for (const hook of HOOK_NAMES) {
    repo.write({ [`.git/hooks/${hook}`]: `#!/bin/sh -e\n${hookLine(hook)}\n` });
    chmodSync(repo.path(`.git/hooks/${hook}`), 0o755);
  }
  return repo;
}

export function guardedRepo(t, files = {}, initOptions) {
  return installHooks(scratchRepo(t, {}, initOptions).record({ ...plan(), ...TESTS, ...files }));
}

/** Stages everything and commits through the hooks. */
export function commit(repo, files, { args = ['-m', 'Work'], ...options } = {}) {
  repo.write(files).git('add', '-A');
  return repo.run('git', ['commit', ...args], options);
}

export function assertPassed(result) {
  assert.equal(result.status, 0, result.output);
}

export function assertBlocked(result, ...patterns) {
  assert.notEqual(result.status, 0, result.output);
  for (const pattern of patterns) assert.match(result.output, pattern);
}

export function trailersOf(repo) {
  return repo.git('log', '-1', '--format=%(trailers:key=Spec-Approved)').split('\n').filter(Boolean);
}

/** Gives a function that tells how often the hooks have started Node since it was last called. */
export function countNodeStarts(repo) {
  const [folder, log] = [join(repo.home, 'counting'), join(repo.home, 'starts')];
  mkdirSync(folder);
  const script = `#!/bin/sh\necho >>${shellWord(log)}\nexec ${shellWord(process.execPath)} "$@"\n`;
  writeFileSync(join(folder, 'node'), script, { mode: 0o755 });
  repo.env.PATH = folder + delimiter + repo.env.PATH;
  return () => {
    const count = existsSync(log) ? readFileSync(log, 'utf8').length : 0;
    rmSync(log, { force: true });
    return count;
  };
}

/** Runs a command on a real pseudo-terminal, and types `answer` when it asks. */
export function onTerminal(repo, command, { answer, typeAhead, env } = {}) {
  const line = `exec ${command.map(shellWord).join(' ')}`;
  const child = spawn('script', ['--quiet', '--return', '--command', line, '/dev/null'], {
    cwd: repo.root,
    env: { ...repo.env, NO_COLOR: '1', ...env },
    timeout: 120_000,
  });
  let [output, questions] = ['', 0];
  if (typeAhead) child.stdin.write(typeAhead);
  child.stdout.on('data', (chunk) => {
    output += chunk;
    for (; questions < output.split('[y/N] ').length - 1; questions++) if (answer) child.stdin.write(answer);
  });
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status) => resolve({ status, output, questions }));
  });
}

export async function approve(repo, ...args) {
  const result = await onTerminal(repo, [...SPECGATE, 'approve', ...args], { answer: 'y\n' });
  assertPassed(result);
  assert.equal(result.questions, 1, result.output);
  return result;
}

export async function commitApproved(repo, files, options) {
  await approve(repo.write(files));
  assertPassed(commit(repo, {}, options));
}
