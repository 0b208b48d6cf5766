import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertStates, project, reasonOf, runFiles } from './runners.js';

export const ASSERT = "const assert = require('node:assert');";

/** The tests that each JavaScript framework must pass. `head` gives a test file `assert`, `describe` and `it`. */
export function testFramework(name, { head, packages = [] }) {
  const manifest = {
    'package.json': { devDependencies: Object.fromEntries(packages.map((each) => [each, '*'])) },
  };
  const passing = `${head}\nit('adds', () => assert.equal(1 + 1, 2));\n`;

  test(`${name}: each file gets its own result`, async (t) => {
    const files = {
      'good.test.js': `${passing}it.skip('later', () => {});`,
      'bad.test.js': `${passing}describe('sum', () => {\n  it('carries', () => assert.strictEqual(40 + 1, 42));\n});`,
      'empty.test.js': `${name === 'playwright' ? head : ''}// TODO: assert(something)\n`,
      'skipped.test.js': `${head}\ndescribe('sum', () => { it.skip('one day', () => {}); });`,
      'broken.test.js': `${head}\nthrow new Error('no database');`,
      'app/[id]/(shop) {a,b}/route.test.js': passing,
      '-dash.test.js': passing,
    };
    const runs = await runFiles(project(t, { ...manifest, ...files }, packages), Object.keys(files));
    assertStates(runs, ['passed', 'failed', 'no-tests', 'no-tests', 'failed', 'passed', 'passed']);
    const [good, bad, , skipped, broken] = runs;
    assert.deepEqual(good, { state: 'passed', passed: 1, failures: [], skipped: ['later'] });
    const [{ assertion, ...place }] = bad.failures;
    assert.deepEqual(
      [bad.failures.length, place],
      [1, { name: 'sum > carries', file: 'bad.test.js', line: 4 }],
    );
    assert.match(assertion, /41[\s\S]*42|42[\s\S]*41/);
    assert.doesNotMatch(assertion + reasonOf(broken), /^\s*at /m);
    assert.deepEqual(skipped.skipped, ['sum > one day']);
    assert.match(reasonOf(broken), /no database/);
  });

  test(`${name}: a file that ends the process spoils no other`, async (t) => {
    const files = {
      'exits.test.js': `${passing}it('quits', () => process.exit(3));`,
      'good.test.js': passing,
    };
    assertStates(await runFiles(project(t, { ...manifest, ...files }, packages), Object.keys(files)), [
      'failed',
      'passed',
    ]);
  });

  if (packages.length > 0) {
    test(`${name}: a missing runner comes with the command that installs it`, async (t) => {
      const scratch = project(t, {
        'web/package.json': manifest['package.json'],
        'web/yarn.lock': '',
        'web/a.test.js': passing,
      });
      const [{ state, fix }] = await runFiles(scratch, ['web/a.test.js']);
      assert.deepEqual([state, fix], ['not-installed', 'cd web && yarn install']);
    });
  }
}

/** Each case has the project's other files, its packages, and its test files with the state that each must get. */
export function testSettings(cases) {
  for (const [name, { files, packages, tests }] of Object.entries(cases)) {
    test(name, async (t) => {
      const entries = Object.entries(tests);
      const scratch = project(
        t,
        { ...files, ...Object.fromEntries(entries.map(([path, [text]]) => [path, text])) },
        packages,
      );
      assertStates(
        await runFiles(scratch, Object.keys(tests)),
        entries.map(([, [, state]]) => state),
      );
    });
  }
}
