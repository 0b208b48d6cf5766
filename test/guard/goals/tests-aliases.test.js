import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareTrees } from '../../support/test-edits.js';

const rulesFor = async (heading, from, to) => {
  const text = `${heading}\ncheck('locks', () => {\n  expect(tries()).toBe(5);\n});\n`;
  const { edits } = await compareTrees({ 'a.test.ts': text }, { 'a.test.ts': text.replace(from, to) });
  return edits.map(({ rule }) => rule);
};

for (const heading of [
  "const check = require('node:test');",
  "import check from 'ava';",
  "import { expect, test as check } from 'vitest';",
  'const check = base.extend<Fixtures>({});',
]) {
  test(`a test is known under another name: ${heading}`, async () => {
    assert.deepEqual(await rulesFor(heading, "check('locks", "check.skip('locks"), ['guard/weakened-test']);
    assert.deepEqual(await rulesFor(heading, 'toBe(5)', 'toBeDefined()'), ['guard/weakened-test']);
    assert.deepEqual(await rulesFor(heading, "'locks'", '"locks"'), []);
  });
}
