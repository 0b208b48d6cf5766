import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { birthOf } from '../../src/state/daemon-record.ts';
import { eventually, Watch } from '../support/daemon.js';
import { ovenRequirements, SHALL } from '../support/oven.js';
import { scratchRepo } from '../support/repo.js';

/** Notes each start outside the project, writes a log inside it, and listens once `../hold` is gone. */
const server = (status) => `const fs = require('fs');
fs.appendFileSync('../starts', process.pid + '\\n');
fs.appendFileSync('app.log', 'started\\n');
const server = require('http').createServer((_, response) =>
  response.writeHead(${status}, { 'content-type': 'application/json' }).end('{"hot":true}'));
const listen = () => (fs.existsSync('../hold') ? setTimeout(listen, 20) : server.listen(process.env.PORT, '127.0.0.1'));
listen();
`;

function start(t) {
  const repo = scratchRepo(t).record({
    '.specs/oven/requirements.md': ovenRequirements(SHALL),
    '.specs/oven/design.md': '# Design\n\n### GET /oven\n\nResponse 200:\n\n```json\n{ "hot": true }\n```\n',
    'specgate.config.json': {
      verify: { start: 'node server.js', framework: 'node', repair: 'touch repaired' },
    },
    '.gitignore': '*.tmp\n',
    'server.js': server(200),
  });
  const watch = new Watch(t, repo.write({ '../starts': '' }), ['--verify', '--format', 'json']);
  const starts = () => readFileSync(join(repo.home, 'starts'), 'utf8').split('\n').slice(0, -1).map(Number);
  return { repo, watch, starts, result: (state) => watch.next(({ verify }) => verify?.state === state) };
}

test('verify runs after an edit, one at a time, and not after its own output', async (t) => {
  const { repo, watch, starts, result } = start(t);
  await result('passed');
  repo.write({ 'build.tmp': 'ignored', '.server.js.swp': 'typing' });
  await sleep(1500);
  assert.equal(starts().length, 1);

  repo.write({ '../hold': '', 'server.js': server(404) });
  await eventually(() => starts().length === 2);
  repo.write({ 'server.js': server(200) });
  await sleep(700);
  assert.equal(starts().length, 2);
  repo.write({ '../hold': null });
  assert.match((await result('failed')).verify.output.join('\n'), /GET \/oven gave .*404/);
  await result('passed');
  await sleep(1500);
  assert.equal(starts().length, 3);
  assert.ok(!existsSync(repo.path('repaired')));

  repo.write({ '../hold': '', 'server.js': server(500) });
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
