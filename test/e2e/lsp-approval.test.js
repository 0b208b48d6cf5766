import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from '../support/daemon.js';
import { Editor } from '../support/editor.js';
import { AGENT, assertBlocked, assertPassed, commit, trailersOf } from '../support/guard.js';
import { ovenRequirements, SHOULD } from '../support/oven.js';
import { built, code, done, shop, testOf } from '../support/shop.js';

const [LIST, TEST] = ['features.json', 'tests/add.test.js'];
const press =
  (label) =>
  ({ actions }) =>
    actions.find(({ title }) => title === label);
const edited = (repo, old, text) => repo.write({ [LIST]: repo.read(LIST).replace(old, text) });
const statusWhen = (editor, isRight) =>
  eventually(
    () => editor.status && isRight(editor.status) && editor.status,
    () => JSON.stringify(editor.status),
    30_000,
  );

test('any editor can approve: only the button counts, and then the commit goes through', async (t) => {
  const repo = shop(t);
  const editor = await Editor.start(t, repo);
  await editor.open(LIST, repo.read(LIST));
  assert.equal(await editor.command('approve'), 'Nothing is waiting for approval.');
  await editor.type(LIST, '401', '403');
  assert.match(await editor.command('approve', press('Approve')), /Save or reload features.json first/);

  repo.write({ [LIST]: `\ufeff${editor.text(LIST).replaceAll('\n', '\r\n')}` });
  const [approve, restore] = (await editor.ask('codeAction', LIST, '403')).map(({ command }) => command);
  assert.deepEqual([approve.command, restore.command], ['specgate.approve', 'specgate.restore']);
  await editor.command('approve', press('No'));
  await editor.command('approve', undefined, { answer: 'yes', action: 'Approve', yes: true }, 'yes', true);
  assert.equal(editor.questions.length, 2);
  assert.match(editor.questions[0].message, /features.json:\d+: .*403/s);
  assertBlocked(commit(repo, {}), /need a person's approval/);

  assert.match(await editor.command('approve', press('Approve'), ...approve.arguments), /You can commit now/);
  await editor.errors(LIST);
  assertPassed(commit(repo, {}));
  assert.equal(trailersOf(repo).length, 1);
});

test('an approval covers what the question showed, and no edit made while it was open', async (t) => {
  const repo = edited(shop(t), '401', '403');
  const editor = await Editor.start(t, repo, { isExtended: true });
  const message = await editor.command('approve', async () => {
    edited(repo, '200', '500');
    assert.match(await editor.command('approve'), /A question is open already/);
    return 'yes';
  });
  assert.match(message, /Still waiting for approval: features.json/);
  assert.deepEqual(
    editor.questions.map(({ diffs }) => diffs.map(({ before, after }) => [before, after])),
    [[[`${repo.git('show', `HEAD:${LIST}`)}\n`, repo.read(LIST).replace('500', '200')]]],
  );
  assertBlocked(commit(repo, {}), /500/);
  assertPassed(commit(edited(repo, '500', '200'), {}));
});

test('each change is asked about by itself, the staged one too, and the status follows', async (t) => {
  const repo = shop(t, built('add'));
  const editor = await Editor.start(t, repo, { isExtended: true });
  await statusWhen(editor, ({ summary }) => summary === '1 spec');
  edited(repo, '401', '403').git('add', LIST);
  edited(repo, '403', '404').write({ [TEST]: testOf('add', 'test.skip') });
  await statusWhen(editor, ({ waiting }) => waiting.length === 2);

  await editor.command('approve', ({ title }) => (title.includes(LIST) ? 'yes' : 'skip'));
  assert.deepEqual(
    editor.questions.map(({ title }) => title),
    [
      'Approve this change to features.json in the index? (1 of 3)',
      'Approve this change to features.json in the working tree? (2 of 3)',
      'Approve this change to tests/add.test.js? (3 of 3)',
    ],
  );
  const { waiting } = await statusWhen(editor, ({ summary }) => summary === '1 spec · 1 to approve');
  assert.deepEqual(waiting, [{ path: TEST, uri: editor.uri(TEST), edits: ['"add gives 2" is now skipped'] }]);
  assertPassed(repo.run('git', ['commit', '-m', 'What was staged']));
  assertBlocked(commit(repo, {}, { env: AGENT }), /is now skipped/);
});

test('a server that an agent started asks nobody', async (t) => {
  const repo = edited(shop(t), '401', '403');
  const editor = await Editor.start(t, repo, { isExtended: true, env: AGENT });
  assert.match(await editor.command('approve', () => 'yes'), /only a person can approve/);
  assert.deepEqual(editor.questions, []);
  assertBlocked(commit(repo, {}), /need a person's approval/);
});

test('restore asks first, keeps flips, and stops if the files change meanwhile', async (t) => {
  const repo = shop(t, built('add')).write({ ...done('add'), [TEST]: testOf('add', 'test.skip') });
  const flipped = repo.read(LIST);
  const editor = await Editor.start(t, edited(repo, '401', '403'), { isExtended: true });
  await editor.command('restore', () => 'stop');
  assert.match(
    await editor.command('restore', () => edited(repo, '200', '500') && 'yes'),
    /nothing was restored/,
  );
  assert.match(repo.read(LIST), /500.*403/s);

  assert.match(await editor.command('restore', () => 'yes', { uri: editor.uri(LIST) }), /saved in \.git/);
  assert.deepEqual([repo.read(LIST), repo.read(TEST)], [flipped, testOf('add', 'test.skip')]);
  await editor.command('restore', () => 'yes');
  assert.equal(repo.read(TEST), testOf('add'));
});

test("a test is marked as it is weakened, and a feature's tests run only from its lens", async (t) => {
  const repo = shop(t, { ...built('add'), ...done('add') });
  const editor = await Editor.start(t, repo, { isExtended: true });
  await editor.open(TEST, testOf('add'));
  await editor.type(TEST, "test('add", "test.skip('add");
  await eventually(() => editor.diagnostics.get(editor.uri(TEST))?.[0]?.code === 'guard/weakened-test');
  await editor.close(TEST);

  await editor.open(LIST, repo.read(LIST));
  const lenses = await editor.ask('codeLens', LIST, 'add');
  assert.deepEqual(lenses.map(({ range }) => range.start.line).slice(0, 1), [1]);
  assert.deepEqual(lenses.map(({ command }) => command.title).slice(0, 2), [
    "Run this feature's tests (unproven)",
    "Run this feature's tests",
  ]);
  assert.deepEqual(repo.runs(), []);

  const run = (index) => editor.command('runFeature', undefined, ...lenses[index].command.arguments);
  assert.equal(await run(0), 'The tests of "add" pass. It is proven.');
  await statusWhen(
    editor,
    ({ features }) => features.map(({ state }) => state).join() === 'proven,ready,ready,ready',
  );
  repo.write(code('add', 3));
  await statusWhen(editor, ({ features }) => features[0].state === 'stale');
  assert.match(await run(0), /tests of "add" fail.*3 == 2/);
  await editor.errors(LIST, 'guard/false-pass');
  await statusWhen(editor, ({ summary }) => summary === '1 of 1 spec failing · 0/1 proven');
  assert.deepEqual(repo.runs(), ['add', 'add']);
  assert.match(await run(1), /total\.test\.js/);
  assert.match(
    await editor.command('runFeature', undefined, { uri: editor.uri(LIST), feature: '[a](command:b)' }),
    /Found no feature ".*\[a\] \(command:b\)"/,
  );
  repo.write({ 'specgate.config.json': { verify: { testCommand: 'true' } } });
  assert.match(await run(0), /once a person has approved it/);
  assert.deepEqual(repo.runs(), []);
});

test('the status covers specs that are not open, whose findings stay out of the diagnostics', async (t) => {
  const repo = shop(t, { '.specs/oven/requirements.md': ovenRequirements(SHOULD) });
  const editor = await Editor.start(t, repo);
  assert.match(await editor.command('status'), /Found no project/);
  await editor.open(LIST, repo.read(LIST));
  await editor.errors(LIST);
  assert.equal(await editor.command('status'), 'specgate: 1 of 2 specs failing');
  assert.deepEqual([[...editor.diagnostics.keys()], editor.status], [[editor.uri(LIST)], undefined]);

  const extended = await Editor.start(t, repo.write({ 'specgate.config.json': { rulez: {} } }), {
    isExtended: true,
  });
  const { summary, error } = await statusWhen(extended, ({ waiting }) => waiting.length > 0);
  assert.equal(summary, 'cannot check · 1 to approve');
  assert.match(error, /rulez/);
});
