// Merges, rebases and ranges of shapes that are rare.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  AGENT,
  assertBlocked,
  assertPassed,
  commit,
  guardedRepo,
  plan,
  WEAKENED,
  weaker,
} from '../support/guard.js';
import { rulesOf } from '../support/repo.js';

const TEST = 'tests/login.test.js';
const CHECKING = {
  [TEST]: "const { test } = require('node:test');\ntest('works', () => assert.equal(sum(1, 1), 2));\n",
};
const SKIPPED = { [TEST]: CHECKING[TEST].replace("test('works", "test.skip('works") };
const BY_AGENT = 'Work\n\nCo-Authored-By: Claude <noreply@anthropic.com>';

const guardErrors = (repo, range) =>
  rulesOf(repo.check(['--range', range]), 'error').filter((rule) => rule.startsWith('guard/'));

/** Leaves a merge of `side` open, after a commit on each branch. */
function merging(repo, { side, main }) {
  repo.git('switch', '--quiet', '-c', 'side');
  repo.record(side).git('switch', '--quiet', 'main');
  repo.record(main).run('git', ['merge', '--no-commit', 'side']);
  return repo;
}

test("a test that the other branch skipped is not the merge's doing", (t) => {
  const repo = merging(guardedRepo(t, CHECKING), { side: SKIPPED, main: { 'app.js': '' } });
  assertPassed(commit(repo, {}, { env: AGENT }));
});

test('restore in a merge keeps our list where the other side left it alone', (t) => {
  const repo = merging(guardedRepo(t), { side: { 'app.js': '' }, main: WEAKENED });
  assertPassed(repo.write(plan({ orders: weaker('orders') })).specgate(['restore']));
  assert.deepEqual(JSON.parse(repo.read('features.json')), WEAKENED['features.json']);
});

test('restore changes nothing where both sides rewrote the same step', (t) => {
  const withStep = (step) => plan({ login: { steps: [step] } });
  const repo = merging(guardedRepo(t), {
    side: withStep('GET /a gives 200'),
    main: withStep('GET /b gives 200'),
  });
  const before = repo.write(withStep('It works')).read('features.json');
  repo.git('add', '-A');
  const result = repo.specgate(['restore']);
  assert.equal(result.status, 2);
  assert.match(result.stderr, /two sides changed the same part of features\.json.*Nothing was restored/);
  assert.equal(repo.read('features.json'), before);
});

test('restore in a merge takes a config that only the other side made', (t) => {
  const theirs = { 'specgate.config.json': { ignore: ['old'] } };
  const repo = merging(guardedRepo(t), { side: theirs, main: { 'app.js': '' } });
  assertPassed(repo.write({ 'specgate.config.json': { ignore: ['**'] } }).specgate(['restore']));
  assert.deepEqual(JSON.parse(repo.read('specgate.config.json')), theirs['specgate.config.json']);
});

test('a first commit can be rebased, and gives no cover for an edit', (t) => {
  const repo = guardedRepo(t, { 'app.js': 'ours\n' });
  repo.git('switch', '--quiet', '--orphan', 'other');
  repo.record({ 'app.js': 'theirs\n' });
  const agent = (...args) => repo.run('git', args, { env: { ...AGENT, GIT_EDITOR: 'true' } });
  assertBlocked(agent('rebase', 'main'), /CONFLICT/);
  repo.write({ 'app.js': 'both\n', ...WEAKENED }).git('add', '-A');
  assertBlocked(agent('rebase', '--continue'), /step 2 removed/);
  repo.write(plan()).git('add', '-A');
  assertPassed(agent('rebase', '--continue'));
});

test('a merge of unrelated histories gives no cover for a skipped test', (t) => {
  const repo = guardedRepo(t, CHECKING);
  repo.git('switch', '--quiet', '--orphan', 'other');
  repo.record({ 'other.js': '' }).git('switch', '--quiet', 'main');
  repo.git('merge', '--no-commit', '--allow-unrelated-histories', 'other');
  assert.deepEqual(guardErrors(repo.record(SKIPPED, BY_AGENT), 'HEAD~..HEAD'), ['guard/weakened-test']);
});

test('a skipped test is not put back by deleting it, or by making it unreadable', (t) => {
  const repo = guardedRepo(t, CHECKING).record(SKIPPED, BY_AGENT);
  repo.git('tag', 'skipped');
  for (const content of [null, `${CHECKING[TEST]}}}} (((\n`]) {
    repo.git('reset', '--quiet', '--hard', 'skipped');
    assert.ok(guardErrors(repo.record({ [TEST]: content }), 'HEAD~2..HEAD').includes('guard/weakened-test'));
  }
  repo.git('reset', '--quiet', '--hard', 'skipped');
  assert.deepEqual(guardErrors(repo.record(CHECKING), 'HEAD~2..HEAD'), []);
});

test('a flip that came too early is said once', (t) => {
  const list = (passes) => plan({ orders: { dependencies: ['login'], passes } });
  const repo = guardedRepo(t, list(false)).record(list(true));
  const onDependencies = (args) => rulesOf(repo.check(args)).filter((rule) => rule.endsWith('-dependency'));
  assert.deepEqual(onDependencies(['--range', 'HEAD~..HEAD']), ['guard/unmet-dependency']);
  assert.deepEqual(onDependencies([]), ['features/failing-dependency']);
});

test('a flip that came too early no longer counts once its list has gone', (t) => {
  const list = (passes) => plan({ orders: { dependencies: ['login'], passes } });
  const repo = guardedRepo(t, list(false)).record(list(true));
  assert.deepEqual(guardErrors(repo, 'HEAD~..HEAD'), ['guard/unmet-dependency']);
  assert.deepEqual(guardErrors(repo.record({ 'features.json': null }), 'HEAD~2..HEAD'), [
    'guard/list-changed',
  ]);
});

test('a range with a version that git has lost could not be checked', (t) => {
  const repo = guardedRepo(t).record(WEAKENED);
  const blob = repo.git('rev-parse', 'HEAD:features.json');
  repo.record(plan()).write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  const result = repo.specgate(['check', '--range', 'HEAD~2..HEAD']);
  assert.equal(result.status, 2, result.output);
  assert.match(result.stderr, /git has no content for features\.json/);
});
