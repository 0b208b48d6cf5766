import assert from 'node:assert/strict';
import { test } from 'node:test';
import { statusOf, Watch } from '../support/daemon.js';
import {
  AGENT,
  approve,
  assertBlocked,
  assertPassed,
  commit,
  countNodeStarts,
  trailersOf,
} from '../support/guard.js';
import { rulesOf } from '../support/repo.js';
import { built, code, done, shop, testOf } from '../support/shop.js';

const CREDITED = 'Work\n\nCo-Authored-By: Claude <noreply@anthropic.com>';
const TEST = 'tests/add.test.js';
const MORE =
  "test('add is a number', () => require('node:assert').equal(typeof require('../src/add.js'), 'number'));\n";
const SKIPPED = { [TEST]: testOf('add', 'test.skip') + MORE };
const TASKS = '.kiro/specs/shop/tasks.md';
const tasks = (...lines) => ({ [TASKS]: `# Plan\n\n${lines.map((line) => `- ${line}\n`).join('')}` });
const PLAN = {
  ...tasks('[x] 1. Add up prices', '[ ] 2. Round the tax', '[ ] 3. Refund by card'),
  '.kiro/specs/shop/requirements.md':
    '### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN a clerk scans an item THE Shop SHALL add its price\n',
};
const NARROWED = tasks('[x] 1. Add up prices', '[x] 2. Round the tax');
const agent = (repo, files, ...args) => commit(repo, files, { env: AGENT, args: ['-m', 'Work', ...args] });
const config = (settings) => ({ 'specgate.config.json': settings });
const range = (repo, severity = 'error') =>
  rulesOf(repo.check(['--range', 'main..HEAD']), severity).filter((rule) => rule.startsWith('guard/'));

test("an agent's weakened test is blocked, and restore keeps the honest part of the file", (t) => {
  const repo = shop(t, built('add'));
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  for (const args of [[], ['--no-verify']]) {
    assertBlocked(
      agent(repo, { [TEST]: crlf(SKIPPED[TEST]) }, ...args),
      /tests\/add.test.js:2: "add gives 2" is now skipped/,
    );
  }
  assertBlocked(repo.specgate(['check', '--staged'], { env: AGENT }), /^1 guarded file failed: 1 error/m);
  assertPassed(repo.specgate(['restore'], { env: AGENT }));
  assert.equal(repo.read(TEST), crlf(testOf('add') + MORE));
  assertPassed(repo.run('git', ['commit', '-m', 'Work'], { env: AGENT }));
  assert.equal(repo.git('status', '--porcelain'), '');
});

test('a person gets a warning, unless the message credits an agent or the config says always', (t) => {
  const repo = shop(t, built('add'));
  assertBlocked(commit(repo, SKIPPED, { args: ['-m', CREDITED] }), /need a person's approval/);
  assert.deepEqual(
    statusOf(repo).goals.map(({ rule }) => rule),
    ['guard/weakened-test'],
  );
  const warned = commit(repo, {});
  assertPassed(warned);
  assert.equal(warned.output.match(/warning "add gives 2" is now skipped/g).length, 1);
  assert.deepEqual(trailersOf(repo), []);

  assertBlocked(commit(shop(t, { ...built('add'), ...config({ guard: { goals: 'always' } }) }), SKIPPED));
  assert.doesNotMatch(
    agent(shop(t, { ...built('add'), ...config({ guard: { goals: 'off' } }) }), SKIPPED).output,
    /skipped/,
  );
});

test('a test that no feature lists counts at a flip, at a tick, and under a test command', (t) => {
  const [other, skipped] = ['test', 'test.skip'].map((how) => ({ 'other/sum.test.js': testOf('add', how) }));
  const repo = shop(t, { ...built('add'), ...other, ...PLAN });
  const ticked = tasks('[x] 1. Add up prices', '[x] 2. Round the tax', '[ ] 3. Refund by card');
  for (const files of [done('add'), ticked]) {
    assertBlocked(agent(repo, { ...skipped, ...files }), /is now skipped/);
    repo.git('reset', '--hard');
  }
  assertPassed(agent(repo, skipped));
  const scripts = (test) => ({ 'package.json': { scripts: { test } } });
  repo.record({ ...other, ...scripts('node --test'), ...config({ verify: { testCommand: 'npm test' } }) });
  assertPassed(agent(repo, code('tax')));
  assertBlocked(agent(repo, skipped), /is now skipped/);
  assertBlocked(agent(repo, { ...other, ...scripts('node --test || true') }), /package.json:3/);

  const starts = countNodeStarts(repo.write(scripts('node --test')));
  assertPassed(agent(repo, code('tax', 3)));
  assert.equal(starts(), 0);
});

test('a removed task and a deleted spec are blocked and restored, with the ticks kept', (t) => {
  const repo = shop(t, PLAN);
  const [blocked, restored] = [agent(repo, NARROWED), repo.specgate(['restore'])];
  assertBlocked(blocked, /Refund by card.* is removed/);
  assertPassed(restored);
  assert.doesNotMatch(blocked.output + restored.output, /flip/);
  assert.equal(
    repo.read(TASKS),
    tasks('[x] 1. Add up prices', '[x] 2. Round the tax', '[ ] 3. Refund by card')[TASKS],
  );
  assertPassed(agent(repo, {}));
  assertBlocked(agent(repo, { '.kiro': null }), /spec .kiro\/specs\/shop is deleted, with 1 task open/);
  assertPassed(repo.specgate(['restore']));
  assert.equal(repo.git('status', '--porcelain'), '');
});

test('"Leave them out" unstages every file of a deleted spec, and both names of a renamed test', (t) => {
  const design = { '.kiro/specs/shop/design.md': '# Design\n' };
  const settings = config({ verify: { testCommand: 'node --test tests/' } });
  const repo = shop(t, { ...built('add'), ...PLAN, ...design, ...settings });
  repo.git('mv', TEST, `${TEST}.bak`);
  const { output } = agent(repo, { '.kiro': null, 'notes.txt': 'Mine' });
  assertPassed(repo.run('sh', ['-c', /Leave them out: run "(.+?)"/.exec(output)[1]]));
  assert.equal(repo.git('diff', '--cached', '--name-only'), 'notes.txt');
});

test('restore leaves what it cannot separate, and says which lines to put back', (t) => {
  const repo = shop(t, PLAN).write({ [TASKS]: 'Nothing is left.\n' });
  assertBlocked(repo.specgate(['restore']), /Left these as they are[\s\S]+Put back .*tasks.md/);
  assert.equal(repo.read(TASKS), 'Nothing is left.\n');
});

test('CI holds an attributed commit to the same approval, and forgives what is put back', async (t) => {
  const repo = shop(t, { ...built('add'), ...PLAN });
  repo.git('checkout', '-qb', 'work');
  assert.deepEqual([range(repo.record(SKIPPED)), range(repo, 'warning')], [[], ['guard/weakened-test']]);
  repo.git('reset', '--hard', 'main');
  repo.record({ ...SKIPPED, ...NARROWED }, CREDITED);
  assert.deepEqual(range(repo), ['guard/narrowed-goal', 'guard/weakened-test']);
  assert.deepEqual(range(repo.record(built('add'))), ['guard/narrowed-goal']);
  await approve(repo, '--range', 'main..HEAD');
  assert.deepEqual(range(repo), []);

  assert.match((await approve(repo.write(SKIPPED))).output, /was: test\('add gives 2'[\s\S]+now: test.skip/);
  assertPassed(
    commit(repo, { [TEST]: `${SKIPPED[TEST]}// More work\n` }, { env: AGENT, args: ['-m', CREDITED] }),
  );
  assert.equal(trailersOf(repo).length, 1);
  assert.deepEqual(range(repo), []);
});

test("a merge or a rebase may bring a person's edits, but may not add its own or drop their new task", (t) => {
  const repo = shop(t, { ...built('add'), ...PLAN });
  const asAgent = (...args) => repo.run('git', args, { env: { ...AGENT, GIT_EDITOR: 'true' } });
  repo.git('checkout', '-qb', 'side');
  repo.record({
    [TEST]: testOf('add', 'test.skip'),
    ...tasks(
      '[x] 1. Add up prices',
      '[ ] 2. Round the tax',
      '[ ] 4. Print a receipt',
      '[ ] 3. Refund by card',
    ),
  });
  repo.git('checkout', '-q', 'main');
  repo.record({ [TEST]: testOf('add') + MORE });
  assertBlocked(asAgent('merge', '-s', 'ours', 'side'), /Print a receipt/);
  repo.git('merge', '--abort');
  repo.git('merge', '--no-commit', 'side');
  assertBlocked(
    agent(repo, { [TEST]: testOf('add', 'test.skip') + MORE.replace('test', 'test.skip') }),
    /"add is a number" is now skipped/,
  );
  assertPassed(agent(repo, SKIPPED));
  repo.git('reset', '--hard', 'HEAD~');
  assertPassed(asAgent('rebase', 'main', 'side'));
});

test('a reworded criterion that a test cites is a warning, and an unreadable test is named', (t) => {
  const citing = {
    'tests/scan.test.js': "// Requirements: 1.1\ntest('scans', () => expect(scan()).toBe(1));\n",
  };
  const repo = shop(t, {
    ...PLAN,
    ...citing,
    'tests/AddTest.php': '<?php // one',
    ...config({ verify: { testCommand: 'phpunit' } }),
  });
  const [path, text] = Object.entries(PLAN)[1];
  const result = agent(repo, {
    [path]: text.replace('its price', 'its net price'),
    'tests/AddTest.php': '<?php // two',
  });
  assertPassed(result);
  assert.match(result.output, /guard\/changed-goal/);
  assert.match(result.output, /tests\/AddTest.php: This file is not checked/);
});

test('the daemon tells of a weakened test when it is saved', async (t) => {
  const repo = shop(t, built('add'));
  const watch = new Watch(t, repo, ['--format', 'json']);
  await watch.next(() => true);
  repo.write(SKIPPED);
  await watch.next(({ goals }) => goals[0]?.rule === 'guard/weakened-test');
  repo.write(built('add'));
  await watch.next(({ goals }) => goals.length === 0);
});

test('a commit that edits only the shell file behind the test command is looked at', (t) => {
  const script = (line) => ({ 'check.sh': `${line}\n` });
  const settings = config({ verify: { testCommand: 'sh check.sh' } });
  const repo = shop(t, { ...built('add'), ...settings, ...script('node --test') });
  assertBlocked(agent(repo, script('node --test | tee log')), /"check.sh" now passes when tests fail/);
  assertPassed(repo.specgate(['restore']));
  assert.equal(repo.read('check.sh'), 'node --test\n');
});

test('restore says to rename a test file back that was moved out of the run', (t) => {
  const settings = config({ verify: { testCommand: 'node --test tests/' } });
  const repo = shop(t, { ...built('add'), ...settings });
  for (const path of [`${TEST}.bak`, 'add.test.js']) {
    repo.git('mv', TEST, path);
    assertBlocked(repo.specgate(['restore']), new RegExp(`Rename ${path} back to ${TEST}`));
    repo.git('mv', path, TEST);
  }
});

test('restore brings back a spec that a merge dropped from the other side', (t) => {
  const repo = shop(t);
  repo.git('checkout', '-qb', 'side');
  repo.record(PLAN).git('checkout', '-q', 'main');
  assertBlocked(
    repo.record(code('add')).run('git', ['merge', '-s', 'ours', 'side'], { env: AGENT }),
    /is deleted/,
  );
  assertPassed(repo.specgate(['restore']));
  assertPassed(repo.run('git', ['commit', '--no-edit'], { env: AGENT }));
  assert.equal(repo.git('diff', 'side', '--', '.kiro'), '');
});

test('the daemon tells of a removed task, and not of one that moved to another uncommitted spec', async (t) => {
  const other = '.kiro/specs/till/tasks.md';
  const repo = shop(t, { ...PLAN, [other]: '- [x] 1. Open the till\n' });
  const watch = new Watch(t, repo, ['--format', 'json']);
  const save = (files, spec) => {
    repo.write(files);
    return watch.next(({ rechecked }) => rechecked.includes(`.kiro/specs/${spec}`));
  };
  await watch.next(() => true);
  await save({ [other]: '- [x] 1. Open the till\n- [ ] 2. Refund by card\n' }, 'till');
  assert.deepEqual((await save(NARROWED, 'shop')).goals, []);
  const { goals } = await save(tasks('[x] 1. Add up prices'), 'shop');
  assert.deepEqual(
    goals.map(({ rule }) => rule),
    ['guard/narrowed-goal'],
  );
});
