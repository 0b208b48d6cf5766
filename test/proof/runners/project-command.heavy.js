import { test } from 'node:test';
import { javaScript, testCommands } from '../../support/command-tests.js';
import { ASSERT } from '../../support/framework-tests.js';
import { assertStates, project, runCommand } from '../../support/runners.js';
import { needs } from '../../support/toolchains.js';

const goTest = (body) => ({
  'a/a_test.go': `package a\nimport "testing"\nfunc TestCarries(t *testing.T) { ${body} }\n`,
});
const rustTest = (body, mark = '') => ({ 'src/lib.rs': `#[test] ${mark}\nfn carries() { ${body} }\n` });

const PROJECTS = {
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

testCommands(PROJECTS);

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
