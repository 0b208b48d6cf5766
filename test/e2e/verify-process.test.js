import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { eventually } from '../support/daemon.js';
import { BIN } from '../support/repo.js';
import { configWith, libraryRepo, refusal, SPEC, serverWith, verify } from '../support/verify.js';

const RECORD_PORT = "import { writeFileSync } from 'node:fs'; writeFileSync('port', process.env.PORT);\n";

async function isListening(repo) {
  const url = `http://127.0.0.1:${repo.read('port')}/`;
  return fetch(url, { signal: AbortSignal.timeout(5000) }).then(
    () => true,
    (error) => error.name === 'TimeoutError',
  );
}

function launch(repo, args = []) {
  return spawn(process.execPath, [BIN, 'verify', ...args], {
    cwd: repo.root,
    env: repo.env,
    stdio: 'ignore',
  });
}

async function listen(t, handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test('a server that is a grandchild and ignores SIGTERM is stopped too', async (t) => {
  const repo = libraryRepo(t, { verify: { start: 'node server.mjs > log 2>&1 & wait' } });
  repo.write({ 'server.mjs': `${RECORD_PORT}process.on('SIGTERM', () => {});\n${serverWith()}` });
  assert.equal(verify(repo).ok, true);
  await eventually(async () => !(await isListening(repo)));
});

for (const signal of ['SIGINT', 'SIGKILL']) {
  test(`${signal} during the tests leaves no server behind`, async (t) => {
    const repo = libraryRepo(t, { verify: { start: 'node server.mjs & wait' } });
    const hanging = serverWith().replace(
      'function logIn(',
      "function logIn() { writeFileSync('busy', ''); return new Promise(() => {}); }\nfunction unused(",
    );
    repo.write({ 'server.mjs': RECORD_PORT + hanging });
    // A killed process cannot remove its scratch folder, so that goes where the test will.
    repo.env.TMPDIR = repo.home;
    const child = launch(repo);
    await eventually(() => existsSync(repo.path('busy')));
    child.kill(signal);
    assert.deepEqual(await once(child, 'exit'), signal === 'SIGINT' ? [2, null] : [null, signal]);
    await eventually(async () => !(await isListening(repo)));
  });
}

test('an application that never starts is exit 2, with its output and no violations', (t) => {
  const repo = libraryRepo(t, { verify: { start: 'echo "no database" >&2; exit 3' } });
  assert.match(refusal(repo), /never started: its command exited with 3.*\n.*no database/);
  assert.match(
    refusal(repo.write(configWith({ start: 'sleep 60', timeouts: { start: 1 } }))),
    /did not answer in 1 s/,
  );
  assert.match(refusal(repo.write(configWith({ start: undefined }))), /Set verify\.start/);
  assert.equal(existsSync(repo.path('spec-validation-violations.md')), false);
});

test('a run with no test is exit 2', (t) => {
  const repo = libraryRepo(t, { verify: { runner: 'true' } });
  assert.match(refusal(repo), /No test ran/);
  assert.match(
    refusal(repo.write({ [`${SPEC}/design.md`]: '# Design\n\nNothing yet.\n' })),
    /no test to run/,
  );
});

test('a configured runner is read through its JUnit XML', (t) => {
  const xml =
    '<testsuite><testcase classname="A" name="b"/><testcase classname="A" name="c"><failure message="no"/></testcase></testsuite>';
  const repo = libraryRepo(t, { verify: { runner: 'cp results.xml "$SPECGATE_RESULTS"' } });
  const { tests, violations } = verify(repo.write({ 'results.xml': xml }));
  assert.deepEqual(
    tests.map(({ outcome }) => outcome),
    ['passed', 'failed'],
  );
  assert.deepEqual(
    violations.map(({ actual }) => actual),
    ['no'],
  );
});

test('an address that is not loopback is refused before anything is written or started', (t) => {
  const repo = libraryRepo(t, { verify: { start: 'touch started', baseUrl: 'http://app.invalid' } });
  assert.match(refusal(repo), /"app\.invalid" is not a loopback address.*--allow-remote/);
  assert.match(refusal(repo, ['--base-url', 'http://127.0.0.1.invalid']), /not a loopback address/);
  assert.match(refusal(repo, ['--base-url', 'localhost:3000']), /must be an http or https address/);
  assert.deepEqual([existsSync(repo.path('started')), existsSync(repo.path('src'))], [false, false]);
});

test('--base-url starts nothing, and no redirect is followed', async (t) => {
  const followed = [];
  const elsewhere = await listen(t, (request, response) => response.end(String(followed.push(request.url))));
  const url = await listen(t, (_request, response) => response.writeHead(307, { Location: elsewhere }).end());
  const repo = libraryRepo(t, { verify: { start: 'touch started' } });
  assert.deepEqual(await once(launch(repo, ['--base-url', url]), 'exit'), [2, null]);
  assert.deepEqual([followed, existsSync(repo.path('started'))], [[], false]);

  // What already listens at the configured address is not the application that would be started.
  repo.write(configWith({ start: 'touch started', baseUrl: url }));
  assert.deepEqual(await once(launch(repo), 'exit'), [2, null]);
  assert.equal(existsSync(repo.path('started')), false);
});
