import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chooseRunner } from '../../../src/proof/runners/choose.ts';
import { pytestInstallCommand } from '../../../src/proof/runners/missing-packages.ts';
import { installCommand } from '../../../src/proof/runners/project.ts';
import { scriptsReached, settingsIn } from '../../../src/proof/runners/scripts.ts';
import { treeOf } from '../../support/in-memory.js';

const testedBy = (script) => ({ 'package.json': { scripts: { test: script } } });

/** The test file, its text, the other files, and the runner with its folder. */
const CHOICES = [
  ['a.test.js', "import { it } from '@jest/globals';", testedBy('react-scripts test'), 'react-scripts '],
  ['a.test.js', "import { it } from 'vitest';", testedBy('jest'), 'vitest '],
  ['a.spec.js', '', testedBy('karma start'), undefined],
  ['api/a.test.js', '', { ...testedBy('node --test'), 'api/package.json': 'null' }, 'node api'],
  ['a.test.js', '// '.repeat(4e6), testedBy('mocha'), 'mocha '],
  ['app/src/test/ATest.kt', '', { 'app/build.gradle.kts': '' }, 'gradle app'],
  ['app/src/test/ATest.java', '', { 'pom.xml': '' }, 'maven '],
  ['ATest.java', '', {}, 'junit '],
  ['ATest.kt', '', {}, undefined],
  ['api/tests/test_a.py', '', { 'api/tox.ini': '' }, 'pytest api'],
  ['core/tests/a.rs', '', { 'core/Cargo.toml': '' }, 'cargo core'],
  ['a.rs', '', {}, undefined],
];

for (const [path, text, files, expected] of CHOICES) {
  test(`${path} beside ${JSON.stringify(files)} is run by ${expected}`, async () => {
    const choice = await chooseRunner(treeOf({ [path]: text, ...files }), path);
    assert.equal(choice && `${choice.runner} ${choice.folder}`, expected);
  });
}

test("an install command is the project's own, and safe in any folder", async () => {
  const pytest = (lock) => pytestInstallCommand(treeOf({ [`api/${lock}`]: '' }), 'api');
  assert.deepEqual(await Promise.all(['uv.lock', 'poetry.lock', 'tox.ini'].map(pytest)), [
    'cd api && uv sync',
    'cd api && poetry install',
    'python3 -m pip install pytest',
  ]);
  assert.equal(
    await installCommand(treeOf({ 'pnpm-lock.yaml': '' }), '-web', 'tsx'),
    'cd ./-web && pnpm add -D tsx',
  );
});

test('scripts are followed through shorthands and wildcards, and options are read in both forms', () => {
  const scripts = { test: 'concurrently npm:test:*', 'test:a': 'jest', 'test:b': 'mocha', lint: 'eslint' };
  assert.deepEqual(scriptsReached('npm t', { scripts }), [scripts.test, 'jest', 'mocha']);
  const known = { valued: ['--config'], switches: /^-i$/ };
  assert.deepEqual(settingsIn(['--config=a.js', '--watch', '-i', '--config', 'b.js'], known), [
    '--config=a.js',
    '-i',
    '--config',
    'b.js',
  ]);
});
