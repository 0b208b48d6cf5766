// The ways of committing that few people take.
import assert from 'node:assert/strict';
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { hookLine } from '../../src/guard/compare/hook-lines.ts';
import {
  AGENT,
  approve,
  assertBlocked,
  assertPassed,
  commit,
  guardedRepo,
  onTerminal,
  plan,
  SPECGATE,
  trailersOf,
  WEAKENED,
} from '../support/guard.js';
import { writeScript } from '../support/install.js';
import { scratchRepo } from '../support/repo.js';

const CONFIG = 'specgate.config.json';
const ALLOWING = { [CONFIG]: { guard: { unknownAuthor: 'allow' } } };

test('Ctrl-C just before the question is a no, and the question is not shown', async (t) => {
  const repo = guardedRepo(t).write(WEAKENED);
  // The shell's own prompt makes the test type, before specgate has started.
  const early = [
    'sh',
    '-c',
    'stty -isig; printf "[y/N] "; read -r _; exec "$@"',
    'sh',
    ...SPECGATE,
    'approve',
  ];
  const result = await onTerminal(repo, early, { answer: '\n\x03\n' });
  assertBlocked(result);
  assert.equal(result.questions, 1, result.output);
});

test('where there is no /proc, ps tells that the terminal may be asked', async (t) => {
  const repo = guardedRepo(t).write({
    ...WEAKENED,
    '../mac.cjs': "Object.defineProperty(process, 'platform', { value: 'darwin' });",
  });
  repo.env.NODE_OPTIONS = `--require ${repo.home}/mac.cjs`;
  await approve(repo);
});

test('a message without a last line break keeps its words apart from the trailer', async (t) => {
  const repo = guardedRepo(t);
  await approve(repo.write({ ...WEAKENED, '../message': 'Plan' }));
  assertPassed(commit(repo, {}, { args: ['--cleanup=verbatim', '-F', '../message'] }));
  assert.deepEqual([repo.git('log', '-1', '--format=%s'), trailersOf(repo).length], ['Plan', 1]);
});

test('a config that cannot be read gives way to the last valid one, but not to one that was deleted', (t) => {
  const tooDeep = { [CONFIG]: '{"a":'.repeat(5000) };
  const repo = guardedRepo(t, ALLOWING).record(tooDeep);
  assertPassed(commit(repo, { ...WEAKENED, ...ALLOWING }));
  repo.record({ ...plan(), [CONFIG]: null }).record(tooDeep);
  assertBlocked(commit(repo, { ...WEAKENED, ...ALLOWING }), /step 2 removed/);
});

test('a list that was broken from its first day is guarded, whatever the file was before', (t) => {
  const commented = (files) => ({ 'prd.json': `// The plan\n${JSON.stringify(files['features.json'])}` });
  const repo = guardedRepo(t, { 'prd.json': { title: 'No list' } }).record(commented(plan()));
  assertBlocked(commit(repo, { 'prd.json': WEAKENED['features.json'] }, { env: AGENT }), /step 2 removed/);
});

test('a submodule in the place of a list is a guarded change', (t) => {
  const repo = guardedRepo(t);
  repo.git('update-index', '--cacheinfo', `160000,${repo.git('rev-parse', 'HEAD')},features.json`);
  assertBlocked(repo.run('git', ['commit', '-m', 'Work'], { env: AGENT }), /replaced with a submodule/);
});

test('a revert of an approved change is guarded, and is told how to give up', (t) => {
  const repo = guardedRepo(t, WEAKENED).record(plan());
  repo.git('revert', '--no-commit', 'HEAD');
  assertBlocked(commit(repo, {}, { env: AGENT }), /step 2 removed/, /git revert --abort/);
});

test('restore brings back a hook that can still be run', (t) => {
  const repo = guardedRepo(t);
  writeScript(repo, '.githooks/pre-commit', `#!/bin/sh\n${hookLine('pre-commit')}\n`);
  repo.record().write({ '.githooks/pre-commit': null });
  assertPassed(repo.specgate(['restore']));
  assert.ok(statSync(repo.path('.githooks/pre-commit')).mode & 0o100);
});

test('before the first commit, restore takes a config away and keeps a copy', (t) => {
  const repo = scratchRepo(t, ALLOWING);
  const { stdout } = repo.specgate(['restore']);
  assert.equal(existsSync(repo.path(CONFIG)), false);
  assert.ok(existsSync(resolve(repo.root, /saved in (.+)/.exec(stdout)[1], 'working-tree', CONFIG)));
});
