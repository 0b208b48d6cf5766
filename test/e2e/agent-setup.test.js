import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { AGENTS, asReleased, assertSilent, hookedRepo, sender } from '../support/agents.js';
import { onTerminal, plan, SPECGATE, TESTS } from '../support/guard.js';
import { init, installedRepo, writeScript } from '../support/install.js';
import { scratchRepo } from '../support/repo.js';

const { claude, codex, gemini } = AGENTS;
const FILES = { ...plan(), ...TESTS };
const USER_SETTINGS = '../.gemini/settings.json';
const rename = (agent, repo) => agent.edit(repo, 'before', 'features.json', 'The orders page', 'Sales');
/** A stored format: what 0.1.0 wrote. */
const RELEASED =
  'PATH="$(git rev-parse --show-toplevel)"/node_modules/.bin:"$PATH":"$(git rev-parse --git-common-dir)"/specgate/bin specgate agent-hook codex';

test("the first release's settings keep working, status names them, and init brings them up to date", (t) => {
  const repo = installedRepo(t, FILES, ['--agent', 'codex', '--verify']);
  const current = repo.read(codex.file);
  assert.doesNotMatch(repo.specgate(['status']).stdout, /older specgate/);
  repo.write({ [codex.file]: asReleased(current) });
  assert.equal(codex.command(JSON.parse(repo.read(codex.file))), RELEASED);
  assert.match(codex.denial(sender(repo, RELEASED)(rename(codex, repo))), /orders: "name"/);
  assert.match(
    repo.specgate(['status']).stdout,
    /\.codex\/hooks\.json are from an older specgate.*specgate init/s,
  );
  assert.match(init(repo).stdout, /Updated \.codex\/hooks\.json.*"codex exec"/s);
  assert.deepEqual(JSON.parse(repo.read(codex.file)), JSON.parse(current));
});

test('a command that the user has reworded is left as it is', (t) => {
  const { repo } = hookedRepo(t, 'claude', FILES);
  const shorten = (key, value) => (key === 'command' ? 'specgate agent-hook claude' : value);
  repo.record({ [claude.file]: JSON.parse(repo.read(claude.file), shorten) });
  init(repo, ['--agent', 'claude']);
  assert.equal(repo.git('status', '--porcelain'), '');
});

test('init offers hooks to the agents that a repository is set up for, and adds none unasked', async (t) => {
  const repo = scratchRepo(t, { 'GEMINI.md': 'x', '.github/copilot-instructions.md': 'x' }).record();
  const { stdout } = init(repo);
  assert.deepEqual(stdout.match(/--agent \w+/g), ['--agent gemini', '--agent copilot']);
  assert.equal(repo.git('status', '--porcelain'), '');
  assert.equal((await onTerminal(repo, [...SPECGATE, 'init'], { answer: 'y\n' })).questions, 3);
  for (const file of [gemini.file, AGENTS.copilot.file, USER_SETTINGS])
    assert.match(repo.read(file), /agent-hook/);
  assert.doesNotMatch(init(repo).stdout, /--agent/);
});

test("the user's hooks answer where the project's are not loaded, and go with uninstall --user", (t) => {
  const own = '{\n  "theme": "dark"\n}\n';
  const repo = installedRepo(t, { ...FILES, [USER_SETTINGS]: own }, ['--agent', 'gemini', '--user']);
  const send = sender(repo, gemini.command(JSON.parse(repo.read(USER_SETTINGS))));
  const startedIn = (cwd) => send(rename(gemini, repo), { cwd, env: { GEMINI_PROJECT_DIR: repo.path(cwd) } });
  assert.match(gemini.denial(startedIn('tests')), /orders: "name"/);
  assertSilent(startedIn(''));
  assert.equal(repo.specgate(['uninstall', '--user'], { cwd: '..' }).status, 0);
  assert.equal(repo.read(USER_SETTINGS), own);
  assert.match(repo.read(gemini.file), /agent-hook/);
  assert.match(
    repo.specgate(['init', '--agent', 'codex', '--user']).stderr,
    /--user needs --agent claude or/,
  );
});

test("the user's hooks do nothing in another repository, and run none of its files", (t) => {
  const installed = installedRepo(t, FILES, ['--agent', 'gemini', '--user']);
  const command = gemini.command(JSON.parse(installed.read(USER_SETTINGS)));
  const other = scratchRepo(t).record(FILES);
  writeScript(other, 'node_modules/.bin/specgate', '#!/bin/sh\ntouch ran\n');
  assertSilent(sender(other, command)(rename(gemini, other)));
  assertSilent(sender(other, command)(rename(gemini, other), { cwd: '..' }));
  assertSilent(sender(installed, command)({ ...rename(gemini, other), cwd: installed.root }));
  assert.equal(existsSync(other.path('ran')) || existsSync(other.path('.git/specgate')), false);
});
