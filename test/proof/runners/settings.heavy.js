import assert from 'node:assert/strict';
import { test } from 'node:test';
import { testSettings } from '../../support/framework-tests.js';
import { assertStates, project, reasonOf, runFiles } from '../../support/runners.js';

const VITEST = "import { expect, it } from 'vitest';\n";

const CASES = {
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
};

testSettings(CASES);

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
