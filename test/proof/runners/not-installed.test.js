import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathWithoutNode, writeScript } from '../../support/install.js';
import { assertStates, project, runCommand, runFiles, useVariables } from '../../support/runners.js';

/** A project on a machine that has only a shell. */
function bareProject(t, files) {
  const scratch = project(t, files);
  useVariables(t, { PATH: pathWithoutNode(scratch), JUNIT_CONSOLE_JAR: scratch.path('none.jar') });
  return scratch;
}

const JAVA = { 'ATest.java': 'class ATest {}' };
const PYTHON = { 'test_a.py': 'def test_a(): pass\n' };

/** The first file is the test. */
const FIXES = [
  [{ 'a_test.go': 'package a\nfunc TestA(t *testing.T) {}\n' }, /install Go/],
  [{ 'tests/a.rs': '', 'Cargo.toml': '' }, /install Rust/],
  [JAVA, /JUNIT_CONSOLE_JAR/],
  [{ ...JAVA, 'pom.xml': '' }, /install Maven/],
  [{ ...JAVA, 'build.gradle': '' }, /install Gradle/],
  [{ ...PYTHON, 'uv.lock': '' }, /^uv sync$/],
  [{ 'a.test.ts': '', 'package.json': { devDependencies: { tsx: '*' } } }, /^npm install$/],
  [{ 'a.test.js': '', 'package.json': { dependencies: { 'react-scripts': '*' } } }, /^npm install$/],
];

for (const [files, fix] of FIXES) {
  test(`${Object.keys(files).join(', ')} without its runner says what to install`, async (t) => {
    const runs = await runFiles(bareProject(t, files), Object.keys(files).slice(0, 1));
    assertStates(runs, ['not-installed']);
    assert.match(runs[0].fix, fix);
  });
}

test('a file that declares no test needs no runner', async (t) => {
  const files = { 'a_test.go': 'package a\n', 'ATest.java': '// later\n' };
  assertStates(await runFiles(bareProject(t, files), Object.keys(files)), ['no-tests', 'no-tests']);
});

test("the project's environment is asked for pytest first, and one without it is not a failed test", async (t) => {
  const scratch = bareProject(t, { ...PYTHON, 'poetry.lock': '' });
  for (const [program, words] of [
    ['../tools/python3', 'No module named pytest'],
    ['../tools/poetry', 'Command not found: pytest'],
    ['.venv/bin/pytest', 'No module named pytest'],
  ]) {
    writeScript(scratch, program, `#!/bin/sh\necho ${program} >../asked\necho "${words}"\nexit 1\n`);
    const [{ state, fix }] = await runFiles(scratch, ['test_a.py']);
    assert.deepEqual(
      [state, fix, scratch.read('../asked')],
      ['not-installed', 'poetry install', `${program}\n`],
    );
  }
  const { state, fix } = await runCommand(scratch, 'python3 -m pytest');
  assert.deepEqual([state, fix], ['not-installed', 'poetry install']);
});

test("a script's missing program is a package to install, and a missing module among packages is a failure", async (t) => {
  const scratch = project(t, {
    'package.json': { scripts: { test: 'no-such-runner' } },
    'a.test.js': "require('no-such-package');",
  });
  assertStates(await runFiles(scratch, ['a.test.js']), ['failed']);
  const { state, fix } = await runCommand(scratch.write({ 'node_modules/other/index.js': '' }), 'npm test');
  assert.deepEqual([state, fix], ['not-installed', 'npm install']);
});
