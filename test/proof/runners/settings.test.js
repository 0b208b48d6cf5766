import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertStates, project, reasonOf, runFiles } from '../../support/runners.js';

const VITEST = "import { expect, it } from 'vitest';\n";
const NODE = "const { describe, it, before } = require('node:test');\n";

/** Each case has the project's other files, its packages, and its test files with the state that each must get. */
const CASES = {
  'node:test takes the options and variables of the test script': {
    files: {
      'package.json': { scripts: { test: 'MODE=test node -r ./setup.js --test --watch test/' } },
      'setup.js': 'global.ready = process.env.MODE;',
    },
    tests: { 'a.test.js': [`${NODE}it('is set up', () => ready.length);`, 'passed'] },
  },
  'node:test reads TypeScript through tsx': {
    packages: ['tsx'],
    tests: {
      'a.test.ts': ["import { it } from 'node:test';\nenum A { b }\nit('reads', () => {});", 'passed'],
    },
  },
  'node:test: plain scripts, helpers, hooks and todo': {
    files: { 'helper.js': `${NODE}module.exports = (body) => it('shared', body);` },
    tests: {
      'plain.js': ["require('node:assert').equal(1, 1);", 'passed'],
      'helped.test.js': ["require('./helper.js')(() => {});", 'passed'],
      'half.test.js': [
        `${NODE}it('own', () => {}); require('./helper.js')(() => { throw new Error('no'); });`,
        'failed',
      ],
      'hook.test.js': [
        `${NODE}describe('a', () => { before(() => { throw new Error('no'); }); it('b', () => {}); });`,
        'failed',
      ],
      'todo.test.js': [
        `${NODE}it.todo('a'); describe('b', () => {}); it('c', (t) => t.test('d', { skip: true }));`,
        'no-tests',
      ],
    },
  },
  'node:test: packages that were never installed': {
    files: { 'package.json': { dependencies: { express: '*' } } },
    tests: { 'a.test.js': [`${NODE}require('express');`, 'not-installed'] },
  },
  'Jest: each package has its own config, and a second script its own files': {
    packages: ['jest'],
    files: {
      'api/package.json': {
        scripts: { test: 'jest --coverage', 'test:e2e': 'jest --config e2e.json' },
        jest: { globals: { A: 1 }, collectCoverage: true },
      },
      'api/e2e.json': { testRegex: 'e2e-spec.js$', globals: { B: 1 } },
    },
    tests: {
      'api/a.test.js': ["it('a', () => expect(A).toBe(1));", 'passed'],
      'api/b.e2e-spec.js': ["it('b', () => expect(B).toBe(1));", 'passed'],
      'api/snapshot.test.js': ["it('c', () => expect(1).toMatchSnapshot());", 'failed'],
    },
  },
  'Vitest: like names, unhandled errors and snapshots': {
    packages: ['vitest'],
    files: { 'a.test.tsx': `${VITEST}it('other', () => expect(1).toBe(2));` },
    tests: {
      'a.test.ts': [`${VITEST}it('a', () => {});`, 'passed'],
      'late.test.ts': [
        `${VITEST}it('b', async () => { Promise.reject(new Error('late')); await new Promise((go) => setTimeout(go, 20)); });`,
        'failed',
      ],
      'snapshot.test.ts': [`${VITEST}it('c', () => expect(1).toMatchSnapshot());`, 'failed'],
    },
  },
  "Mocha: the config's other files stay out, and `only` hides no file": {
    packages: ['mocha'],
    files: {
      'package.json': { scripts: { test: 'mocha --ui tdd' }, mocha: { spec: 'test/*.js', bail: true } },
      'test/broken.js': 'missing();',
    },
    tests: {
      'test/a.js': ["test.only('a', () => {});", 'passed'],
      'test/b.js': ["test('b', () => {});", 'passed'],
    },
  },
  'Playwright: a test function from a fixtures file, and snapshots': {
    packages: ['@playwright/test'],
    files: {
      'e2e/playwright.config.ts': 'export default { reporter: "html" };',
      'e2e/fixtures.ts': "export * from '@playwright/test';",
    },
    tests: {
      'e2e/a.spec.ts': ["import { test } from './fixtures';\ntest('a', () => {});", 'passed'],
      'e2e/b.spec.ts': [
        "import { test, expect } from './fixtures';\ntest('b', () => expect('x').toMatchSnapshot());",
        'failed',
      ],
    },
  },
  "another runner's tests are not failed under ours": {
    tests: {
      'a.test.ts': ["import { test } from 'bun:test';", 'no-runner'],
      'a.cy.js': ["it('a', () => {});", 'no-runner'],
    },
  },
};

for (const [name, { files, packages, tests }] of Object.entries(CASES)) {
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

test('one call serves all files, and a file that is named twice runs once', async (t) => {
  const source = `${NODE}it('a', () => require('node:fs').appendFileSync('../calls', process.ppid + ' '));`;
  const scratch = project(t, { 'a.test.js': source, 'b.test.js': source });
  assertStates(await runFiles(scratch, ['a.test.js', 'b.test.js', 'a.test.js']), [
    'passed',
    'passed',
    'passed',
  ]);
  assert.match(scratch.read('../calls'), /^(\d+ )\1$/);
});

test('a failed exit that no test explains is a failure', async (t) => {
  const files = {
    'package.json': { jest: { globalTeardown: './end.js' }, devDependencies: { jest: '*' } },
    'end.js': "module.exports = () => { throw new Error('rows were left'); };",
    'a.test.js': "it('a', () => {});",
  };
  const runs = await runFiles(project(t, files, ['jest']), ['a.test.js']);
  assertStates(runs, ['failed']);
  assert.match(reasonOf(runs[0]), /rows were left/);
});
