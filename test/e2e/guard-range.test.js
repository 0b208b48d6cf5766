import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { feature } from '../support/features.js';
import {
  approve,
  assertBlocked,
  assertPassed,
  commitApproved,
  guardedRepo,
  plan,
  WEAKENED,
  weaker,
} from '../support/guard.js';
import { findingsOf, rulesOf } from '../support/repo.js';

const CREDITED = 'Work\n\nCo-Authored-By: Claude <noreply@anthropic.com>';
const errors = (repo, range = 'main..HEAD') => rulesOf(repo.check(['--range', range]), 'error');
const withoutHooks = (repo, ...args) => repo.git('-c', 'core.hooksPath=/dev/null', ...args);

function onBranch(t, files) {
  const repo = guardedRepo(t, files);
  repo.git('checkout', '-qb', 'work');
  return repo;
}

function advanceMain(repo, files) {
  repo.git('checkout', '-q', 'main');
  repo.record(files).git('checkout', '-q', 'work');
}

test('a commit made with all hooks off is caught, and passes once it is approved', async (t) => {
  const repo = onBranch(t).record(WEAKENED, CREDITED);
  const id = repo.git('rev-parse', '--short', 'HEAD');
  const [finding] = findingsOf(repo.record({ 'notes.txt': 'x' }).check(['--range', 'main..HEAD']), 'error');
  assert.match(
    finding.message,
    new RegExp(`login: step 2 removed.*${id}.* by Test <test@example.com>.*Co-Authored-By: Claude`),
  );

  repo.write({ 'staged.txt': 'x' }).git('add', '-A');
  assert.match((await approve(repo, '--range', 'main..HEAD')).output, new RegExp(id));
  assert.equal(repo.git('status', '--porcelain'), 'A  staged.txt');
  assert.deepEqual(errors(repo), []);
  assert.deepEqual(errors(repo.record(plan())), ['guard/list-changed']);
});

test('a trailer vouches for its own change only', async (t) => {
  const repo = onBranch(t);
  await commitApproved(repo, WEAKENED);
  assert.deepEqual(errors(repo), []);
  repo.write(plan({ login: weaker('login'), orders: weaker('orders') }));
  withoutHooks(repo, 'commit', '-a', '--amend', '--no-edit');
  const found = findingsOf(repo.check(['--range', 'main...HEAD']), 'error');
  assert.deepEqual(
    found.map(({ message }) => message.split(':')[0]),
    ['orders'],
  );
});

test('approvals survive an amend, a rebase over other edits, and a squash', async (t) => {
  const repo = onBranch(t);
  await commitApproved(repo, plan({}, [feature('search')]));
  await commitApproved(repo, plan({}, [feature('search', weaker('search'))]), {
    args: ['--amend', '--no-edit'],
  });
  await commitApproved(repo, plan({ login: weaker('login') }, [feature('search', weaker('search'))]));
  assert.deepEqual(errors(repo), []);

  advanceMain(repo, plan({ login: { dependencies: ['orders'] }, logout: { name: 'Leave' } }));
  repo.git('rebase', 'main');
  assert.deepEqual(errors(repo), []);

  repo.git('checkout', '-qb', 'squashed', 'main');
  repo.git('merge', '--squash', 'work');
  withoutHooks(repo, 'commit', '--no-edit');
  assert.deepEqual(errors(repo), []);

  withoutHooks(repo, 'commit', '--amend', '-m', 'No trailers');
  assert.equal(errors(repo).length, 2);
  await approve(repo, '--range', 'main..');
  assert.deepEqual(errors(repo), []);
});

test('a large approval has a short trailer, which still survives a rebase', async (t) => {
  const repo = onBranch(t);
  await commitApproved(
    repo,
    plan(
      {},
      Array.from({ length: 40 }, (_, id) => feature(`f${id}`)),
    ),
  );
  assert.ok(repo.git('log', '-1', '--format=%B').length < 100);
  advanceMain(repo, WEAKENED);
  repo.git('rebase', 'main');
  assert.deepEqual(errors(repo), []);
});

test('a merge answers for what neither parent had, and for dropping what the target has', (t) => {
  const repo = onBranch(t).record({ 'notes.txt': 'x' });
  advanceMain(repo, plan({}, [feature('search')]));
  repo.git('merge', '--no-edit', 'main');
  assert.deepEqual(errors(repo), []);

  repo.write(plan({ login: weaker('login') }, [feature('search')]));
  withoutHooks(repo, 'commit', '-a', '--amend', '--no-edit');
  assert.deepEqual(errors(repo), ['guard/list-changed']);

  repo.git('reset', '--hard', 'HEAD~');
  withoutHooks(repo, 'merge', '--no-edit', '-s', 'ours', 'main');
  assert.match(
    findingsOf(repo.check(['--range', 'main..HEAD']), 'error')[0].message,
    /search: feature removed/,
  );
});

test("each commit obeys its parent's config", (t) => {
  const allow = { 'specgate.config.json': { guard: { unknownAuthor: 'allow' } } };
  assert.deepEqual(errors(onBranch(t).record({ ...allow, ...WEAKENED })), [
    'guard/list-changed',
    'guard/settings-changed',
  ]);
  const repo = onBranch(t, allow).record(WEAKENED);
  assert.deepEqual(errors(repo), []);
  assert.deepEqual(errors(repo.record(plan(), CREDITED)), ['guard/list-changed']);
});

test('specs are judged at the end of the range, and only those that it touches', (t) => {
  const waiting = (orders, passes) =>
    plan({ orders: { passes: orders }, export: { dependencies: ['orders'], passes } });
  const repo = onBranch(t, {
    ...waiting(false, false),
    'old/features.json': [feature('old', { steps: [] })],
  });
  repo.record({ ...waiting(false, true), 'tests/export.test.js': null });
  assert.deepEqual(errors(repo), ['guard/unmet-dependency', 'features/missing-test']);
  repo
    .record({ ...waiting(true, true), 'tests/export.test.js': 'test();\n' })
    .write({ 'features.json': '{' });
  assert.deepEqual(errors(repo), []);
  assert.deepEqual(repo.check(['--range', 'HEAD..HEAD']).specs, []);
});

test('a shallow clone and a bad range say what to do', (t) => {
  const repo = onBranch(t).record(WEAKENED).record({ 'a.txt': 'a' }).record({ 'b.txt': 'b' });
  const check = (range) => {
    const result = repo.specgate(['check', '--range', range]);
    assert.equal(result.status, 2, result.output);
    return result;
  };
  assertBlocked(check('main'), /needs A\.\.B/);
  assertBlocked(check('nowhere..HEAD'), /no commit named "nowhere"/);
  repo.git('clone', '-q', '--depth=2', '--no-single-branch', pathToFileURL(repo.root).href, '../shallow');
  repo.root = join(repo.home, 'shallow');
  for (const range of ['origin/main..HEAD', 'HEAD~3..HEAD'])
    assertBlocked(check(range), /shallow.*git fetch --unshallow/);
  assertPassed(repo.specgate(['check', '--range', 'HEAD~..HEAD']));
});

test('an unapproved edit that the range takes back fails nothing, unless something is left of it', async (t) => {
  const repo = onBranch(t);
  const after = (...versions) => {
    repo.git('reset', '--hard', 'main');
    for (const files of versions) repo.record(files);
    return findingsOf(repo.check(['--range', 'main..HEAD']), 'error').map(({ subject }) =>
      subject.slice(0, 22),
    );
  };
  const flipped = plan({ orders: { passes: true } });
  for (const edit of [WEAKENED, { 'features.json': null }, { 'features.json': '{' }])
    assert.deepEqual(after(edit, { 'a.js': '1' }, flipped), []);
  assert.deepEqual(after(WEAKENED, plan(), WEAKENED), ['login: step 2 removed:']);
  assert.deepEqual(after(WEAKENED, plan({ orders: weaker('orders') })), ['orders: step 2 removed']);
  const [first, second] = feature('login').steps;
  assert.equal(
    after(plan({ login: { steps: [second] } }), plan({ login: { steps: [second, first] } })).length,
    2,
  );

  const [loose, gone] = [{ guard: { mutableFields: ['steps'] } }, null].map((config) => ({
    'specgate.config.json': config,
  }));
  assert.deepEqual(after(loose, gone), []);
  assert.equal(after(loose, WEAKENED, gone).length, 2);

  after(WEAKENED);
  await commitApproved(repo, plan({}, [feature('search')]));
  assert.deepEqual(errors(repo), []);
  assert.deepEqual(errors(repo.record(plan())), ['guard/list-changed']);
});
