import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feature } from '../support/features.js';
import {
  AGENT,
  assertBlocked,
  assertPassed,
  commit,
  onTerminal,
  SPECGATE,
  trailersOf,
} from '../support/guard.js';
import { HUSKY, init, installedRepo, requirements, SPEC } from '../support/install.js';
import { scratchRepo } from '../support/repo.js';

const CONFIG = 'specgate.config.json';
const KIRO_STYLE = requirements()
  .replace('**Objective:**', '**User Story:**')
  .replace('THE System', 'THEN the system');
const OLD_FAULT = {
  '.kiro/specs/cart/requirements.md': `${requirements()}2. WHEN it rains THE System SHALL wait\n3. THE System should retry\n`,
};

function list(fields, updatedAt) {
  return { 'features.json': { metadata: { updatedAt }, features: [feature('login', fields)] } };
}

/** A repository with a reason for each offer. Its history also has an edit of the steps, which is no bookkeeping. */
function oldRepo(t) {
  return scratchRepo(t)
    .record({ [SPEC]: KIRO_STYLE, ...OLD_FAULT, ...list({}, 'May'), 'tests/login.test.js': 'x' })
    .record(list({ steps: ['GET /login returns 200'], expected_status: 200 }, 'May'))
    .record(list({ passes: true, completed_at: 'June', completionNotes: 'Done' }, 'June'));
}

const runInit = (repo, answer) => onTerminal(repo, [...SPECGATE, 'init'], { answer });

test('with --yes, without a terminal, or on a no, init reports and writes no config', async (t) => {
  const repo = oldRepo(t);
  const { stdout } = init(repo);
  assert.match(
    stdout,
    /Found 3 specs:\n {2}ears: 2 specs, \d errors in 2 of them\n {2}features: 1 spec, 0 errors/,
  );
  assert.match(stdout, /"profiles":\{"ears":"kiro"\}.*"mutableFields".*specgate baseline/s);
  assertPassed(repo.specgate(['init'], { input: 'y\ny\ny\n' }));
  assert.equal((await runInit(repo, 'n\n')).questions, 3);
  assert.equal(repo.git('status', '--porcelain'), '');
});

test('what a person accepts is written and approved, and then only new faults block', async (t) => {
  const repo = oldRepo(t);
  assertPassed(await runInit(repo, 'y\n'));
  assert.deepEqual(JSON.parse(repo.read(CONFIG)), {
    profiles: { ears: 'kiro' },
    guard: { mutableFields: ['completed_at', 'completionNotes', 'metadata.updatedAt'] },
  });
  const { entries } = JSON.parse(repo.read('specgate.baseline.json'));
  assert.deepEqual(
    entries.map((entry) => entry.file),
    Object.keys(OLD_FAULT),
  );
  assertPassed(commit(repo, {}));
  assert.equal(trailersOf(repo).length, 2);

  const [[file, text]] = Object.entries(OLD_FAULT);
  assertPassed(
    commit(
      repo,
      { [file]: `${text}4. THE System SHALL log\n`, ...list({ completed_at: 'July' }, 'July') },
      { env: AGENT },
    ),
  );
  assertBlocked(
    commit(repo, { [file]: `${text}4. THE System SHALL log\n5. THE System must wait\n` }),
    /requirements\.md:13:/,
  );
  assert.equal((await runInit(repo.write({ [file]: text }), 'y\n')).questions, 0);
});

test('a yes does not approve an earlier edit of the config', async (t) => {
  const repo = scratchRepo(t)
    .record({ [SPEC]: KIRO_STYLE })
    .write({ [CONFIG]: { guard: { unknownAuthor: 'allow' } } });
  assert.match((await runInit(repo, 'y\n')).output, /earlier edits still need approval/);
  assertBlocked(commit(repo, {}), /unknownAuthor/);
});

test("a lone spec in Kiro's style gets the profile for itself", (t) => {
  const repo = scratchRepo(t, { [SPEC]: KIRO_STYLE, '.specs/cart/requirements.md': requirements('should') });
  assert.match(init(repo).stdout, /"overrides":\[\{"paths":\["\.specs\/login"\]/);
});

test('a block on a bookkeeping field names the setting to a person, and not to an agent', (t) => {
  const repo = installedRepo(t, list({}, 'May'));
  const edit = list({ completed_at: 'June', name: 'Other' }, 'June');
  assertBlocked(commit(repo, edit), /"mutableFields":\["metadata\.updatedAt","completed_at"\]/);
  assert.doesNotMatch(commit(repo, edit, { env: AGENT }).output, /mutableFields/);
});

test('uninstall asks, and after a yes its commit passes in CI', async (t) => {
  const repo = installedRepo(t, HUSKY);
  const uninstall = (answer) => onTerminal(repo, [...SPECGATE, 'uninstall'], { answer });
  assert.equal((await uninstall('n\n')).status, 1);
  assert.equal(repo.git('status', '--porcelain'), '');
  const { output } = await uninstall('y\n');
  const command = output.slice(output.indexOf('git commit')).replaceAll('\r', '').trim();
  assertPassed(repo.run('sh', ['-c', `${command} -am Remove`]));
  assertPassed(repo.specgate(['check', '--range', 'HEAD~1..HEAD']));
});
