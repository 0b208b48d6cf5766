import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { birthOf } from '../../src/process/facts.ts';
import { eventually, Watch } from '../support/daemon.js';
import { ovenRequirements, SHALL, SHOULD } from '../support/oven.js';
import { ovenService, server } from '../support/oven-service.js';
import { rulesOf } from '../support/repo.js';

function start(t) {
  const { repo, starts } = ovenService(t);
  const watch = new Watch(t, repo, ['--verify', '--format', 'json']);
  return { repo, watch, starts, result: (state) => watch.next(({ verify }) => verify?.state === state) };
}

// That no run starts can only be seen from inside, in test/frontends/daemon/verify-loop.test.js.
test('verify runs after an edit, and again after an edit that came during the run', async (t) => {
  const { repo, watch, starts, result } = start(t);
  await result('passed');
  repo.write({ '../hold': '', 'server.js': server(404) });
  await eventually(() => starts().length === 2);
  const requirements = '.specs/oven/requirements.md';
  repo.write({ 'server.js': server(200), [requirements]: ovenRequirements(SHALL, SHOULD) });
  // The report on the later save shows that the daemon has seen both.
  await watch.next((report) => report.specs && rulesOf(report).includes('ears/modal'));
  assert.equal(starts().length, 2);
  repo.write({ '../hold': null });
  assert.match((await result('failed')).verify.output.join('\n'), /GET \/oven gave .*404/);
  await result('passed');
  assert.equal(starts().length, 3);
  assert.ok(!existsSync(repo.path('repaired')));

  repo.write({ '../hold': '', '.gitignore': '*.tmp\n*.bak\n' });
  await eventually(() => starts().length === 4);
  assert.equal(await watch.kill('SIGINT'), 0);
  await eventually(() => birthOf(starts().at(-1)) === null);
});

test('commands from a config that was changed since the start are not run', async (t) => {
  const { repo, result } = start(t);
  await result('passed');
  repo.write({ 'specgate.config.json': { verify: { start: 'touch ran', framework: 'node' } } });
  assert.match((await result('not run')).verify.output[0], /approved/);
  assert.ok(!existsSync(repo.path('ran')));
});
