import assert from 'node:assert/strict';
import { test } from 'node:test';
import { statusOf, Watch } from '../support/daemon.js';
import { assertPassed, commit, onTerminal, SPECGATE } from '../support/guard.js';
import { scratchRepo } from '../support/repo.js';
import { built, code, done, shop } from '../support/shop.js';

const STORY = { 'prd.json': [{ id: 'story', acceptanceCriteria: ['GET / gives 200'], passes: true }] };
const MIXED = {
  ...built('add'),
  ...built('total', 3),
  'tests/tax.test.js': '// TODO\n',
  ...done('add', 'total', 'tax'),
  ...STORY,
};
const statesIn = (claims) => claims.map(({ feature, state }) => `${feature} ${state}`);
const verify = (repo, ...args) => repo.specgate(['verify', ...args]);

test('verify --passing sets claimed against actual, in every format', (t) => {
  const repo = shop(t, MIXED);
  const text = verify(repo, '--passing');
  assert.equal(text.status, 1);
  assert.match(text.stdout, /^✓ +features.json#add +done +proven +tests\/add.test.js \(1 passed\)$/m);
  assert.match(text.stdout, /^✗ +features.json#total +done +failing/m);
  assert.match(text.stdout, /4 features: 2 failing, 1 unproven, 1 proven\n$/);
  assert.deepEqual(repo.runs(), ['add', 'total']);

  const as = (format) => verify(repo, '--passing', '--format', format).stdout;
  const { ok, features } = JSON.parse(as('json'));
  assert.deepEqual(
    [ok, statesIn(features)],
    [false, ['add proven', 'total failing', 'tax failing', 'story unproven']],
  );
  assert.equal(features[1].tests[0].failures[0].name, 'total gives 2');
  assert.match(as('junit'), /<testsuites name="specgate" tests="4" failures="2" errors="0" skipped="1">/);
  assert.match(as('github'), /^::error title=guard\/false-pass,file=features.json,line=\d+.*total gives 2/m);
});

test('verify --passing exits 0 only if something was proven, or nothing is claimed', (t) => {
  const repo = shop(t, built('add'));
  const exitWith = (files) => verify(repo.write(files), '--passing').status;
  assert.deepEqual([{}, STORY, done('add'), { 'prd.json': '[{ "passes": true' }].map(exitWith), [0, 2, 0, 2]);
});

test('--feature can be repeated, and one failure fails it', (t) => {
  const result = verify(shop(t, MIXED), '--feature', 'total', '--feature', 'add');
  assert.equal(result.status, 1);
  assert.match(result.stdout, /total: its tests fail[\s\S]+add: its tests pass/);
});

test('status and the reports say what is known, and run nothing', (t) => {
  const repo = shop(t, { ...built('add'), ...built('total', 3), ...done('add', 'total') });
  const line = () => repo.specgate(['status', '--short']).stdout;
  assert.match(line(), /2\/4 features \(2 unproven\)/);
  verify(repo, '--passing');
  repo.runs();
  assert.match(line(), /^✗ .*\(1 failing, 1 proven\)/);
  const text = repo.specgate(['status']).stdout;
  assert.match(text, /Proof +1 failing: total\n +1 proven: add/);
  assert.doesNotMatch(text, /✓/);
  assert.match(
    repo.specgate(['check', '--format', 'markdown']).stdout,
    /\*\*1 failing:\*\* total\n- \*\*1 proven:\*\* add/,
  );
  assert.match(repo.specgate(['check', '--format', 'html']).stdout, /<title>Failed[\s\S]+✕ 1 failing/);

  assert.deepEqual(statesIn(statusOf(repo.write({ 'README.md': 'Prose' })).proof), [
    'add proven',
    'total failing',
  ]);
  assert.deepEqual(statesIn(statusOf(repo.write({ ...code('total'), ...done('add') })).proof), ['add stale']);
  repo.write(done('add', 'total')).git('add', '-A');
  repo.check(['--staged']);
  assert.deepEqual(repo.runs(), []);
});

test('a plain watch follows what is known, and watch --verify proves a flip before its commit', async (t) => {
  const repo = shop(t, built('add'));
  const isKnown =
    (state) =>
    ({ proof }) =>
      proof[0]?.state === state;
  const plain = new Watch(t, repo, ['--format', 'json']);
  await plain.next(() => true);
  repo.write(done('add'));
  await plain.next(isKnown('unproven'));
  await plain.kill('SIGINT');
  assert.deepEqual(repo.runs(), []);

  const proving = new Watch(t, repo.write(code('add', 3)), ['--verify', '--format', 'json']);
  await proving.next(isKnown('failing'));
  repo.write(code('add'));
  await proving.next(isKnown('proven'));
  repo.runs();
  assertPassed(commit(repo, {}));
  assert.deepEqual(repo.runs(), []);
});

test('init offers to try the likely test command, and to record it', async (t) => {
  const repo = scratchRepo(t).record({ ...STORY, 'package.json': { scripts: { test: 'touch ../tried' } } });
  assert.match(repo.specgate(['init', '--yes']).stdout, /"verify":\{"testCommand":"npm test"\}/);
  assert.throws(() => repo.read('../tried'));
  const { output, questions } = await onTerminal(repo, [...SPECGATE, 'init'], { answer: 'y\n' });
  assert.deepEqual([questions, repo.read('../tried')], [2, '']);
  assert.match(output, /It passes/);
  assertPassed(commit(repo, {}));
  assertPassed(verify(repo, '--passing'));
});
