import assert from 'node:assert/strict';
import { test } from 'node:test';
import { javaScript, script, testCommands } from '../../support/command-tests.js';
import { ASSERT } from '../../support/framework-tests.js';
import { assertStates, project, reasonOf, runCommand } from '../../support/runners.js';

const NODE = `${ASSERT} const { describe, it } = require('node:test');`;

const PROJECTS = {
  'node --test --test-reporter=tap': javaScript(NODE),
  'node --test --test-reporter=spec': javaScript(NODE),
};

testCommands(PROJECTS);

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

test('a failure counts where the command can hide it, or where nothing passed', async (t) => {
  const scratch = project(t, { mixed: '# pass 2\n# fail 1\n', failed: 'Tests:       1 failed, 1 total\n' });
  const runs = [];
  for (const command of ['cat mixed; true', 'cat mixed || true', 'cat failed', 'cat mixed'])
    runs.push(await runCommand(scratch, command));
  assertStates(runs, ['failed', 'failed', 'failed', 'passed']);
});

test("status 5 means that no test ran only if it is pytest's", async (t) => {
  assertStates([await runCommand(project(t, {}), 'exit 5 # pytest')], ['no-tests']);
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
