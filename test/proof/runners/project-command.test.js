import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { assertStates, needs, project, reasonOf, runCommand } from '../../support/runners.js';

const ASSERT = "const assert = require('node:assert');";
const NODE = `${ASSERT} const { describe, it } = require('node:test');`;
const javaScript = (head, path = 'a.test.js') => ({
  checking: (total) => ({
    [path]: `${head}\ndescribe('sum', () => { it('carries', () => assert.strictEqual(41, ${total})); });`,
  }),
  skipping: { [path]: `${head}\nit.skip('carries', () => {});` },
});
const script = (command) => ({ 'package.json': { scripts: { test: 'npm run unit', unit: command } } });
const goTest = (body) => ({
  'a/a_test.go': `package a\nimport "testing"\nfunc TestCarries(t *testing.T) { ${body} }\n`,
});
const rustTest = (body, mark = '') => ({ 'src/lib.rs': `#[test] ${mark}\nfn carries() { ${body} }\n` });

const PROJECTS = {
  'node --test --test-reporter=tap': javaScript(NODE),
  'node --test --test-reporter=spec': javaScript(NODE),
  'jest --watchAll true --passWithNoTests': { ...javaScript(ASSERT), program: ['jest', 'bin/jest.js'] },
  'vitest --watch --passWithNoTests': {
    ...javaScript("import assert from 'node:assert'; import { describe, it } from 'vitest';"),
    program: ['vitest', 'vitest.mjs'],
  },
  'mocha --watch': { ...javaScript(ASSERT, 'test/a.js'), program: ['mocha', 'bin/mocha.js'] },
  'playwright test': {
    ...javaScript(`${ASSERT} const { test: it } = require('@playwright/test'), { describe } = it;`),
    program: ['@playwright/test', 'cli.js'],
  },
  pytest: {
    check: 'pytest --version',
    checking: (total) => ({ 'test_a.py': `def test_carries():\n    assert 41 == ${total}\n` }),
    skipping: { 'test_a.py': 'import pytest\ndef test_carries(): pytest.skip()\n' },
  },
  'go test ./...': {
    check: 'go version',
    files: { 'go.mod': 'module sum\n', 'b/b.go': 'package b\n' },
    checking: (total) => goTest(`if 41 != ${total} { t.Error("got 41, want 42") }`),
    skipping: goTest('t.Skip()'),
  },
  'cargo test': {
    check: 'cargo --version',
    files: { 'Cargo.toml': '[package]\nname = "sum"\nversion = "0.1.0"\n' },
    checking: (total) => rustTest(`assert_eq!(41, ${total});`),
    skipping: rustTest('', '#[ignore]'),
  },
};

for (const [command, { checking, skipping, program, check = 'true', files }] of Object.entries(PROJECTS)) {
  test(`${command}: passed, failed and skipped are told apart`, needs(check), async (t) => {
    const scratch = project(t, { ...files, ...script(command) }, program?.slice(0, 1));
    if (program) {
      mkdirSync(scratch.path('node_modules/.bin'));
      symlinkSync(`../${program.join('/')}`, scratch.path(`node_modules/.bin/${command.split(' ')[0]}`));
    }
    const runs = [];
    for (const tests of [checking(41), checking(42), skipping])
      runs.push(await runCommand(scratch.write(tests), program ? 'npm test' : command, { seconds: 60 }));
    assertStates(runs, ['passed', 'failed', 'no-tests']);
    if (command.includes('--passWithNoTests'))
      assertStates([await runCommand(scratch.write({ 'a.test.js': null }), 'npm test')], ['no-tests']);
    const { failures } = runs[1];
    assert.equal(failures.length, 1, JSON.stringify(runs[1]));
    assert.match(failures[0].name, /carries/i);
    assert.match(failures[0].assertion, /41[\s\S]*42|42[\s\S]*41/);
    assert.doesNotMatch(failures[0].assertion, /^\s*at /m);
  });
}

test('node --test with no file, or only an empty one, ran no test', async (t) => {
  const scratch = project(t, {});
  const run = (files) => runCommand(scratch.write(files), 'node --test');
  const runs = [
    await run({}),
    await run({ 'a.test.js': '// TODO' }),
    await run({ 'b.test.js': `${ASSERT} assert.ok(1);` }),
  ];
  assertStates(runs, ['no-tests', 'no-tests', 'passed']);
});

test('a script with node --test --watch runs once', async (t) => {
  const scratch = project(t, { ...script('node --test --watch'), ...javaScript(NODE).checking(41) });
  assertStates([await runCommand(scratch, 'npm test', { seconds: 15 })], ['passed']);
});

test('pytest that finds nothing ran no test', needs('pytest --version'), async (t) => {
  assertStates([await runCommand(project(t, {}), 'pytest')], ['no-tests']);
});

test('go with no test in any package ran none', needs('go version'), async (t) => {
  const scratch = project(t, PROJECTS['go test ./...'].files);
  const runs = [
    await runCommand(scratch, 'go test ./...'),
    await runCommand(scratch.write(goTest('')), 'go test ./...'),
  ];
  assertStates(runs, ['no-tests', 'passed']);
});

test('for unknown output the exit status decides, and a failure shows its end without frames', async (t) => {
  const scratch = project(t, { 'check.js': "throw new Error('no database');" });
  const runs = [
    await runCommand(scratch, 'echo fine'),
    await runCommand(scratch, 'node check.js'),
    await runCommand(scratch, 'exit 5'),
  ];
  assertStates(runs, ['passed', 'failed', 'failed']);
  assert.match(reasonOf(runs[1]), /Error: no database$/);
});

test('a missing program, or missing packages, is not a failed test', async (t) => {
  const scratch = project(t, {
    'web/package.json': { scripts: { test: 'no-such-runner' }, devDependencies: { any: '*' } },
  });
  const runs = [await runCommand(scratch, 'no-such-runner'), await runCommand(scratch, 'cd web && npm test')];
  assertStates(runs, ['not-installed', 'not-installed']);
  assert.equal(runs[1].fix, 'cd web && npm install');
});
