import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { AGENTS } from '../support/agents.js';
import { init, installedRepo, requirements, SPEC } from '../support/install.js';

const { claude } = AGENTS;
const CONFIG = 'specgate.config.json';
const SLASH_COMMAND = '.claude/commands/spec-validate.md';

const server = (status) => `require('fs').appendFileSync(process.env.HOME + '/starts', 'x');
require('http')
  .createServer((_, response) => response.writeHead(${status}, { 'content-type': 'application/json' }).end('{"up":true}'))
  .listen(process.env.PORT, '127.0.0.1');
`;

const FILES = {
  [SPEC]: requirements(),
  '.specs/login/design.md': '# Design\n\n### GET /status\n\nResponse 200:\n\n```json\n{ "up": true }\n```\n',
  [CONFIG]: { verify: { start: 'node server.js', framework: 'node', repair: 'touch repaired' } },
  'server.js': server(200),
};

function stop(repo, again = false) {
  const [entry, ...others] = JSON.parse(repo.read(claude.file)).hooks.Stop;
  assert.deepEqual(others, []);
  return repo.run('sh', ['-c', entry.hooks[0].command], { input: JSON.stringify(claude.stop(repo, again)) });
}

test('verify runs after a task only by choice, once for each state, and hands back its violations', (t) => {
  const repo = installedRepo(t, FILES, ['--agent', 'claude']).write({
    'server.js': server(404),
    '../starts': '',
  });
  assert.equal(stop(repo).output, '');
  assert.equal(existsSync(repo.path(SLASH_COMMAND)), false);

  init(repo, ['--agent', 'claude', '--verify']);
  init(repo, ['--agent', 'claude']);
  assert.match(claude.resumption(stop(repo)), /GET \/status gave .*404/);
  assert.equal(stop(repo, true).output + stop(repo).output, '');
  assert.equal(repo.read('../starts'), 'x');
  assert.equal(existsSync(repo.path('repaired')), false);

  assert.equal(stop(repo.write({ 'server.js': server(200) })).output, '');
  assert.equal(repo.read('../starts'), 'xx');
});

test('commands from an unapproved config are never run', (t) => {
  const repo = installedRepo(t, FILES, ['--agent', 'claude', '--verify']);
  repo.write({ [CONFIG]: { verify: { start: 'touch ran' } } });
  assert.match(claude.resumption(stop(repo)), /guard\/settings-changed/);
  assert.equal(stop(repo).output, '');
  assert.equal(existsSync(repo.path('ran')), false);
});

test('/spec-validate passes its options to verify', (t) => {
  const repo = installedRepo(t, FILES, ['--agent', 'claude', '--verify']);
  const [line] = /^ {4}PATH=.*/m.exec(repo.read(SLASH_COMMAND));
  assert.match(
    repo.run('sh', ['-c', `${line} --framework pytest --no-exec`]).output,
    /Generated \d+ pytest test/,
  );
});
