import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { eventually } from '../support/daemon.js';
import { NOTES_PASSWORD } from '../support/notes-api.js';
import { needs } from '../support/toolchains.js';
import { notesRepo, TESTS, verify, withBug } from '../support/verify.js';

for (const [right, wrong, expected] of [
  ['note.user !== user', 'false', 'P1 GET /v1/notes/{id} status 403'],
  ['place.shelf < 1', 'place.shelf < 0', 'P3 POST /v1/notes status 400'],
  ['place?.shelf', 'place.shelf', 'P2 POST /v1/notes status 400'],
  [
    '{ data: note.data }',
    '{ data: { ...note.data, id: 7 } }',
    'P2 GET /v1/notes/{id} /data/id to be string in a 200 reply',
  ],
]) {
  test(`with configured callers, "${wrong}" in place of "${right}" is found`, (t) => {
    const { violations } = verify(withBug(notesRepo(t), right, wrong));
    const found = violations.map((each) => `${each.severity} ${each.endpoint} ${each.expected}`);
    assert.ok(found.includes(expected), found.join('\n'));
  });
}

test(
  'the curl line repeats the request, and the tests also run without specgate',
  needs('command -v curl'),
  async (t) => {
    const repo = withBug(notesRepo(t), 'return [200, { access_token }]', 'return [201, { access_token }]');
    const [{ curl }] = verify(repo).violations;
    const probe = createServer().listen(0, '127.0.0.1');
    await eventually(() => probe.listening);
    const { port } = probe.address();
    probe.close();
    const server = spawn(process.execPath, ['server.mjs'], {
      cwd: repo.root,
      env: { ...repo.env, PORT: port },
    });
    t.after(() => server.kill());
    const env = { SPECGATE_BASE_URL: `http://127.0.0.1:${port}`, NODE_TEST_CONTEXT: undefined };
    // In a form, the secret stands percent-encoded.
    const encoded = { ...env, NOTES_PASSWORD: encodeURIComponent(NOTES_PASSWORD) };
    await eventually(() => /^HTTP\/1.1 201/.test(repo.run('sh', ['-c', curl], { env: encoded }).stdout));
    const alone = repo.run(process.execPath, ['--test', `${TESTS}/NoteControllerIntegrationTest.test.cjs`], {
      env,
    });
    assert.equal(alone.status, 0, alone.output);
  },
);
