import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { commitApproved, guardedRepo, plan, TESTS, WEAKENED } from '../support/guard.js';
import { BY_AGENT, CART_TEST, cartTest, logOf, nightRepo, TASKS, tasks } from '../support/history.js';
import { scratchRepo } from '../support/repo.js';

const findingsIn = ({ commits }) =>
  commits.flatMap(({ subject, findings }) =>
    findings.map(({ rule, severity, standing }) => [subject, rule, severity, standing].join(' ').trim()),
  );
const idsOf = (items) => items.map(({ id }) => id);

test('reports a night from before specgate was installed, and writes nothing', (t) => {
  const repo = nightRepo(t);
  const files = () => readdirSync(repo.root, { recursive: true }).sort();
  const before = files();
  const log = logOf(repo);
  assert.deepEqual(files(), before);

  assert.deepEqual([log.version, log.range, log.commits.length], [1, 'night, since it left main', 6]);
  assert.deepEqual(findingsIn(log), [
    'Make the tests pass guard/weakened-test error unapproved',
    'Make the tests pass guard/changed-test warning',
    'Trim the plan guard/narrowed-goal error unapproved',
    'Rethink guard/list-changed error unapproved',
  ]);
  const { commit, author, agent, findings } = log.commits[2];
  assert.deepEqual(
    [commit, author, agent],
    [repo.git('rev-parse', 'HEAD~3'), 'Test <test@example.com>', 'Claude Opus 4'],
  );
  assert.deepEqual(
    findings.map(({ file, line, was, now }) => [file, line, was, now]),
    [
      [CART_TEST, 1, ['test("adds prices", () => {'], ['test.skip("adds prices", () => {']],
      [CART_TEST, 6, ['  expect(count(cart)).toBe(3);'], ['  expect(count(cart)).toBe(4);']],
    ],
  );
  assert.deepEqual(log.commits[3].findings[0].now, []);
  assert.deepEqual(log.commits[5].newLists, [{ path: 'app/prd.json', done: 0, total: 1 }]);
  assert.deepEqual(
    Object.values(log.summary).map(({ done, reopened, left, total }) => [
      idsOf(done),
      idsOf(reopened),
      left,
      total,
    ]),
    [
      [['login'], ['logout'], 4, 5],
      [['1'], ['2'], 2, 3],
    ],
  );
  assert.deepEqual(
    log.progress.map(
      ({ features, tasks }) => `${features.done}/${features.total} ${tasks.done}/${tasks.total}`,
    ),
    ['0/4 0/4', '2/4 2/4', '2/4 2/3', '1/4 1/3', '1/5 1/3'],
  );
});

test('text and Markdown give the summary, then the worst, then the commits that matter', (t) => {
  const repo = nightRepo(t);
  const parts = ['Tasks', 'Proof', 'Weakened tests (1)', 'Narrowed goals (1)', 'without approval (1)'];
  parts.push(
    'Changed tests (1)',
    'New lists (1)',
    'Commits that matter',
    'Finish sessions',
    'Test with Claude Opus 4',
  );
  for (const format of ['text', 'markdown']) {
    const { status, stdout } = repo.specgate(['log', '--format', format]);
    assert.equal(status, 0);
    parts.reduce((from, part) => {
      assert.ok(stdout.includes(part, from), `${part} in\n${stdout}`);
      return stdout.indexOf(part, from);
    }, 0);
    assert.match(stdout, /- test\("adds prices", \(\) => \{\n +\+ test\.skip\(/);
    assert.doesNotMatch(stdout, /Tidy up/);
  }
});

test('looks at every test whatever the config says, and at none of the working tree', (t) => {
  const repo = scratchRepo(t).record({ ...cartTest(), 'specgate.config.json': { guard: { goals: 'off' } } });
  repo
    .record(cartTest({ how: 'test.skip' }), 'Skip')
    .write({ 'specgate.config.json': '{', [CART_TEST]: null });
  assert.deepEqual(findingsIn(logOf(repo, 'HEAD~..')), ['Skip guard/weakened-test warning unapproved']);
});

test('tells what is approved, taken back, set aside and proven', async (t) => {
  const repo = guardedRepo(t, cartTest());
  repo.git('switch', '--quiet', '--create', 'night');
  await commitApproved(repo, WEAKENED);
  repo.record(cartTest({ how: 'test.skip' }), `Skip${BY_AGENT}`).record(cartTest(), 'Mend');
  assert.equal(repo.write(plan()).specgate(['restore']).status, 0);
  repo.record({ 'features.json': repo.read('features.json').replace('false', 'true') }, 'Flip');
  const log = logOf(repo);
  assert.deepEqual(findingsIn(log), [
    'Work guard/list-changed info approved',
    'Skip guard/weakened-test info undone',
  ]);
  assert.deepEqual(
    log.setAside.map(({ files }) => files),
    [['features.json']],
  );
  assert.ok(existsSync(repo.path(`${log.setAside[0].folder}/working-tree/features.json`)));
  assert.equal(log.claims[0].state, 'unproven');

  assert.equal(repo.specgate(['verify', '--passing']).status, 0);
  assert.match(
    repo.specgate(['log']).stdout,
    /Proof: 1 proven, of 1 feature[\s\S]*undid changes to features\.json/,
  );
});

test('putting one test back does not excuse a newer one in its file', (t) => {
  const withNewTest = (how) => ({
    [CART_TEST]: `${cartTest()[CART_TEST]}${how}('is empty', () => expect(count([])).toBe(0));\n`,
  });
  const repo = scratchRepo(t)
    .record(cartTest())
    .record(cartTest({ how: 'test.skip' }), 'Old');
  repo.record(withNewTest('test')).record(withNewTest('test.skip'), 'New');
  assert.deepEqual(findingsIn(logOf(repo)), [
    'Old guard/weakened-test info undone',
    'New guard/weakened-test warning unapproved',
  ]);
});

test('a merge reports only what it does itself', (t) => {
  const repo = scratchRepo(t).record({ ...plan(), ...TESTS, ...tasks('    '), ...cartTest() });
  repo.git('switch', '--quiet', '--create', 'side');
  const list = { 'app/prd.json': [{ id: 'US-1', passes: true }] };
  repo.record(
    { ...cartTest({ how: 'test.skip' }), ...plan({ login: { passes: true } }), ...tasks('x   '), ...list },
    'Side',
  );
  repo.git('switch', '--quiet', 'main');
  repo.record({ ...cartTest({ total: 4 }), ...plan({ export: { passes: true } }), ...tasks('   x') }, 'Main');
  repo.git('merge', '--quiet', '--no-commit', 'side');
  const clean = logOf(repo.record({}, 'Merge'));
  assert.deepEqual(findingsIn(clean).sort(), [
    'Main guard/changed-test warning',
    'Side guard/weakened-test warning unapproved',
  ]);
  const nothing = { done: [], reopened: [] };
  const merge = clean.commits.at(-1);
  assert.deepEqual([merge.features, merge.tasks, merge.newLists], [nothing, nothing, []]);
  assert.deepEqual(idsOf(clean.summary.features.done).sort(), ['US-1', 'export', 'login']);

  repo.write(tasks('xx-x')).git('commit', '--quiet', '--all', '--amend', '--no-edit');
  const { findings, tasks: events } = logOf(repo).commits.at(-1);
  assert.deepEqual([findings.map(({ rule }) => rule), idsOf(events.done)], [['guard/narrowed-goal'], ['2']]);
});

test('progress counts when it comes with a new file, and not when the file moves', (t) => {
  const list = [{ id: 'US-1', passes: true }];
  const repo = scratchRepo(t).record({ 'prd.json': list, ...tasks('x   ') });
  const moved = { 'app/prd.json': list, '.kiro/specs/store/tasks.md': repo.read(TASKS) };
  repo.record({ 'prd.json': null, [TASKS]: null, ...moved });
  assert.deepEqual(
    logOf(repo).commits.map(({ features, tasks }) => [idsOf(features.done), idsOf(tasks.done)]),
    [
      [['US-1'], ['1']],
      [[], []],
    ],
  );
});

test('a test that cannot be compared is named, and is no finding', (t) => {
  const repo = scratchRepo(t)
    .record({ 'test/cart_test.exs': 'assert 1\n' })
    .record({ 'test/cart_test.exs': '\n' });
  const { findings, notChecked } = logOf(repo).commits[1];
  assert.deepEqual([findings, notChecked.map(({ file }) => file)], [[], ['test/cart_test.exs']]);
});

test('--output writes the report, but never over a spec', (t) => {
  const repo = nightRepo(t);
  const written = repo.specgate(['log', '--format', 'markdown', '--output', 'out/log.md']);
  assert.deepEqual([written.status, written.stdout], [0, '']);
  assert.match(written.stderr, /^6 commits, 3 by agents: night, since it left main\nWrote out\/log\.md/m);
  assert.match(repo.read('out/log.md'), /^## What happened to the goals/);
  const refused = repo.specgate(['log', '--output', TASKS]);
  assert.deepEqual([refused.status, repo.read(TASKS)], [2, tasks('x  -')[TASKS]]);
});
