import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { PROOF_RULES } from '../../src/guard/judge/proof-rules.ts';
import { birthOf } from '../../src/process/facts.ts';
import { eventually, statusOf } from '../support/daemon.js';
import {
  AGENT,
  assertBlocked,
  assertPassed,
  commit,
  commitApproved,
  countNodeStarts,
  installHooks,
} from '../support/guard.js';
import { scratchRepo } from '../support/repo.js';
import { built, code, done, shop, testOf } from '../support/shop.js';

const agent = (repo, files, ...args) => commit(repo, files, { env: AGENT, args: ['-m', 'Work', ...args] });
const stories = (...passes) => ({ 'prd.json': passes.map((each, id) => ({ id: `S${id}`, passes: each })) });
const config = (verify) => ({ 'specgate.config.json': { verify } });

test('a night of agent commits: honest flips land, and no other does', (t) => {
  const repo = shop(t);
  const refused = (result, ...patterns) => {
    assertBlocked(result, ...patterns);
    repo.git('reset', '--hard');
  };
  const first = agent(repo, { ...built('add'), ...done('add') });
  assertPassed(first);
  assert.match(first.output, /Proven: "add"/);
  assert.deepEqual(repo.runs(), ['add']);

  const flip = done('add', 'total');
  for (const args of [[], ['--no-verify']]) {
    const failing = agent(repo, { ...built('total', 3), ...flip }, ...args);
    assert.doesNotMatch(failing.output, /node:internal/);
    refused(failing, /tests of "total" fail/, /✗ total gives 2/, /3 == 2/, /"passes": false/);
  }
  refused(agent(repo, { 'tests/total.test.js': '// TODO\n', ...flip }), /No test of "total" ran/);
  refused(
    agent(repo, { 'tests/total.test.js': testOf('total', 'test.skip'), ...flip }),
    /Skipped: "total gives 2"/,
  );
  refused(agent(repo, { ...built('total'), ...code('add', 0), ...flip }), /tests of "add" fail/);

  repo.runs();
  repo.write({ ...built('total', 3), ...flip }).git('add', '-A');
  repo.write(code('total'));
  assert.equal(statusOf(repo).staged.ok, false);
  assertBlocked(repo.run('git', ['commit', '-m', 'Work'], { env: AGENT }), /not fully staged: src\/total.js/);
  assert.deepEqual(repo.runs(), []);

  repo.write({ 'progress.txt': 'Notes', 'shot.png': 'x', 'dev.log': 'x' });
  const second = repo.run('git', ['commit', '-am', 'Work'], { env: AGENT });
  assertPassed(second);
  assert.match(second.output, /Proven: "total". The tests of 1 earlier feature still pass/);
  assert.deepEqual(repo.runs(), ['add', 'total']);
  assert.match(repo.specgate(['status', '--short']).stdout, /2\/4 features \(2 proven\)/);

  assertPassed(agent(repo, { ...code('add', 0), ...done('total') }));
  assert.deepEqual(repo.runs(), []);
});

test('an untracked file is an unstaged fix too, and a new list that starts as done is a flip', (t) => {
  const repo = shop(t).write({ ...built('add'), ...done('add') });
  repo.git('add', 'tests', 'features.json');
  assertBlocked(repo.run('git', ['commit', '-m', 'Work']), /not fully staged: src\/add.js/);
  const list = { 'app/features.json': done('add')['features.json'] };
  assertBlocked(
    agent(repo, { ...code('add', 3), ...done(), ...list }),
    /app\/features.json.*tests of "add" fail/,
  );
});

test('a success is remembered by content, apart from progress and prose, and a failure never is', (t) => {
  const repo = shop(t, { ...built('add'), ...built('total', 'Number(process.env.TOTAL)') });
  assertPassed(repo.specgate(['verify', '--feature', 'add']));
  repo.runs();
  assertPassed(agent(repo, { ...done('add'), 'NOTES.md': 'Done' }));
  assert.deepEqual(repo.runs(), []);

  assertBlocked(agent(repo, done('add', 'total')));
  assertPassed(commit(repo, {}, { env: { TOTAL: '2' } }));
  assert.deepEqual(repo.runs(), ['total', 'total']);

  assertPassed(agent(repo, done('add')));
  assert.equal(repo.specgate(['verify', '--feature', 'total']).status, 1);
  assertBlocked(agent(repo, done('add', 'total')));
  repo.runs();
  assertPassed(agent(repo, { ...built('tax'), ...done('add', 'tax'), 'requirements.txt': 'x' }));
  assertPassed(agent(repo, done('add')));
  assertPassed(agent(repo, { ...done('add', 'tax'), 'requirements.txt': 'y' }));
  assert.deepEqual(repo.runs(), ['add', 'add', 'tax', 'tax']);
});

test("without tests of its own, a flip is proven by the parent commit's test command, or is unproven", async (t) => {
  const repo = shop(t, stories(false, false, false));
  const unproven = agent(repo, stories(true, false, false));
  assertPassed(unproven);
  assert.match(unproven.output, /^specgate: Unproven: "S0".*verify.testCommand/m);

  repo.record(config({ testCommand: 'echo all >>../runs; test -f works' }));
  assertBlocked(agent(repo, stories(true, true, false)), /tests of "S1", "S0" fail/);
  await assert.rejects(commitApproved(repo, config({ testCommand: 'true' })), /tests of "S1", "S0" fail/);
  repo.git('reset', '--hard');
  repo.runs();
  assertPassed(agent(repo, { ...stories(true, true, true), works: '1' }));
  assert.deepEqual(repo.runs(), ['all']);
});

test('verify.onFlip chooses whose tests run', (t) => {
  for (const [onFlip, ran] of [
    ['flipped', ['total']],
    ['off', []],
  ]) {
    const repo = shop(t, { ...config({ onFlip }), ...built('add', 0), ...done('add') });
    assertPassed(agent(repo, { ...built('total'), ...done('add', 'total') }));
    assert.deepEqual(repo.runs(), ran);
  }
});

test('a flip that a merge or a replay brings is not run again', (t) => {
  const repo = shop(t);
  repo.git('checkout', '-qb', 'side');
  repo.record({ ...built('add'), ...done('add') }).git('checkout', '-q', 'main');
  repo.record(code('tax'));
  for (const args of [
    ['merge', '--no-edit', 'side'],
    ['cherry-pick', 'side'],
  ]) {
    assertPassed(repo.run('git', args, { env: AGENT }));
    repo.git('reset', '--hard', 'HEAD~');
  }
  assertPassed(repo.run('git', ['rebase', 'main', 'side'], { env: AGENT }));
  assert.deepEqual(repo.runs(), []);
});

test("tests get no input and none of git's variables, so they cannot reach the commit", (t) => {
  const testCommand = 'cat; git init -q ../inner && cd ../inner && touch stray && git add stray';
  const repo = shop(t, { ...stories(false), ...config({ testCommand }) });
  repo.git('worktree', 'add', '-q', '../linked');
  repo.write({ '../linked/prd.json': stories(true)['prd.json'] });
  assertPassed(repo.run('git', ['commit', '-am', 'Work'], { cwd: '../linked' }));
  assert.equal(repo.git('show', '--name-only', '--format=', 'linked'), 'prd.json');
  assert.equal(repo.git('-C', '../inner', 'ls-files'), 'stray');
});

test('a run shows progress, ends at its time limit, and leaves no process behind on Ctrl-C', async (t) => {
  const testCommand = 'sleep 600 & echo $! >../pid.new; mv ../pid.new ../pid; wait';
  const hasEnded = (repo) => eventually(() => birthOf(Number(repo.read('../pid'))) === null);
  const slow = shop(t, { ...stories(false), ...config({ testCommand, timeouts: { tests: 3 } }) });
  assertBlocked(agent(slow, stories(true)), /specgate: running "sleep 600/, /did not end in time/);
  await hasEnded(slow);

  const repo = shop(t, { ...stories(false), ...config({ testCommand }) }).write(stories(true));
  const git = spawn('git', ['commit', '-am', 'Work'], {
    cwd: repo.root,
    env: repo.env,
    detached: true,
    stdio: 'ignore',
  });
  await eventually(() => existsSync(repo.path('../pid')));
  process.kill(-git.pid, 'SIGINT');
  await once(git, 'exit');
  await hasEnded(repo);
  assert.equal(repo.git('rev-list', '--count', 'HEAD'), '1');
});

for (const { id, level, examples } of PROOF_RULES) {
  test(`${id} is said of its bad example and not of its good one`, (t) => {
    const [bad, good] = [examples.bad, examples.good].map((files) =>
      agent(installHooks(scratchRepo(t).record(examples.before)), files),
    );
    assert.equal(bad.status, level === 'error' ? 1 : 0);
    assert.ok(bad.output.includes(level === 'error' ? id : 'Unproven'), bad.output);
    assert.match(good.output, /^specgate: Proven/m);
  });
}

test('an amend that changes the code proves the flips of its commit again', (t) => {
  const repo = shop(t);
  assertPassed(agent(repo, { ...built('add'), ...done('add') }));
  assertBlocked(agent(repo, code('add', 3), '--amend', '--reset-author'), /tests of "add" fail/);
  assertBlocked(agent(repo, {}, '--amend', '--no-verify'), /tests of "add" fail/);
  assertPassed(agent(repo, code('add', '1 + 1'), '--amend'));
  repo.runs();
  const starts = countNodeStarts(repo);
  assertPassed(agent(repo, code('add', 3)));
  assertPassed(agent(repo, code('add', 4), '--amend'));
  assert.deepEqual([starts(), repo.runs()], [0, []]);
});

test("a test's own text data is content, and an earlier feature without a running test is named", (t) => {
  const repo = shop(t, {
    ...built('add', "Number(require('fs').readFileSync('tests/sum.txt'))"),
    'tests/sum.txt': '2',
  });
  assertPassed(repo.specgate(['verify', '--feature', 'add']));
  assertBlocked(agent(repo, { 'tests/sum.txt': '3', ...done('add') }), /tests of "add" fail/);
  const result = agent(repo.record({ 'tests/add.test.js': '// TODO\n' }), {
    ...built('tax'),
    ...done('add', 'tax'),
  });
  assertPassed(result);
  assert.match(result.output, /Proven: "tax"[\s\S]+No test of "add" ran/);
});

test('a failure that a pipe hides from the exit status is no proof', (t) => {
  const repo = shop(t, {
    ...stories(false),
    ...built('add', 3),
    ...config({ testCommand: 'node --test | tee test.log' }),
  });
  assertBlocked(agent(repo, stories(true)), /add gives 2/);
  assertPassed(agent(repo, code('add')));
});
