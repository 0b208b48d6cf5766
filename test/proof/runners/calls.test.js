// What specgate asks of a runner, and makes of its answer. Scripts stand in for the runners here, and the files
// that end in .heavy.js use the real ones.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { test } from 'node:test';
import { runBatch } from '../../../src/proof/runners/batch.ts';
import { consoleCommands } from '../../../src/proof/runners/frameworks/junit-tools.ts';
import { jsonLines } from '../../../src/proof/runners/read/json.ts';
import { writeScript } from '../../support/install.js';
import { assertStates, project, reasonOf, runFiles, useVariables } from '../../support/runners.js';

const NOTE_WORDS = '#!/bin/sh\necho "$@" >>../words\n';
const suite = (...cases) => `<testsuite>${cases.join('')}</testsuite>`;

test("Gradle's wrapper gets the task of each source set, and each class its own result", async (t) => {
  const tests = {
    'src/test/java/GoodTest.java': 'package shop;\nclass GoodTest {}',
    'src/integrationTest/java/BadTest.kt': 'package shop\nclass BadTest',
  };
  const scratch = project(t, { ...tests, 'build.gradle': '' });
  const report = suite(
    '<testcase classname="shop.GoodTest$Inner" name="adds"/>',
    '<testcase classname="shop.BadTest" name="adds"><failure message="expected 42"/></testcase>',
  );
  writeScript(
    scratch,
    'gradlew',
    `${NOTE_WORDS}mkdir build\necho '${report}' >"$TEST_RESULTS_FOLDER/a.xml"\nexit 1\n`,
  );
  const runs = await runFiles(scratch, Object.keys(tests));
  assertStates(runs, ['passed', 'failed']);
  assert.equal(reasonOf(runs[1]), 'expected 42');
  assert.match(scratch.read('../words'), / test --tests shop\.GoodTest .* integrationTest --tests .*\n$/);
});

test("Maven's report of an earlier run is no proof", async (t) => {
  const report = 'target/surefire-reports/TEST-ATest.xml';
  const scratch = project(t, {
    'pom.xml': '',
    'ATest.java': 'class ATest {}',
    [report]: suite('<testcase classname="ATest" name="adds"/>'),
  });
  writeScript(scratch, 'mvnw', `#!/bin/sh\n[ -e ${report} ] || echo '${suite()}' >${report}\n`);
  assertStates(await runFiles(scratch, ['ATest.java']), ['no-tests']);
});

test('the console launcher gets a subcommand from JUnit 6 on', () => {
  const executes = (version) =>
    consoleCommands(`console-${version}.jar`, 'out', [], [])[1].includes('execute');
  assert.deepEqual(['1.9.3', '6.0.0'].map(executes), [false, true]);
});

for (const [path, files, programs] of [
  ['tests/shop/cart.rs', { 'tests/shop/main.rs': '' }, '--test=shop'],
  ['tests/common/mod.rs', {}, '--tests'],
  ['tests/a.rs', { 'Cargo.toml': '[[test]]\nname = "other"\n' }, '--tests'],
  ['src/cart.rs', { 'src/main.rs': '' }, '--bins'],
  ['src/cart.rs', {}, '--tests'],
]) {
  test(`cargo builds ${programs} for ${path} beside ${JSON.stringify(files)}`, async (t) => {
    const scratch = project(t, { 'Cargo.toml': '', [path]: '', ...files });
    writeScript(scratch, '../bin/cargo', NOTE_WORDS);
    useVariables(t, { PATH: scratch.path('../bin') + delimiter + process.env.PATH });
    await runFiles(scratch, [path]);
    assert.equal(scratch.read('../words'), `test --no-fail-fast ${programs}\n`);
  });
}

test('Playwright without its browser is not a failed test, and an old one gets no new option', async (t) => {
  const report = { errors: [{ message: "Executable doesn't exist at /browsers" }] };
  const scratch = project(t, {
    'a.spec.js': "require('@playwright/test');",
    'package.json': { scripts: { test: 'node --no-warnings node_modules/.bin/playwright test' } },
    'node_modules/@playwright/test/package.json': { version: '1.49.0' },
    'node_modules/@playwright/test/cli.js': `const { writeFileSync } = require('node:fs');
      writeFileSync('../words', [...process.execArgv, ...process.argv].join(' '));
      writeFileSync(process.env.PLAYWRIGHT_JSON_OUTPUT_FILE, ${JSON.stringify(JSON.stringify(report))});`,
  });
  const [{ state, fix }] = await runFiles(scratch, ['a.spec.js']);
  assert.deepEqual([state, fix], ['not-installed', 'npx playwright install']);
  assert.match(scratch.read('../words'), /^--no-warnings /);
  assert.doesNotMatch(scratch.read('../words'), /--update-snapshots/);
});

test('a runner that crashes before its report has failed, with what it printed', async (t) => {
  const scratch = project(t, {
    'a.spec.js': "require('@playwright/test');",
    'node_modules/@playwright/test/package.json': { version: '1.50.0' },
    'node_modules/@playwright/test/cli.js': "throw new Error('no config');",
  });
  const runs = await runFiles(scratch, ['a.spec.js']);
  assertStates(runs, ['failed']);
  assert.match(reasonOf(runs[0]), /no config/);
});

test('a runner that does not end times out, and a line that it left half written is passed over', async (t) => {
  const scratch = project(t, { 'a.test.js': 'setInterval(() => {}, 1000);' });
  assertStates(await runFiles(scratch, ['a.test.js'], { seconds: 0.3 }), ['timed-out']);
  assert.deepEqual(jsonLines('{"a":1}\n{"b":'), [{ a: 1 }]);
});

test('packages that were installed during a run are not removed with what the runner made', async (t) => {
  const scratch = project(t, {});
  const byproducts = ['node_modules', 'target'].map((name) => scratch.path(name));
  const runner = async () => ({
    commands: ['run'],
    byproducts,
    read: () => ({ results: [], isComplete: true }),
  });
  await runBatch(runner, { root: scratch.root, targets: [{ path: 'a' }], attempt: 0 }, async () => {
    scratch.write({ 'node_modules/a/index.js': '', 'target/a': '' });
    return { exitCode: 0, output: '' };
  });
  assert.deepEqual(byproducts.map(existsSync), [true, false]);
});
