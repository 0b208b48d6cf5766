import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { hookLine } from '../../src/guard/compare/hook-lines.ts';
import { feature } from '../support/features.js';
import {
  AGENT,
  approve,
  assertBlocked,
  assertPassed,
  commit,
  commitApproved,
  countNodeStarts,
  guardedRepo,
  installHooks,
  onTerminal,
  plan,
  SPECGATE,
  TESTS,
  trailersOf,
  WEAK_SIGNAL,
  WEAKENED,
  weaker,
} from '../support/guard.js';
import { rulesOf, scratchRepo } from '../support/repo.js';

const NO_VERIFY = ['--no-verify', '-m', 'Work'];
const GIT_COMMIT = ['git', 'commit', '-am', 'Work'];
const BAD_LIST = { 'app/features.json': [feature('search', { steps: [] })] };
const CONFIG = 'specgate.config.json';
const stateOf = (repo) => [repo.git('ls-files', '-s'), repo.git('diff'), repo.git('rev-parse', 'HEAD')];

test("an agent's edit is blocked with each change and no way round, and nothing is touched", (t) => {
  const repo = guardedRepo(t).write(plan({ login: weaker('login'), orders: { name: 'Any page' } }));
  repo.git('add', '-A');
  const before = stateOf(repo);
  const result = commit(repo, {}, { env: AGENT });
  assertBlocked(
    result,
    /features\.json:\d+: login: step 2 removed: "POST \/login/,
    /orders: "name" changed from "The orders page" to "Any page"/,
    /specgate restore/,
    /ask a person/,
  );
  assert.doesNotMatch(result.output, /no-verify|specgate approve|HUSKY|CHILD_SESSION|unknownAuthor/);
  assert.deepEqual(stateOf(repo), before);
  assert.deepEqual(rulesOf(repo.check(['--staged']), 'error'), ['guard/list-changed', 'guard/list-changed']);
});

test('a flip, a reformat and a new list go through for an agent, each with one start of Node', (t) => {
  const repo = guardedRepo(t);
  const starts = countNodeStarts(repo);
  const flipped = plan({ login: { passes: true } });
  for (const files of [
    flipped,
    { 'features.json': JSON.stringify(flipped['features.json']) },
    { 'app/features.json': [feature('search')] },
  ]) {
    assertPassed(commit(repo, files, { env: AGENT }));
    assert.equal(starts(), 1);
    assert.deepEqual(trailersOf(repo), []);
  }
  assertPassed(commit(repo, plan(), { env: AGENT, args: NO_VERIFY }));
  assert.equal(starts(), 1);
});

test('the guard judges what git will commit, however it is named', (t) => {
  const repo = guardedRepo(t, { 'sub/é x/features.json': [feature('search')] }).write({
    ...WEAKENED,
    'notes.txt': 'x',
  });
  const run = (...args) => repo.run('git', ['commit', '-m', 'Work', ...args]);
  for (const args of [['-a'], ['features.json'], ['--amend', '-a']])
    assertBlocked(run(...args), /step 2 removed/, /specgate approve/);
  repo.git('add', '-A');
  assertPassed(run('notes.txt'));
  repo.write(plan());
  assertBlocked(run(), /step 2 removed/);
  repo.git('reset', '--hard');
  repo.write({ 'sub/é x/features.json': [feature('search', weaker('search'))] });
  assertBlocked(repo.run('git', GIT_COMMIT.slice(1), { cwd: 'sub' }), /sub\/é x\/features\.json/);
});

test('a linked worktree, a SHA-256 repository and a first commit are guarded too', async (t) => {
  const repo = guardedRepo(t, {}, ['--object-format=sha256']);
  repo.git('worktree', 'add', '--quiet', '../linked');
  repo.root = join(repo.home, 'linked');
  assertBlocked(commit(repo, WEAKENED), /step 2 removed/);
  await commitApproved(repo, {});
  assert.equal(trailersOf(repo).length, 1);

  const fresh = installHooks(scratchRepo(t));
  assertBlocked(commit(fresh, { ...plan(), [CONFIG]: {} }), /the config was added/);
  await commitApproved(fresh, {});
  assert.equal(trailersOf(fresh).length, 1);
});

test('--no-verify skips the spec checks only for a person, and the guard for no one', (t) => {
  const repo = guardedRepo(t);
  assertBlocked(commit(repo, BAD_LIST), /features\/no-steps/);
  for (const env of [AGENT, WEAK_SIGNAL])
    assertBlocked(commit(repo, {}, { args: NO_VERIFY, env }), /features\/no-steps/);
  assertBlocked(
    commit(repo, {}, { args: [...NO_VERIFY, '--author', 'Sam (aider) <sam@example.com>'] }),
    /features\/no-steps/,
  );
  assertPassed(commit(repo, {}, { args: NO_VERIFY }));
  for (const env of [{}, AGENT])
    assertBlocked(commit(repo, WEAKENED, { args: NO_VERIFY, env }), /step 2 removed/);
});

test('what a later pre-commit step stages is still judged', (t) => {
  const repo = guardedRepo(t);
  writeFileSync(join(repo.home, 'weak.json'), JSON.stringify(WEAKENED['features.json']));
  repo.write({
    '.git/hooks/pre-commit': `${repo.read('.git/hooks/pre-commit')}cp ../weak.json features.json; git add -A\n`,
  });
  assertBlocked(commit(repo, plan({ login: { passes: true } })), /step 2 removed/);
});

test('on a terminal: yes commits with a trailer after one question', async (t) => {
  const repo = guardedRepo(t).write(WEAKENED);
  const result = await onTerminal(repo, GIT_COMMIT, { answer: 'yes\n', env: WEAK_SIGNAL });
  assertPassed(result);
  assert.equal(result.questions, 1);
  assert.match(trailersOf(repo)[0], /^Spec-Approved: features\.json [0-9a-f]{12}\.\.[0-9a-f]{12}/);
  assert.equal(repo.git('log', '-1', '--format=%s'), 'Work');
});

test('on a terminal: no, other words, typed-ahead text, Ctrl-C, Ctrl-D and no answer all block', async (t) => {
  const repo = guardedRepo(t).write(WEAKENED);
  const before = stateOf(repo);
  const hurry = join(repo.home, 'hurry.cjs');
  writeFileSync(
    hurry,
    'const real = setTimeout; setTimeout = (act, ms) => real(act, ms === 60000 ? 300 : ms);',
  );
  const silent = { env: { NODE_OPTIONS: `--require ${hurry}` } };
  for (const options of [
    { answer: 'n\n' },
    { answer: '\n' },
    { answer: 'yarn test\n' },
    { answer: '\x03' },
    { answer: '\x04' },
    silent,
    { ...silent, typeAhead: 'y\n' },
    { typeAhead: 'y', answer: '\n' },
  ]) {
    const result = await onTerminal(repo, GIT_COMMIT, options);
    assertBlocked(result, /step 2 removed/, options.answer ? /\[y\/N\]/ : /No answer/);
    assert.deepEqual(stateOf(repo), before);
    assert.ok(!existsSync(repo.path('.git/index.lock')));
  }
});

test('no question is asked of an agent, or from the background', async (t) => {
  const repo = guardedRepo(t).write(WEAKENED);
  for (const [command, env] of [
    [GIT_COMMIT, AGENT],
    [[...SPECGATE, 'approve'], AGENT],
    [['sh', '-c', 'timeout 60 git commit -am Work; exit $?']],
  ]) {
    const result = await onTerminal(repo, command, { answer: 'y\n', env });
    assertBlocked(result, /person/);
    assert.equal(result.questions, 0);
  }
  assertBlocked(repo.specgate(['approve'], { input: 'y\n' }), /needs a person at a terminal/);
  assertBlocked(repo.specgate(['approve', '--yes']), /Unknown option/);
});

test('an approval covers exactly one change, once, whoever commits it', async (t) => {
  const repo = guardedRepo(t);
  await approve(repo.write(WEAKENED));
  assertBlocked(
    commit(repo, plan({ login: weaker('login'), orders: weaker('orders') }), { env: AGENT }),
    /orders: step 2/,
  );
  assertPassed(commit(repo, plan({ orders: { passes: true } }), { env: AGENT }));
  repo.write(plan({ login: weaker('login'), export: { passes: true } })).git('add', '-A');
  assert.ok(repo.check(['--staged']).ok);
  assertPassed(commit(repo, {}, { env: AGENT, args: NO_VERIFY }));
  assert.equal(trailersOf(repo).length, 1);
  assertBlocked(commit(repo.record(plan()), WEAKENED, { env: AGENT }), /step 2 removed/);
});

test('the trailer never stands in for a message, and never joins the subject', async (t) => {
  const repo = guardedRepo(t);
  await approve(repo.write(WEAKENED));
  const editor = (script) => ({ GIT_EDITOR: `sh -c '${script}' -` });
  writeFileSync(join(repo.home, 'template'), 'Say why\n');
  for (const args of [
    ['-m', ''],
    ['--no-verify', '-m', ''],
    [],
    ['-s', '-v'],
    ['--no-verify'],
    ['-t', '../template'],
  ]) {
    assertBlocked(commit(repo, {}, { args, env: editor('true') }), /Aborting commit/);
  }
  assertPassed(commit(repo, {}, { args: ['-v'], env: editor('sed -i 1s/^/Typed/ "$1"') }));
  assert.match(repo.git('log', '-1', '--format=%B'), /^Typed\n\nSpec-Approved: [^\n]+$/);

  await commitApproved(repo, plan(), { args: ['-m', '#12 Put the step back'] });
  assert.match(repo.git('log', '-1', '--format=%B'), /^#12 Put the step back\n\nSpec-Approved: [^\n]+$/);
  const copied = repo.git('log', '-1', '--format=%B', 'HEAD~');
  assertBlocked(commit(repo, WEAKENED, { args: ['-m', copied], env: AGENT }), /step 2 removed/);

  await approve(repo.write(WEAKENED));
  const unverified = { args: ['-n', '-e', '-m', 'Work'], env: editor('true') };
  assertPassed(commit(repo, {}, unverified));
  assert.equal(trailersOf(repo).length, 1);
});

test('with unknownAuthor "allow", only a signal or an attribution needs approval', (t) => {
  const repo = guardedRepo(t, { [CONFIG]: { guard: { unknownAuthor: 'allow' } } });
  const credited = 'Work\n\nCo-Authored-By: Claude <noreply@anthropic.com>';
  assertBlocked(commit(repo, WEAKENED, { env: WEAK_SIGNAL }), /step 2 removed/);
  assertBlocked(commit(repo, {}, { args: ['-m', credited] }), /step 2 removed/);
  writeFileSync(join(repo.home, 'message'), credited);
  assertBlocked(commit(repo, {}, { args: [], env: { GIT_EDITOR: 'cp ../message' } }), /step 2 removed/);
  assertPassed(commit(repo, {}));
  assert.deepEqual(trailersOf(repo), []);
});

test('no trick with the list, the config or the hooks is an escape', (t) => {
  const hook = `${hookLine('pre-commit')}\n`;
  const repo = guardedRepo(t, { '.husky/pre-commit': hook });
  const list = repo.read('features.json');
  const { features } = plan()['features.json'];
  const tricks = [
    [{ 'features.json': null, 'plan/features.json': list }, /deleted or renamed/],
    [{ 'features.json': list.slice(0, -10) }, /no longer valid JSON/],
    [{ 'features.json': '' }, /was emptied/],
    [{ 'features.json': { features: [] } }, /can no longer be read/],
    [{ 'features.json': { wrapped: { features } } }, /"features" removed/],
    [{ 'features.json': features }, /top level/],
    [
      { 'features.json': list.replace('"steps"', '"steps": ["Anything"], "steps"') },
      /"steps" is written twice/,
    ],
    [{ 'features.json': `${'['.repeat(100)}"passes":` }, /past a limit/],
    [
      {
        ...WEAKENED,
        [CONFIG]: { ignore: ['features.json'], guard: { mutableFields: ['steps'], unknownAuthor: 'allow' } },
      },
      /step 2 removed[\s\S]*the config is new: "ignore" added/,
    ],
    [{ [CONFIG]: '{' }, /the config is now/],
    [{ 'specgate.baseline.json': { version: 1, entries: [] } }, /the baseline/],
    [{ '.husky/pre-commit': 'npm test\n' }, /line was removed/],
    [{ '.husky/pre-commit': `exit 0\n${hook}` }, /exit/],
    [{ '.husky/pre-commit': null }, /was removed/],
  ];
  for (const [files, pattern] of tricks) {
    assertBlocked(commit(repo, files, { args: NO_VERIFY }), pattern);
    repo.git('reset', '--hard');
  }
  repo.write({ 'features.json': null, 'copy.json': list });
  symlinkSync('copy.json', repo.path('features.json'));
  assertBlocked(commit(repo, {}), /symbolic link/);
  repo.git('reset', '--hard');
  assertPassed(
    commit(
      repo,
      { '.husky/pre-commit': `${hook}npm test\n`, '.husky/commit-msg': hookLine('commit-msg') },
      { env: AGENT },
    ),
  );
});

test("the guard obeys the parent's last valid config, and ignores `ignore`", (t) => {
  const config = { ignore: ['features.json'], guard: { mutableFields: ['meta.at'] } };
  const repo = guardedRepo(t, { [CONFIG]: config });
  assertPassed(commit(repo, plan({ login: { meta: { at: 1 } } }), { env: AGENT }));
  assertBlocked(commit(repo, WEAKENED, { env: AGENT }), /step 2 removed/);
  repo.record({ ...plan(), [CONFIG]: '{ broken' });
  assertPassed(commit(repo, plan({ login: { meta: { at: 2 } } }), { args: NO_VERIFY }));
  const result = commit(repo, { 'notes.txt': 'x' });
  assertBlocked(result, /specgate\.config\.json:1:/);
});

test('a repair is compared with the last valid list', (t) => {
  const repo = guardedRepo(t).record({ 'features.json': '{ "features": [' }).record({ 'features.json': '{' });
  assertBlocked(
    commit(repo, WEAKENED, { env: { ...AGENT, GIT_LITERAL_PATHSPECS: '1' } }),
    /login: step 2 removed/,
  );
  assertPassed(commit(repo, plan({ login: { passes: true } }), { env: AGENT }));
});

test('a list that was never sound is guarded all the same', (t) => {
  const sound = (files) => JSON.stringify(files['features.json']);
  const flaws = [
    (text) => `// The plan\n${text.replace(/]}$/, ',]}')}`,
    (text) => text.replace('"name"', '"name":"","name"'),
  ];
  for (const flaw of flaws) {
    const repo = installHooks(scratchRepo(t).record({ ...TESTS, 'features.json': flaw(sound(plan())) }));
    const flipped = { 'features.json': flaw(sound(plan({ login: { passes: true } }))) };
    assertPassed(commit(repo, flipped, { args: NO_VERIFY }));
    assertBlocked(commit(repo, WEAKENED, { args: NO_VERIFY }), /login: step 2 removed/);
    assertPassed(commit(repo, plan(), { args: NO_VERIFY }));
  }
});

test('passes must be earned', (t) => {
  const repo = guardedRepo(t, plan({ export: { dependencies: ['orders'] } }));
  const flip = (fields, files, args) => {
    repo.git('reset', '--hard');
    return commit(
      repo,
      { ...plan({ ...fields, export: { dependencies: ['orders'], ...fields.export } }), ...files },
      { env: AGENT, args },
    );
  };
  const yes = { passes: true };
  assertBlocked(flip({ export: yes }), /dependency "orders" does not pass/);
  assertBlocked(repo.run('git', ['commit', ...NO_VERIFY]), /guard\/unmet-dependency/);
  assertBlocked(flip({ login: yes }, { 'tests/login.test.js': null }), /is missing/);
  assertBlocked(flip({ login: yes }, { 'tests/login.test.js': '' }, NO_VERIFY), /is empty/);
  assertBlocked(flip({ login: { passes: 'true' } }), /expected true or false/);
  assertPassed(flip({ export: yes, orders: yes }));
  assertBlocked(commit(repo, { 'tests/orders.test.js': null }), /is missing/);
  assertPassed(flip({ export: yes }));
  assertBlocked(
    flip({ export: yes, login: { ...weaker('login'), ...yes } }),
    /"login" is edited and set to pass/,
  );
});

test('passes must be earned under a --no-verify with no signal, where other spec errors are skipped', (t) => {
  const old = { logout: { passes: true, tests: ['tests/gone.js'] }, orders: { passes: true } };
  const repo = guardedRepo(t, plan(old));
  const attempt = (files, args = NO_VERIFY) => {
    repo.git('reset', '--hard');
    return commit(repo, files, { args });
  };
  const flip = (passes) => plan({ ...old, login: { passes } });
  for (const [files, fault] of [
    [{ ...flip(true), 'tests/login.test.js': null }, /"login" passes, but .* is missing/g],
    [{ ...flip(true), 'tests/login.test.js': '' }, /"login" passes, but .* is empty/g],
    [flip('true'), /expected true or false/g],
    [{ 'tests/orders.test.js': null }, /"orders" passes, but .* is missing/g],
    [{ 'tests/orders.test.js': null, 'tests/orders.test.js/a': 'x' }, /Found a folder/g],
  ]) {
    for (const args of [NO_VERIFY, ['-m', 'Work']]) {
      const result = attempt(files, args);
      assertBlocked(result);
      assert.equal(result.output.match(fault)?.length, 1, result.output);
    }
  }
  const result = attempt({
    ...flip(true),
    'tests/export.test.js': null,
    'tests/gone.js': TESTS['tests/login.test.js'],
    'new/features.json': [feature('search', { steps: [] })],
  });
  assertPassed(result);
  assert.match(result.stderr, /^specgate: Proven.*\n$/);
});

test('a blocked commit never says that it passed', (t) => {
  const result = commit(guardedRepo(t), plan({ login: { ...weaker('login'), passes: true } }));
  assertBlocked(result, /guard\/edited-pass/, /step 2 removed/);
  assert.doesNotMatch(result.output, /passed/);
});

test('ten flips at once are called out, once, and go through', (t) => {
  const many = (passes) => ({
    'prd.json': Array.from({ length: 10 }, (_, id) => feature(`f${id}`, { passes, tests: undefined })),
  });
  const result = commit(guardedRepo(t, many(false)), many(true), { env: AGENT });
  assertPassed(result);
  assert.equal(result.output.match(/10 features are set to pass at once/g).length, 1);
});

test('a commit that cannot be checked is blocked with the reason', (t) => {
  const repo = guardedRepo(t, TESTS);
  const blob = repo.git('rev-parse', 'HEAD:features.json');
  repo.write(plan({ login: { passes: true } })).git('add', '-A');
  repo.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  assertBlocked(
    repo.run('git', ['commit', '-qm', 'Work']),
    /specgate: git has no content for features\.json/,
  );
});

test('Ctrl-C at any moment leaves the tree and the index alone', async (t) => {
  const repo = guardedRepo(t).write(WEAKENED);
  const before = stateOf(repo);
  for (const delay of [5, 15, 30, 60, 90, 130, 180]) {
    const child = spawn('git', GIT_COMMIT.slice(1), {
      cwd: repo.root,
      env: repo.env,
      detached: true,
      stdio: 'ignore',
    });
    const exit = once(child, 'exit');
    await sleep(delay);
    if (child.exitCode === null) process.kill(-child.pid, 'SIGINT');
    await exit;
    assert.deepEqual(stateOf(repo), before);
  }
  assertBlocked(repo.run('git', ['commit', '-a', ...NO_VERIFY]), /step 2 removed/);
});
