import assert from 'node:assert/strict';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertJudges, PACKAGE_JSON } from '../support/install.js';
import { copyPackage } from '../support/package.js';
import { PROJECT_ROOT, scratchRepo } from '../support/repo.js';
import { yamlSpec } from '../support/rune.js';

const filesBelow = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).isFile());

test('the packed package', async (t) => {
  const repo = scratchRepo(t, PACKAGE_JSON).record({ 'fee.rune': yamlSpec() });
  const [home, compiled] = ['', '/dist/compiled'].map((part) => repo.path(`node_modules/specgate${part}`));
  // A copy without scripts, since npm would rebuild the bundle that other tests are running.
  const source = copyPackage(join(repo.home, 'source'));
  repo.write({
    '../source/package.json': { ...JSON.parse(repo.read('../source/package.json')), scripts: {} },
    '../source/dist/compiled/chunk': 'bytecode',
  });
  const archive = repo
    .run('npm', ['pack', '--offline', '--silent', '--pack-destination', '..', source])
    .stdout.trim();
  mkdirSync(home, { recursive: true });
  repo.run('tar', ['-xzf', `../${archive}`, '-C', home, '--strip-components=1']);
  symlinkSync(join(PROJECT_ROOT, 'node_modules/husky'), repo.path('node_modules/husky'));
  const assertChecks = () => {
    const { status, output } = repo.run(process.execPath, [
      join(home, 'bin/specgate.js'),
      'check',
      'fee.rune',
      '--no-cache',
    ]);
    assert.equal(status, 0, output);
    assert.match(output, /1 spec/);
  };

  await t.test('is small, holds no bytecode, and needs no package but husky', () => {
    assert.ok(filesBelow(home).reduce((sum, file) => sum + statSync(file).size, 0) < 10_000_000);
    assert.equal(existsSync(compiled), false);
    const { dependencies } = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'));
    assert.deepEqual(Object.keys(dependencies), ['husky']);
  });

  await t.test('has the licences of what it bundles', () => {
    const notices = readFileSync(join(home, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['simple-git', 'remark-parse', 'micromark', 'yaml', '@vscode/tree-sitter-wasm'])
      assert.match(notices, new RegExp(`^${name} \\d[^]{0,400}Copyright`, 'm'));
  });

  await t.test('keeps its compiled code from the first run on', () => {
    assertChecks();
    assert.ok(filesBelow(compiled).length > 5);
    assertChecks();
  });

  await t.test('does the main job', () => {
    assert.equal(repo.run(process.execPath, [join(home, 'bin/specgate.js'), 'init', '--yes']).status, 0);
    assertJudges(repo.write({ '.git/specgate': null }));
  });

  await t.test('runs when that code is damaged, or cannot be kept', () => {
    for (const file of filesBelow(compiled)) writeFileSync(file, readFileSync(file).subarray(0, 50));
    assertChecks();
    rmSync(compiled, { recursive: true });
    writeFileSync(compiled, '');
    assertChecks();
  });
});
