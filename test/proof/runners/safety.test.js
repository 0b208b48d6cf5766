import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { eventually } from '../../support/daemon.js';
import { assertStates, project, runCommand, runFiles } from '../../support/runners.js';

test("tests get no input, no colours, and none of git's or specgate's variables", async (t) => {
  const local = execFileSync('git', ['rev-parse', '--local-env-vars'], { encoding: 'utf8' })
    .trim()
    .split('\n');
  const names = [
    ...local,
    'GIT_AUTHOR_DATE',
    'GIT_EDITOR',
    'GIT_CONFIG_KEY_0',
    'SPECGATE_ANY',
    'FORCE_COLOR',
  ];
  const scratch = project(t, { 'show.sh': 'cat; env > seen' });
  const before = { ...process.env };
  t.after(() => {
    for (const name of [...names, 'GIT_SSH']) delete process.env[name];
    Object.assign(process.env, before);
  });
  for (const name of [...names, 'GIT_SSH']) process.env[name] = '1';
  assertStates([await runCommand(scratch, 'sh show.sh')], ['passed']);
  const seen = scratch.read('seen').match(/^\w+(?==)/gm);
  assert.deepEqual(
    [...names, 'NODE_TEST_CONTEXT', 'GIT_SSH'].filter((name) => seen.includes(name)),
    ['GIT_SSH'],
  );
});

const WAITING = `require('node:test')('waits', () => {
  const server = require('node:child_process').spawn('sleep', ['100'], { detached: true, stdio: 'ignore' });
  require('node:fs').writeFileSync('../pids', process.pid + ',' + server.pid);
  return new Promise(() => {});
});`;

test('an abort stops the tests and what they detached', async (t) => {
  const scratch = project(t, { 'a.test.js': WAITING });
  const controller = new AbortController();
  const run = runFiles(scratch, ['a.test.js'], { signal: controller.signal });
  await eventually(() => existsSync(scratch.path('../pids')) && scratch.read('../pids'));
  controller.abort(new Error('Interrupted.'));
  await assert.rejects(run, /Interrupted/);
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', scratch.read('../pids')], { encoding: 'utf8' });
  assert.doesNotMatch(stdout, /^\s*[RS]/m);
});

test('the time limit holds for the whole call', async (t) => {
  const scratch = project(t, { 'a.sh': 'sleep 100', 'b.sh': 'true' });
  assertStates(await runFiles(scratch, ['a.sh', 'b.sh'], { seconds: 0.3, featureRunner: 'sh' }), [
    'timed-out',
    'timed-out',
  ]);
});

test('a configured runner gets each name as one word, and without one the kind is unknown', async (t) => {
  const files = { "-a $(touch x) 'b'.sh": 'true', 'bad.sh': 'echo wrong; false' };
  const scratch = project(t, files);
  assertStates(await runFiles(scratch, Object.keys(files), { featureRunner: 'sh' }), ['passed', 'failed']);
  assertStates(await runFiles(scratch, Object.keys(files)), ['no-runner', 'no-runner']);
});
