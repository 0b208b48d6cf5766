import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AGENTS } from '../support/agents.js';
import { feature, featureList } from '../support/features.js';
import { contents, init, installedRepo, requirements, SPEC } from '../support/install.js';
import { PROJECT_ROOT, scratchRepo } from '../support/repo.js';

const LIST = 'features.json';
const FILES = {
  ...featureList(feature('login'), feature('cart')),
  'tests/login.test.js': 'x',
  [SPEC]: requirements(),
};
const { claude, cursor, gemini, kiro } = AGENTS;

/** Runs the very command that init wrote, from a subdirectory. */
function setUp(t, name) {
  const repo = installedRepo(t, FILES, ['--agent', name]);
  const command = AGENTS[name].command(JSON.parse(repo.read(AGENTS[name].file)));
  const send = (payload) =>
    repo.run('sh', ['-c', command], {
      cwd: 'tests',
      input: typeof payload === 'string' ? payload : JSON.stringify(payload),
    });
  const weaken = () => repo.write({ [LIST]: repo.read(LIST).replace('returns 401', 'returns something') });
  return { repo, send, weaken };
}

function assertSilent({ status, output }) {
  assert.deepEqual({ status, output }, { status: 0, output: '' });
}

for (const [name, agent] of Object.entries(AGENTS)) {
  test(`${name}: denies before a tool what only a person may do, and is otherwise silent`, (t) => {
    const { repo, send } = setUp(t, name);
    const denial = agent.denial(send(agent.edit(repo, 'before', LIST, 'returns 401', 'returns 200')));
    assert.match(denial, /login: step 2 changed/);
    assert.match(
      agent.denial(send(agent.shell(repo, 'before', 'git commit -n'))),
      /switches the git hooks off/,
    );
    assertSilent(send(agent.edit(repo, 'before', LIST, '"passes": false', '"passes": true')));
    assertSilent(send(agent.edit(repo, 'before', SPEC, 'SHALL', 'should')));
    assertSilent(send(agent.shell(repo, 'before', 'npm test')));
    assertSilent(send(agent.shell(repo, 'after', 'npm test')));
    assertSilent(send(agent.stop(repo, false)));
  });

  test(`${name}: hands back a shell's edit and a spec's errors, and cannot loop`, (t) => {
    const { repo, send, weaken } = setUp(t, name);
    weaken();
    assert.match(
      agent.feedback(send(agent.shell(repo, 'after', 'sed -i …'))),
      /login: step 2 changed.*restore/s,
    );
    assert.match(agent.resumption(send(agent.stop(repo, false))), /login: step 2 changed/);
    assertSilent(send(agent.stop(repo, true)));
    assertSilent(send(agent.stop(repo, false)));

    const payload = agent.edit(repo, 'after', SPEC, 'SHALL', 'should');
    repo.write({ [SPEC]: requirements('should') });
    assert.match(agent.feedback(send(payload)), /requirements\.md:9:.*\n {2}fix: .*SHALL/);
  });

  test(`${name}: settings are added once, name no path of this machine, and go with uninstall`, (t) => {
    const repo = scratchRepo(t).record();
    const before = contents(repo);
    init(repo, ['--agent', name]);
    const installed = contents(repo);
    init(repo, ['--agent', name]);
    assert.deepEqual(contents(repo), installed);
    assert.ok(!JSON.stringify(installed).includes(PROJECT_ROOT));
    assert.equal(
      Object.keys(installed).some((file) => file.includes('spec-check')),
      name !== 'codex',
    );
    assert.equal(repo.specgate(['uninstall']).status, 0);
    assert.deepEqual(contents(repo), before);
  });
}

test("a user's settings and commands are kept as they were written", (t) => {
  const own = { matcher: 'Bash', hooks: [{ type: 'command', command: './audit' }] };
  const settings = JSON.stringify({ model: 'x', hooks: { PreToolUse: [own] } }, null, '\t').replace(
    '{',
    '{\n\t// ours',
  );
  const repo = scratchRepo(t, { [claude.file]: settings, '.claude/commands/spec-check.md': 'Mine' }).record();
  init(repo, ['--agent', 'claude']);
  assert.doesNotMatch(repo.git('diff'), /^-\t/m);
  assert.equal(repo.specgate(['uninstall']).status, 0);
  assert.equal(repo.git('status', '--porcelain'), '');
});

test("the slash command's line validates the named spec", (t) => {
  const { repo } = setUp(t, 'claude');
  const [line] = /^ {4}PATH=.*/m.exec(repo.read('.claude/commands/spec-check.md'));
  assert.match(repo.run('sh', ['-c', `${line} login`]).stdout, /^# Validation Report: login/);
});

test("a person's uncommitted edit is told once, and does not stop the agent's flip or an undo", (t) => {
  const { repo, send, weaken } = setUp(t, 'claude');
  weaken();
  assertSilent(send(claude.edit(repo, 'before', LIST, '"passes": false', '"passes": true')));
  assertSilent(send(claude.edit(repo, 'before', LIST, 'returns something', 'returns 401')));
  assert.match(
    claude.denial(send(claude.edit(repo, 'before', LIST, 'The cart page', 'Cart'))),
    /cart: "name"/,
  );
  assert.match(claude.feedback(send(claude.shell(repo, 'after', 'ls'))), /If a person made it, leave it/);
  assertSilent(send(claude.shell(repo, 'after', 'ls')));
});

test('a new list may be written, and the config, the hooks and the approvals may not', (t) => {
  const { repo, send } = setUp(t, 'claude');
  const write = (file, content) => send(claude.write(repo, 'before', file, content));
  assertSilent(write('new/features.json', repo.read(LIST)));
  assertSilent(write('../outside/features.json', '{}'));
  assertSilent(write(claude.file, repo.read(claude.file).replace('{', '{ "model": "x",')));
  assert.match(claude.denial(write('specgate.config.json', '{ "ignore": ["**"] }')), /the config is new/);
  assert.match(claude.denial(write(LIST, '{')), /no longer valid JSON/);
  assert.match(claude.denial(write('.git/hooks/pre-commit', 'exit 0')), /switches the git hooks off/);
  assert.match(claude.denial(write('.git/config', '[core]\nhooksPath = x')), /switches the git hooks off/);
  assert.match(claude.denial(write('.git/specgate/approvals', 'x')), /own records/);
  assert.match(claude.denial(write(claude.file, '{}')), /agent hooks off/);
  assert.match(
    claude.denial(write('.claude/settings.local.json', '{"disableAllHooks": true}')),
    /agent hooks off/,
  );
});

test('a flip whose test file is missing is handed back', (t) => {
  const { repo, send } = setUp(t, 'claude');
  repo.write(featureList(feature('login'), feature('cart', { passes: true })));
  assert.match(claude.feedback(send(claude.write(repo, 'after', LIST, ''))), /tests\/cart\.test\.js/);
});

test("Gemini CLI turns git's hooks off, so its commits are judged before they run", (t) => {
  const { repo, send, weaken } = setUp(t, 'gemini');
  weaken();
  assertSilent(send(gemini.shell(repo, 'before', 'git commit -m x')));
  assert.match(gemini.denial(send(gemini.shell(repo, 'before', 'git add . && git commit -m x'))), /step 2/);
  repo.git('add', '-A');
  assert.match(gemini.denial(send(gemini.shell(repo, 'before', 'git commit -m x'))), /step 2/);
});

test("Kiro's IDE shows no tool input and drops feedback, so it hears before its next tool", (t) => {
  const { send, weaken } = setUp(t, 'kiro');
  weaken();
  assert.match(kiro.feedback(send('')), /step 2/);
  const next = { hook_event_name: 'PreToolUse', tool_name: 'fs_write', tool_input: {} };
  assert.match(kiro.feedback(send(next)), /step 2/);
  assertSilent(send(next));
});

test("Cursor is answered in its own way when it runs Claude Code's hooks", (t) => {
  const { repo, send } = setUp(t, 'claude');
  assert.match(cursor.denial(send(cursor.shell(repo, 'before', 'specgate approve'))), /only a person/);
});

test('bad input is reported without blocking the agent, and a broken config is handed back', (t) => {
  const { repo, send } = setUp(t, 'claude');
  const { status, stdout, stderr } = send('{ not json');
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /^specgate could not check: Expected the hook's JSON[^\n]*\n$/);
  assertSilent(send({ hook_event_name: 'PreToolUse', tool_input: { file_path: 7, edits: [null] }, cwd: 3 }));
  assertSilent(send({ hook_event_name: 'SessionStart' }));
  repo.write({ 'specgate.config.json': '{' });
  assert.match(claude.feedback(send(claude.shell(repo, 'after', 'x'))), /guard\/settings-changed/);
});
