import assert from 'node:assert/strict';
import { test } from 'node:test';
import { testSettings } from '../../support/framework-tests.js';
import { assertStates, project, runFiles } from '../../support/runners.js';

const NODE = "const { describe, it, before } = require('node:test');\n";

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
  "another runner's tests are not failed under ours": {
    tests: {
      'a.test.ts': ["import { test } from 'bun:test';", 'no-runner'],
      'a.cy.js': ["it('a', () => {});", 'no-runner'],
    },
  },
};

testSettings(CASES);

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
