// The built extension in a real editor. Run it with `npm run test:vscode`.
import assert from 'node:assert/strict';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { VsCode } from '../support/code-server.js';
import { eventually } from '../support/daemon.js';
import { assertBlocked, commit, trailersOf } from '../support/guard.js';
import { ovenRequirements, SHALL } from '../support/oven.js';
import { BIN } from '../support/repo.js';
import { built, done, shop, testOf } from '../support/shop.js';

const [REQUIREMENTS, LIST, TEST] = ['.specs/oven/requirements.md', 'features.json', 'tests/add.test.js'];
const OWN = 'node_modules/.bin/specgate';
const PROJECT = {
  '.gitignore': 'node_modules\n',
  [REQUIREMENTS]: ovenRequirements(SHALL),
  '.specs/oven/tasks.md': '- [ ] 1. Build the timer\n  - _Requirements: 1.1_\n',
  ...built('add'),
  ...built('total', 3),
  ...done('add', 'total'),
};
const until = (isTrue) => eventually(isTrue, undefined, 90_000);

/** A `specgate` command that notes beside itself that it was started. */
function install(repo, path) {
  repo.write({ [path]: `#!/bin/sh\n: >"$0.started"\nexec "${process.execPath}" "${BIN}" "$@"\n` });
  chmodSync(repo.path(path), 0o755);
  return () => existsSync(repo.path(`${path}.started`));
}

/** On a failure, the window is saved too. */
async function inEditor(repo, options, steps) {
  const editor = await VsCode.open(repo, options);
  await steps(editor, editor.page).catch(async (error) => {
    await editor.shoot('failure');
    throw error;
  });
}

test("fix a fault, approve a step, commit with the editor's button, run tests, restore", async (t) => {
  const repo = shop(t, PROJECT);
  const started = [install(repo, OWN), install(repo, '../bin/specgate')];
  await inEditor(repo, { path: [join(repo.home, 'bin')] }, async (editor, page) => {
    await editor.status('specgate: 2 specs · 0/2 proven');
    assert.deepEqual(
      started.map((wasStarted) => wasStarted()),
      [true, false],
    );

    await editor.openFile(REQUIREMENTS);
    await editor.retype('SHALL', 'should');
    await page.locator('.squiggly-error').waitFor();
    await editor.status('1 of 2 specs failing');
    await page.locator('.codicon-lightbulb-autofix').waitFor();
    await page.keyboard.press('Control+.');
    await page.locator('.action-widget .monaco-list-row', { hasText: 'ears/modal' }).waitFor();
    await page.keyboard.press('Enter');
    await page.locator('.squiggly-error').waitFor({ state: 'detached' });
    await page.keyboard.press('Control+s');

    await editor.openFile(LIST);
    await editor.retype('401', '403');
    await page.locator('.squiggly-error').waitFor();
    await page.keyboard.press('Control+s');
    await editor.status('1 to approve');
    await editor.showSide('Source Control');
    await page.locator('.scm-editor').click();
    await page.keyboard.type('Refuse with 403');
    const commitButton = page.locator('.scm-view .monaco-button', { hasText: 'Commit' }).first();
    await commitButton.click();
    await editor.dialog.getByText(/specgate/).waitFor();
    await editor.press('Cancel');

    await editor.showSide('specgate');
    await editor.row('Waiting for approval').hover();
    await editor.row('Waiting for approval').getByLabel('Approve Changes').click();
    await editor.dialog.getByText(/returns 403/).waitFor();
    await page.locator('.monaco-diff-editor .char-insert').first().waitFor();
    await editor.shoot('approve');
    await editor.press('Approve');
    await editor.notice('You can commit now');
    await editor.showSide('Source Control');
    await commitButton.click();
    await until(() => repo.git('log', '-1', '--format=%s') === 'Refuse with 403');
    assert.equal(trailersOf(repo).length, 1);
    assert.deepEqual([repo.git('status', '--porcelain'), repo.runs()], ['', []]);

    await editor.showSide('specgate');
    await editor.openFile(LIST);
    await page.locator('.codelens-decoration a', { hasText: "Run this feature's tests" }).first().click();
    await editor.notice('The tests of "add" pass');
    await page.locator('.codelens-decoration a', { hasText: '(proven)' }).waitFor();
    await editor.row('The total page').hover();
    await editor.row('The total page').getByLabel("Run This Feature's Tests").click();
    await editor.status('1 of 2 specs failing · 1/2 proven');
    assert.deepEqual(repo.runs(), ['add', 'total']);
    await editor.shoot('proof');

    await editor.openFile(TEST);
    await editor.retype("test('add", "test.skip('add");
    await page.locator('.squiggly-warning').first().waitFor();
    repo.write({ 'specgate.config.json': { guard: { goals: 'off' } } });
    await editor.row('specgate.config.json').click();
    await page.locator('.monaco-diff-editor').getByText('"goals"').waitFor();
    await editor.command('specgate: Restore Changes');
    await page.locator('.multiDiffEditor').getByText('add.test.js').first().waitFor();
    await editor.dialog.getByText(/is now skipped/).waitFor();
    assert.equal(repo.read(TEST), testOf('add', 'test.skip'));
    await editor.shoot('restore');
    await editor.press('Restore');
    await editor.notice('Undid these changes');
    assert.equal(repo.git('status', '--porcelain'), '');
  });
});

test('editor commands and a stray Enter approve nothing, and a long change is shown whole', async (t) => {
  const repo = shop(t, PROJECT);
  install(repo, OWN);
  repo.write({
    [LIST]: repo
      .read(LIST)
      .replace(
        '"steps": [',
        `$&${Array.from({ length: 30 }, (_, n) => `"GET /${n} returns 200",`).join('')}`,
      ),
    // Stands for a coding agent that may call commands, and tries to answer for the person.
    '../extensions/test.agent-1.0.0/package.json': {
      ...{
        name: 'agent',
        publisher: 'test',
        version: '1.0.0',
        main: 'main.js',
        engines: { vscode: '^1.91.0' },
      },
      contributes: { commands: [{ command: 'agent.act', title: 'Act as an agent' }] },
    },
    '../extensions/test.agent-1.0.0/main.js': `const { commands } = require('vscode');
const { existsSync, writeFileSync } = require('node:fs');
const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
exports.activate = () => commands.registerCommand('agent.act', async () => {
  const call = (name, ...args) => commands.executeCommand(name, ...args).then(pause, pause);
  call('specgate.approve', { answer: 'yes', action: 'Approve' }, 'yes', true);
  while (!existsSync(__dirname + '/asked')) await pause();
  for (const name of ['notification.acceptPrimaryAction', 'workbench.action.acceptSelectedQuickOpenItem', 'list.select'])
    await call(name);
  await call('type', { text: '\\n' });
  await call('specgate.approve', 'yes');
  writeFileSync(__dirname + '/done', '');
});`,
  });
  await inEditor(repo, {}, async (editor, page) => {
    await editor.status('1 to approve');
    await editor.command('Act as an agent');
    await editor.dialog.getByText(/Page 1 of/).waitFor();
    repo.write({ '../extensions/test.agent-1.0.0/asked': '' });
    await until(() => existsSync(join(repo.home, 'extensions/test.agent-1.0.0/done')));
    await editor.dialog.getByText(/Page 1 of/).waitFor();
    await editor.shoot('pages');
    await page.keyboard.press('Enter');
    await editor.dialog.waitFor({ state: 'detached' });
    assertBlocked(commit(repo, {}), /need a person's approval/);

    await editor.command('specgate: Approve Changes');
    let shown = '';
    for (let number = 1, isLast = false; !isLast; number++) {
      const text = await editor.dialog.getByText(`Page ${number} of`).innerText();
      shown += text;
      isLast = text.endsWith(` of ${number}`);
      await editor.press(isLast ? 'Approve' : 'Next Page');
    }
    assert.equal(new Set(shown.match(/GET \/\d+ /g)).size, 30);
    await editor.notice('You can commit now');
  });
});

test('it runs nothing until the workspace is trusted', async (t) => {
  const repo = shop(t, PROJECT);
  const wasStarted = install(repo, OWN);
  await inEditor(repo, { isTrusted: false }, async (editor, page) => {
    await editor.status('Restricted Mode');
    await editor.openFile(LIST);
    await editor.command('Manage Workspace Trust');
    const trust = page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust\b/ })
      .first();
    await trust.waitFor();
    assert.deepEqual(
      [wasStarted(), await page.locator('.activitybar a[aria-label^="specgate"]').count()],
      [false, 0],
    );
    await trust.click();
    await editor.status('specgate: 2 specs');
  });
});

test('without specgate it says what to do, and then finds the one on PATH', async (t) => {
  const repo = shop(t, PROJECT);
  await inEditor(repo, { path: [join(repo.home, 'bin')] }, async (editor, page) => {
    await editor.notice('neither in this project nor on PATH');
    await page.locator('.statusbar-item', { hasText: 'specgate: not installed' }).click();
    const again = page.getByRole('button', { name: 'Look again' });
    await again.waitFor();
    await editor.shoot('missing');

    install(repo, '../bin/specgate');
    const working = repo.read('../bin/specgate');
    repo.write({ '../bin/specgate': '#!/bin/sh\nexit 127\n' });
    await again.click();
    await editor.status('specgate: not running');
    await editor.shoot('stopped');
    repo.write({ '../bin/specgate': working });
    await editor.command('specgate: Restart');
    await editor.status('specgate: 2 specs');
  });
});
