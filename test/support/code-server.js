import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { shellWord } from '../../src/core/escape.ts';
import { findOnPath } from '../../src/process/environment.ts';
import { ProcessGroup } from '../../src/process/group.ts';
import { launchBrowser } from './browser.js';
import { eventually } from './daemon.js';
import { PROJECT_ROOT } from './repo.js';

const PROGRAM = process.env.CODE_SERVER ?? findOnPath('code-server');
const VSIX = join(PROJECT_ROOT, 'editors', 'vscode', 'dist', 'specgate.vsix');
const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'window.autoDetectColorScheme': true,
  'chat.disableAIFeatures': true,
  'editor.autoClosingBrackets': 'never',
  'editor.autoClosingQuotes': 'never',
  'editor.minimap.enabled': false,
  'editor.quickSuggestions': { other: false, strings: false },
  'extensions.autoCheckUpdates': false,
  'files.autoSave': 'off',
  'git.enableSmartCommit': true,
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
};

/** VS Code, as code-server on loopback, with the built extension installed and the project open in Chromium. */
export class VsCode {
  static async open(repo, { isTrusted = true, path = [] } = {}) {
    assert.ok(PROGRAM, 'Put code-server on PATH, or name it in CODE_SERVER.');
    const password = randomUUID();
    const env = {
      ...repo.env,
      // conda-forge puts the Node that it needs beside it.
      PATH: [...path, dirname(PROGRAM), repo.env.PATH].join(delimiter),
      PASSWORD: password,
      // Without a gallery it asks no marketplace.
      EXTENSIONS_GALLERY: '{}',
    };
    repo.write({
      '../data/User/settings.json': SETTINGS,
      // The editor takes PATH from a login shell.
      '../.profile': `export PATH=${shellWord(env.PATH)}\n`,
      // Its git extension wants the identity in git's config.
      '../.gitconfig': '[user]\nname = Test\nemail = test@example.com\n',
    });
    const folders = [
      '--user-data-dir',
      join(repo.home, 'data'),
      '--extensions-dir',
      join(repo.home, 'extensions'),
    ];
    const installed = repo.run(PROGRAM, [...folders, '--install-extension', VSIX], { env });
    assert.equal(installed.status, 0, installed.output);

    const flags = ['telemetry', 'update-check', 'proxy', ...(isTrusted ? ['workspace-trust'] : [])];
    const server = new ProcessGroup({
      command: [
        PROGRAM,
        ...folders,
        '--bind-addr',
        '127.0.0.1:0',
        ...flags.map((flag) => `--disable-${flag}`),
      ],
      cwd: repo.home,
      env: { ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])), ...env },
    });
    const browser = await launchBrowser();
    repo.stoppers.push(
      () => browser.close(),
      () => server.stop({ withDetached: true }),
    );
    const [origin] = await eventually(
      () => /http:\/\/127\.0\.0\.1:\d+/.exec(server.output),
      () => server.output,
      120_000,
    );

    const context = await browser.newContext({
      viewport: { width: 1200, height: 720 },
      serviceWorkers: 'block',
    });
    await context.route(
      (url) => url.origin !== origin,
      (route) => route.abort(),
    );
    await context.request.post(`${origin}/login`, { form: { password }, maxRedirects: 0 });
    const page = await context.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(`${origin}/?folder=${repo.root}`);
    await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    return new VsCode(page);
  }

  constructor(page) {
    this.page = page;
    this.dialog = page.locator('.monaco-dialog-box');
  }

  status(text) {
    return this.page.locator('.statusbar-item', { hasText: text }).waitFor();
  }

  notice(text) {
    return this.page.locator('.notification-list-item-message', { hasText: text }).first().waitFor();
  }

  row(text) {
    return this.page.locator('.sidebar .monaco-list-row', { hasText: text }).first();
  }

  showSide(name) {
    return this.page.locator(`.activitybar li:has(a[aria-label^="${name}"])`).click();
  }

  /** Types into Quick Open, and picks the row with the label. */
  async pick(typed, label) {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(typed);
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  async openFile(path) {
    const name = path.split('/').at(-1);
    await this.pick(path, name);
    await this.page.locator(`.editor-instance .monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  /** Selects the next occurrence in the open file, and types over it. */
  async retype(old, text) {
    const { keyboard } = this.page;
    await keyboard.press('Control+f');
    await this.page.locator('.find-widget.visible textarea').first().fill(old);
    await this.page.locator('.find-widget .matchesCount', { hasText: /^\d+ of/ }).waitFor();
    await this.page.locator('.find-widget.visible .codicon-widget-close').click();
    await keyboard.type(text);
  }

  async press(label) {
    await this.dialog.getByRole('button', { name: label, exact: true }).click();
  }

  /** With SCREENSHOTS set to a folder, saves the window there in light and dark. */
  async shoot(name) {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    mkdirSync(folder, { recursive: true });
    for (const [colorScheme, theme] of [
      ['dark', 'vs-dark'],
      ['light', 'vs'],
    ]) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.locator(`.monaco-workbench.${theme}`).waitFor({ timeout: 180_000 });
      await this.page.screenshot({
        path: join(folder, `${name}-${colorScheme}.png`),
        animations: 'disabled',
      });
    }
  }
}
