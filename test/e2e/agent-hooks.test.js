import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AGENTS, assertSilent, hookedRepo, sender, vscodeTool } from '../support/agents.js';
import { feature, featureList } from '../support/features.js';
import { contents, init, requirements, SPEC } from '../support/install.js';
import { PROJECT_ROOT, scratchRepo } from '../support/repo.js';

const LIST = 'features.json';
const FILES = {
  ...featureList(feature('login'), feature('cart')),
  'tests/login.test.js': 'x',
  [SPEC]: requirements(),
};
const { claude, copilot, cursor, gemini, kiro } = AGENTS;

function setUp(t, name) {
  const { repo, send } = hookedRepo(t, name, FILES);
  const weaken = () => repo.write({ [LIST]: repo.read(LIST).replace('returns 401', 'returns something') });
  return { repo, send, weaken };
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

  if (agent.agent && agent.agent !== name) continue;

  test(`${name}: a missing or broken specgate holds nothing up`, (t) => {
    const { repo, send } = setUp(t, name);
    for (const launcher of ['#!/bin/sh\nexit 2\n', null]) {
      repo.write({ '.git/specgate/bin/specgate': launcher });
      const { status, stdout } = send(agent.shell(repo, 'before', 'ls'));
      assert.deepEqual([status, stdout], [0, '']);
    }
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

test('the person hears at a stop that specgate is missing, and a fault of its own is no denial', (t) => {
  const { repo, send } = setUp(t, 'gemini');
  const [{ hooks }] = JSON.parse(repo.read(gemini.file)).hooks.AfterAgent;
  repo.write({ '.git/index': 'damaged' });
  assert.deepEqual(Object.keys(JSON.parse(send(gemini.shell(repo, 'after', 'ls')).stdout)), [
    'systemMessage',
  ]);
  const { status, stdout } = sender(
    repo.write({ '.git/specgate': null }),
    hooks[0].command,
  )(gemini.stop(repo, false));
  assert.equal(status, 0);
  assert.match(JSON.parse(stdout).systemMessage, /specgate did not run/);
});

test("Gemini CLI's loose replacements are foreseen, and it may not guess in a guarded file", (t) => {
  const { repo, send } = setUp(t, 'gemini');
  const replace = (...edit) => send(gemini.edit(repo, 'before', ...edit));
  assert.match(
    gemini.denial(replace(LIST, '"name":"The cart page"', '"name": "Cart"')),
    /cart: "name" changed/,
  );
  assert.match(gemini.denial(replace(LIST, '"name": "The cart pages"', '"name": "Cart"')), /may not guess/);
  assertSilent(replace(LIST, '"dependencies":[],\n"passes":false', '"dependencies": [],\n"passes": true'));
  assertSilent(replace(SPEC, 'SHALL make a session', 'SHALL'));
});

test("Gemini CLI's off switches are refused, in the project's settings and the user's", (t) => {
  const { repo, send } = setUp(t, 'gemini');
  const command = gemini.command(JSON.parse(repo.read(gemini.file)));
  repo.write({ '../.gemini/settings.json': {} });
  for (const file of [gemini.file, '../.gemini/settings.json']) {
    const add = (config) =>
      send(gemini.edit(repo, 'before', file, '{', `{ "hooksConfig": ${JSON.stringify(config)},`));
    assert.match(gemini.denial(add({ enabled: false })), /agent hooks off/);
    assert.match(gemini.denial(add({ disabled: [command] })), /agent hooks off/);
    assertSilent(add({ enabled: true, disabled: ['another-hook'] }));
  }
});

test("Copilot is answered in its own way through Claude Code's settings, unless it has its own", (t) => {
  const { repo, send, weaken } = setUp(t, 'claude');
  const patch = AGENTS['copilot-gpt'].edit(repo, 'before', LIST, 'The cart page', 'Cart');
  assert.match(copilot.denial(send(patch)), /cart: "name"/);
  weaken();
  assert.match(copilot.feedback(send(copilot.shell(repo, 'after', 'ls'))), /step 2/);
  init(repo, ['--agent', 'copilot']);
  assertSilent(send(patch));
  assert.match(
    claude.denial(send(claude.edit(repo, 'before', LIST, 'The cart page', 'Cart'))),
    /cart: "name"/,
  );
});

test("VS Code's other edit tools are read, and its reading tools are passed over", (t) => {
  const { repo, send, weaken } = setUp(t, 'vscode');
  const filePath = repo.path(LIST);
  const replacements = [{ filePath, oldString: 'The cart page', newString: 'Cart' }];
  for (const [tool, input] of [
    ['multi_replace_string_in_file', { replacements }],
    ['create_file', { filePath, content: '{ "features": [] }' }],
    ['apply_patch', { input: `*** Begin Patch\n*** Delete File: ${filePath}\n*** End Patch` }],
  ]) {
    assert.match(AGENTS.vscode.denial(send(vscodeTool(repo, 'before', tool, input))), /guard\/list-changed/);
  }
  weaken();
  assertSilent(send(vscodeTool(repo, 'after', 'read_file', { filePath })));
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
  assert.deepEqual([status, stdout], [0, '']);
  assert.match(stderr, /^specgate could not check: Expected the hook's JSON[^\n]*\n$/);
  assertSilent(send({ hook_event_name: 'PreToolUse', tool_input: { file_path: 7, edits: [null] }, cwd: 3 }));
  assertSilent(send({ hook_event_name: 'SessionStart' }));
  repo.write({ 'specgate.config.json': '{' });
  assert.match(claude.feedback(send(claude.shell(repo, 'after', 'x'))), /guard\/settings-changed/);
});

test('a narrowed goal is refused as an edit, and handed back after a tool and at a stop', (t) => {
  const file = '.specs/login/tasks.md';
  const open = '- [ ] 2. Lock the account after five wrong passwords\n';
  const tasks = `# Tasks\n\n- [x] 1. Build the form\n${open}`;
  const { repo, send } = hookedRepo(t, 'claude', { ...FILES, [file]: tasks });
  const narrowed = /guard\/narrowed-goal/;
  assert.match(claude.denial(send(claude.edit(repo, 'before', file, open, ''))), narrowed);
  assertSilent(send(claude.edit(repo, 'before', file, '[ ]', '[x]')));
  repo.write({ [file]: tasks.replace(open, '') });
  assert.match(claude.feedback(send(claude.shell(repo, 'after', 'sed'))), narrowed);
  assert.match(claude.resumption(send(claude.stop(repo, false))), narrowed);
});
