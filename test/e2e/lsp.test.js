import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually } from '../support/daemon.js';
import { Editor } from '../support/editor.js';
import { feature, featureList } from '../support/features.js';
import { ovenRequirements, SHALL, SHOULD } from '../support/oven.js';
import { scratchFolder, scratchRepo } from '../support/repo.js';

const [REQUIREMENTS, TASKS] = ['.specs/oven/requirements.md', '.specs/oven/tasks.md'];
const SPEC = {
  [REQUIREMENTS]: ovenRequirements(SHALL, 'WHEN the door opens THE Oven SHALL pause'),
  [TASKS]: '- [ ] 1. Build the timer\n  - _Requirements: 1.1, 1.2_\n',
};

test('open, type a fault, see it, apply the fix, see it clear', async (t) => {
  const repo = scratchRepo(t).record(SPEC);
  const editor = await Editor.start(t, repo);
  const text = ovenRequirements('WHEN the 👩‍🍳 sets 時間 THE Oven SHALL beep', SHALL).replaceAll(
    '\n',
    '\r\n',
  );
  await editor.open(REQUIREMENTS, text);
  await editor.errors(REQUIREMENTS);

  await editor.type(REQUIREMENTS, 'SHALL', 'should');
  const [diagnostic] = await editor.errors(REQUIREMENTS, 'ears/modal');
  assert.deepEqual(diagnostic.range, editor.find(REQUIREMENTS, 'should'));
  assert.match(
    (await editor.ask('hover', REQUIREMENTS, 'should')).contents.value,
    /^`ears\/modal`: .+\n\n.+/,
  );
  assert.equal(await editor.ask('hover', REQUIREMENTS, 'Timer'), null);
  assert.deepEqual(await editor.ask('codeAction', REQUIREMENTS, 'Timer'), []);

  const [fix] = await editor.ask('codeAction', REQUIREMENTS, 'should');
  await editor.apply(REQUIREMENTS, fix);
  assert.equal(editor.text(REQUIREMENTS), text);
  await editor.errors(REQUIREMENTS);

  assert.equal(repo.git('status', '--porcelain'), '');
  assert.ok(!existsSync(repo.path('.git/specgate/cache')));
  await editor.connection.sendRequest('shutdown');
  await editor.connection.sendNotification('exit');
  assert.equal(await editor.exited, 0);
});

test('fixes are for the newest text, and all safe ones come as one action', async (t) => {
  const editor = await Editor.start(t, scratchRepo(t));
  editor.open(
    REQUIREMENTS,
    ovenRequirements(SHALL.replace('SHALL', 'shall'), 'When it is hot THE Oven SHALL stop'),
  );
  editor.type(REQUIREMENTS, 'time is', 'long time is');
  const actions = await editor.ask('codeAction', REQUIREMENTS, 'Timer', {
    diagnostics: [],
    only: ['source.fixAll'],
  });
  assert.deepEqual(
    actions.map(({ kind }) => kind),
    ['source.fixAll.specgate'],
  );
  await editor.apply(REQUIREMENTS, actions[0]);
  assert.equal(
    editor.text(REQUIREMENTS),
    ovenRequirements(SHALL.replace('time is', 'long time is'), 'WHEN it is hot THE Oven SHALL stop'),
  );
});

test('an unsaved edit shows in the other files of its spec, until it is closed', async (t) => {
  const repo = scratchRepo(t, { ...SPEC, '.gitignore': '.specs/\n' });
  const link = join(repo.home, 'my link');
  symlinkSync(repo.root, link);
  const editor = await Editor.start(t, repo, { root: link });
  await editor.open(REQUIREMENTS, ovenRequirements(SHALL));
  await editor.errors(TASKS, 'ears/dangling-link');
  await editor.close(REQUIREMENTS);
  await editor.errors(TASKS);
});

test('a citation leads to its criterion, and back', async (t) => {
  const editor = await Editor.start(t, scratchRepo(t, SPEC));
  await editor.open(TASKS, SPEC[TASKS]);
  const [target, ...others] = await editor.ask('definition', TASKS, '1.2');
  assert.deepEqual([target.uri, target.range.start.line, others], [editor.uri(REQUIREMENTS), 7, []]);
  assert.match((await editor.ask('hover', TASKS, '1.2')).contents.value, /door opens/);
  assert.deepEqual(await editor.ask('definition', TASKS, 'Build'), []);

  await editor.open(REQUIREMENTS, SPEC[REQUIREMENTS]);
  assert.deepEqual(await editor.ask('references', REQUIREMENTS, 'door'), [
    { uri: editor.uri(TASKS), range: editor.find(TASKS, '1.2') },
  ]);
  const [declaration, ...citations] = await editor.ask('references', REQUIREMENTS, 'door', {
    includeDeclaration: true,
  });
  assert.deepEqual([declaration, citations.length], [target, 1]);
});

test('it follows the disk, the guard and the config', async (t) => {
  const repo = scratchRepo(t).record(featureList(feature('login')));
  const editor = await Editor.start(t, repo);
  await editor.open('features.json', repo.read('features.json').replace('false', 'true'));
  await editor.errors('features.json', 'features/missing-test');
  repo.write({ 'tests/login.test.js': 'test' });
  await editor.errors('features.json');
  await editor.type('features.json', '401', '403');
  await editor.errors('features.json', 'guard/list-changed');

  repo.write({ 'specgate.config.json': '{\n  "rulez": {}\n}' });
  const [fault] = await editor.errors('specgate.config.json', 'config');
  assert.deepEqual(fault.range.start, { line: 1, character: 2 });
  await eventually(() => /cannot check.*rulez/.test(editor.messages[0]));
  repo.write({ 'specgate.config.json': null });
  await editor.errors('specgate.config.json');
  await editor.errors('features.json', 'guard/list-changed');
});

test('it serves a spec outside git, and leaves other documents alone', async (t) => {
  const editor = await Editor.start(t, scratchFolder(t, SPEC));
  const textDocument = { uri: 'untitled:1', languageId: 'markdown', version: 1, text: SHOULD };
  await editor.connection.sendNotification('textDocument/didOpen', { textDocument });
  await editor.open('../notes.md', SHOULD);
  await editor.open(REQUIREMENTS, ovenRequirements(SHOULD, SHALL));
  await editor.errors(REQUIREMENTS, 'ears/modal');
  assert.equal(await editor.ask('hover', '../notes.md', 'should'), null);
  assert.ok([...editor.diagnostics.keys()].every((uri) => uri.includes('/.specs/')));
});

test('code actions are offered only to a client that takes them with their edits', async (t) => {
  const offer = async (codeAction) => {
    const { child, connection } = new Editor(scratchFolder(t));
    t.after(() => child.kill('SIGKILL'));
    const request = { processId: null, rootUri: null, capabilities: { textDocument: { codeAction } } };
    return (await connection.sendRequest('initialize', request)).capabilities.codeActionProvider;
  };
  assert.equal(await offer({}), false);
  assert.deepEqual(await offer({ codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } }), {
    codeActionKinds: ['quickfix', 'source.fixAll.specgate'],
  });
});
