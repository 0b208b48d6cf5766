// Commits that an agent makes while git's hooks are off, as they always are under Gemini CLI.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { AGENTS, assertSilent, hookedRepo } from '../support/agents.js';
import { approve, plan, TESTS, trailersOf, WEAKENED } from '../support/guard.js';
import { requirements, SPEC } from '../support/install.js';

const { gemini } = AGENTS;
const HOOKS_OFF = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.hooksPath', GIT_CONFIG_VALUE_0: '' };
const WEAKEN = `node -e "f='features.json'; fs.writeFileSync(f, fs.readFileSync(f, 'utf8').replace('401', '400'))"`;
const FAILING_TEST = "require('node:test')('adds up', () => require('node:assert').equal(1 + 1, 3));\n";
const FLIPPED = plan({ login: { passes: true } });

function setUp(t, files = {}) {
  const { repo, send } = hookedRepo(t, 'gemini', { ...plan(), ...TESTS, [SPEC]: requirements(), ...files });
  const before = (command) => send(gemini.shell(repo, 'before', command));
  /** Runs a command that the hook lets through, and gives the answer after it. */
  const run = (command) => {
    assertSilent(before(command));
    const { status, output } = repo.run('sh', ['-c', command], { env: HOOKS_OFF });
    assert.equal(status, 0, output);
    return send(gemini.shell(repo, 'after', command));
  };
  return { repo, before, run, stop: () => send(gemini.stop(repo, false)) };
}

test('a commit is judged beforehand on what it would hold, and the index stays as it is', (t) => {
  const { repo, before } = setUp(t);
  repo.write({ ...WEAKENED, '.specs/draft/requirements.md': requirements('should'), 'notes.txt': 'x' });
  assertSilent(before('git add notes.txt && git commit -m x'));
  assert.doesNotMatch(gemini.denial(before('git commit -am x')), /draft/);
  assert.match(gemini.denial(before('cd .specs && git add . && git commit -m x')), /^[^\n]*\n\.specs\/draft/);
  assert.match(gemini.denial(before('npm test && git commit -m x features.json')), /step 2.*on its own/s);
  assert.equal(repo.git('diff', '--cached'), '');
  repo.git('add', '-A');
  assertSilent(before('git commit -m x notes.txt'));
  assert.match(gemini.denial(before('git rm tests/login.test.js && git commit -m x')), /step 2/);
  assert.ok(existsSync(repo.path('tests/login.test.js')));
});

test('an edit and its commit in one command are handed back, and once more at a stop until undone', (t) => {
  const { run, stop } = setUp(t);
  const told = gemini.feedback(run(`${WEAKEN} && git commit -qam x`));
  assert.match(told, /login: step 2 changed/);
  assertSilent(run('ls'));
  assert.match(gemini.resumption(stop()), /login: step 2 changed/);
  assertSilent(stop());
  const undo = Array.from(told.matchAll(/"(git reset[^"]*|[^"]* restore)"/g), ([, command]) => command);
  assertSilent(run(undo.join(' && ')));
});

test("a commit is known to be the agent's, where an unknown author would need no approval", (t) => {
  const { run } = setUp(t, { 'specgate.config.json': { guard: { unknownAuthor: 'allow' } } });
  assert.match(gemini.feedback(run(`${WEAKEN} && git commit -qam x`)), /login: step 2 changed/);
});

test('a first commit is judged too, and so is one on a detached HEAD', (t) => {
  const { repo, run } = setUp(t);
  repo.git('switch', '--quiet', '--detach');
  assert.match(gemini.feedback(run(`${WEAKEN} && git commit -qam x`)), /login: step 2 changed/);
  repo.write({ '../bad.md': requirements('should') }).git('checkout', '--quiet', '--orphan', 'fresh');
  assert.match(
    gemini.feedback(run(`cp ../bad.md ${SPEC} && git commit -qam x`)),
    /what was committed.*requirements/s,
  );
});

test("a command that started elsewhere answers for a fresh commit, and not for a person's old one", (t) => {
  const { repo, send } = hookedRepo(t, 'gemini', { ...plan(), ...TESTS });
  const after = (command) => send(gemini.shell(repo, 'after', command));
  repo.record(WEAKENED);
  assert.match(gemini.feedback(after('cd project && git commit -am x')), /login: step 2 removed/);
  repo.env.GIT_COMMITTER_DATE = '2020-01-01T00:00:00Z';
  repo.record(plan());
  assertSilent(after('cd project && git commit -m nothing'));
});

test("an amend answers only for what it adds to a person's commit, and for all of the agent's own", (t) => {
  const { repo, run, stop } = setUp(t);
  const theirs = repo
    .record({ ...WEAKENED, [SPEC]: requirements('should') })
    .git('rev-parse', '--short=10', 'HEAD');
  const told = gemini.feedback(run(`${WEAKEN} && git commit -qa --amend -m x`));
  assert.match(told, new RegExp(`logout: step 2 changed.*git reset --soft ${theirs}"`, 's'));
  assert.doesNotMatch(told, /login:|requirements/);
  run('git commit -q --amend -m y');
  assert.match(gemini.resumption(stop()), /^[^\n]*\n[^\n]*logout: step 2 changed[^\n]*\nIf it/);
});

test('a commit on a branch that the command leaves is judged, specs included', (t) => {
  const { repo, run } = setUp(t);
  repo.write({ '../bad.md': requirements('should') });
  const command = `git switch -qc topic && cp ../bad.md ${SPEC} && git commit -qam x && git switch -q main`;
  assert.match(gemini.feedback(run(command)), /errors in what was committed.*requirements\.md:9:/s);
});

test("other people's commits are not the agent's, however they arrive", (t) => {
  const { repo, run, stop } = setUp(t);
  repo.git('switch', '-qc', 'theirs');
  repo.record({ ...WEAKENED, [SPEC]: requirements('should') }).git('switch', '-q', 'main');
  repo.record({ 'a.txt': 'x' });
  assertSilent(run('git switch -q theirs && git switch -q main && git merge -q theirs -m merge'));
  repo.record(plan());
  assertSilent(run('git commit -qm nothing || true'));
  assertSilent(stop());
});

test('a flip is proven before its commit, or after it where the command makes both', (t) => {
  const { repo, before, run } = setUp(t, { 'tests/logout.test.js': FAILING_TEST });
  repo.write(FLIPPED);
  assertSilent(run('git commit -qam login'));
  repo.write(plan({ login: { passes: true }, logout: { passes: true } }));
  assert.match(gemini.denial(before('git commit -am logout')), /tests of "logout" fail.*adds up/s);
  repo.write({ '../list.json': repo.read('features.json') }).git('checkout', '.');
  assert.match(gemini.feedback(run('cp ../list.json features.json && git commit -qam x')), /"logout" fail/);
});

test('a test command that the agent committed itself is never run', (t) => {
  const { repo, run, stop } = setUp(t, plan({ login: { tests: ['by hand'] } }));
  repo.write({ '../config.json': { verify: { testCommand: 'touch ran' } } });
  const told = run('cp ../config.json specgate.config.json && git add -A && git commit -qm x');
  assert.match(gemini.feedback(told), /settings-changed/);
  repo.write(plan({ login: { tests: ['by hand'], passes: true } }));
  stop();
  run('git commit -qam flip');
  stop();
  assert.equal(existsSync(repo.path('ran')), false);
});

test('an approved change gets its trailer, and keeps it through an amend', async (t) => {
  const { repo, run, stop } = setUp(t);
  await approve(repo.write(WEAKENED));
  const told = run(
    'git commit -qam "#12 Ask less" --author "Ann <ann@example.com>" && echo x >a && git add a',
  );
  assert.match(gemini.feedback(told), /^specgate added the Spec-Approved trailer[^\n]*$/);
  assert.equal(repo.git('log', '--format=%an %s'), 'Ann #12 Ask less\nTest Set up');
  assert.equal(repo.git('status', '--porcelain'), 'A  a');
  run('git commit -q --amend -m Reworded');
  assert.equal(trailersOf(repo).length, 1);
  assert.ok(repo.check(['--range', 'HEAD~..HEAD']).ok);
  assertSilent(stop());
});

test('a commit that is already pushed is left as it is, and the trailer follows it', async (t) => {
  const { repo, run } = setUp(t);
  repo.git('init', '--quiet', '--bare', '../remote');
  repo.git('remote', 'add', 'origin', '../remote');
  await approve(repo.write(WEAKENED));
  assert.match(
    gemini.feedback(run('git commit -qam x && git push -q origin main')),
    /^[^\n]*new empty commit[^\n]*$/,
  );
  assert.equal(repo.git('rev-parse', 'HEAD~'), repo.git('rev-parse', 'origin/main'));
  assert.ok(repo.check(['--range', 'HEAD~2..HEAD']).ok);
});

test('a false pass sends the agent back once at a stop, and a true one does not', (t) => {
  const { repo, stop } = setUp(t);
  repo.write(FLIPPED);
  assertSilent(stop());
  repo.write({ 'tests/login.test.js': TESTS['tests/login.test.js'].replace('1 + 1', '1 + 2') });
  assert.match(gemini.resumption(stop()), /tests of "login" fail.*works/s);
  assertSilent(stop());
});

test('a weakened test is refused as an edit, and handed back after a tool, a commit and at a stop', (t) => {
  const file = 'tests/login.test.js';
  const text = `const { test } = require('node:test');\ntest('works', () => require('node:assert').equal(1 + 1, 2));\n`;
  const { repo, send } = hookedRepo(t, 'codex', { ...plan(), ...TESTS, [file]: text });
  const { codex } = AGENTS;
  const weakened = /guard\/weakened-test/;
  assert.match(
    codex.denial(send(codex.edit(repo, 'before', file, "test('works", "test.skip('works"))),
    weakened,
  );
  repo.write({ [file]: text.replace("test('works", "test.skip('works") });
  assert.match(codex.feedback(send(codex.shell(repo, 'after', 'sed'))), weakened);
  assert.match(codex.resumption(send(codex.stop(repo, false))), weakened);
  assertSilent(send(codex.shell(repo, 'before', 'make save')));
  assert.match(codex.feedback(send(codex.shell(repo.record(), 'after', 'make save'))), weakened);
});
