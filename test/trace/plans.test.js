import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KIRO, traceOf } from './support.js';

const SPECS = { '.kiro/specs/cart/requirements.md': KIRO, '.kiro/specs/bill/requirements.md': KIRO };
const TASK = '- [x] 1. Write `unit/sum.test.js`.\n';
const citing = (comment) => ({ 'test/unit/sum.test.js': `// ${comment}\ntest('a', f);\n` });
const outcome = async (files) => {
  const { covered, kinds } = await traceOf({ ...SPECS, ...files });
  return [...covered, ...kinds];
};

test('a test belongs to the spec whose tasks name its file', async () => {
  const files = { '.kiro/specs/cart/tasks.md': TASK, ...citing('Req 1.1') };
  assert.deepEqual(await outcome(files), ['cart#1.1']);
  assert.deepEqual(await outcome({ ...files, ...citing('Feature: bill, Req 1.1') }), ['bill#1.1']);
});

test('a name decides nothing if two specs give it, or two files have it', async () => {
  const files = { '.kiro/specs/cart/tasks.md': TASK, ...citing('Req 1.1') };
  assert.deepEqual(await outcome({ ...files, '.kiro/specs/bill/design.md': TASK }), ['ambiguous']);
  assert.deepEqual(await outcome({ ...files, 'web/unit/sum.test.js': "test('b', f);\n" }), ['ambiguous']);
});

test('an id that the planning spec lacks is not credited to another', async () => {
  const bill = KIRO.replace('Requirement 2', 'Requirement 3');
  const files = { '.kiro/specs/cart/tasks.md': TASK, '.kiro/specs/bill/requirements.md': bill };
  assert.deepEqual(await outcome({ ...files, ...citing('Req 3.1') }), ['ambiguous']);
});

test("a property's number and title find its design", async () => {
  const design = (title) => `### Property 1: ${title}\n\n**Validates: Requirements 2.2**\n`;
  const designs = {
    '.kiro/specs/cart/design.md': design('Totals never fall'),
    '.kiro/specs/bill/design.md': design('Totals are rounded'),
  };
  assert.deepEqual(await outcome({ ...designs, ...citing('Property 1: Totals are rounded') }), ['bill#2.2']);
  assert.deepEqual(await outcome({ ...designs, ...citing('Property 1: Totals match lines') }), []);
});

test('ids are read after the Japanese, Chinese and Spanish for "requirement"', async () => {
  const files = {
    '.kiro/specs/cart/tasks.md': TASK,
    ...citing('合計（要件1.1）、需求：1.2, Requisitos 2.1'),
  };
  assert.deepEqual(await outcome(files), ['cart#1.1', 'cart#1.2', 'cart#2.1']);
});

test('a property that was renumbered covers nothing, and says so', async () => {
  const design = {
    '.kiro/specs/cart/design.md': '### Property 1: Totals\n\n**Validates: Requirements 2.2**\n',
  };
  assert.deepEqual(await outcome({ ...design, ...citing('Feature: cart, Property 1: Lines stay') }), [
    'unmatched',
  ]);
});

test('the last spec of a project is not credited with the tests of those that are gone', async () => {
  const files = {
    '.kiro/specs/cart/requirements.md': KIRO,
    'old.test.js': "// Feature: old-a, Req 1.2\ntest('a', f);\n// Feature: old-b, Req 1.2\ntest('b', f);\n",
    ...citing('Req 1.1'),
  };
  assert.deepEqual((await traceOf(files)).covered, []);
  assert.deepEqual((await traceOf({ ...files, '.kiro/specs/cart/tasks.md': TASK })).covered, ['cart#1.1']);
});

test('a tag may join a spec and an id with a colon', async () => {
  const source = '@pytest.mark.req("bill:2.1")\ndef test_a():\n    pass\n';
  assert.deepEqual(await outcome({ 'test_a.py': source }), ['bill#2.1']);
});

test("a spec's bare name beside an id decides for the file", async () => {
  const files = { '.kiro/specs/late-fees/requirements.md': KIRO, ...citing('late-fees Req 1.1\n// Req 2.1') };
  assert.deepEqual(await outcome(files), ['late-fees#1.1', 'late-fees#2.1']);
});

test("a folder with a spec's name is not that spec's if other specs plan its tests", async () => {
  const source = "// Req 1.1\ntest('a', f);\n";
  const files = {
    '.kiro/specs/bill/tasks.md': TASK,
    'cart/unit/sum.test.js': source,
    'cart/b.test.js': source,
  };
  assert.deepEqual(await outcome(files), ['bill#1.1', 'ambiguous']);
});
