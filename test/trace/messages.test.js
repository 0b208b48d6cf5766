import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SPEC_KIT, traceOf } from './support.js';

const FILES = {
  js: (line) => ({ 'a.test.js': `test('a', () => {\n  ${line}\n});\n` }),
  go: (line) => ({ 'a_test.go': `func TestA(t *testing.T) {\n\t${line}\n}\n` }),
  py: (line) => ({ 'test_a.py': `def test_a():\n    ${line}\n` }),
  rs: (line) => ({ 'tests/a.rs': `#[test]\nfn a() {\n    ${line}\n}\n` }),
};
const MESSAGES = [
  ['js', "assert.equal(f(1, 2), 3, 'FR-001: it adds');"],
  ['js', "expect(total, 'per FR-001').toBe(3);"],
  ['js', "assert.ok(\n    isKept,\n    'kept (FR-001)',\n  );"],
  ['go', 't.Fatalf("got %d (FR-001)", got)'],
  ['go', 'require.NoError(t, err, "FR-001 allows it")'],
  ['py', 'assert f(a, b) == 3, f"FR-001: got {a}"'],
  ['py', 'assert kept, (\n        "lost, against FR-001"\n    )'],
  ['rs', 'assert_eq!(got, 3, "FR-001");'],
];
const DATA = [
  ['js', "assert.equal(parse(text), 'FR-001: it adds');"],
  ['js', "expect(text).toContain('FR-001: it adds');"],
  ['js', "assert.ok(has(text, 'FR-001'));"],
  ['js', "assert.ok(isKept);\n  save(1, 2, 'FR-001');"],
  ['go', 'assert.Equal(t, got, "FR-001")'],
  ['go', 'assert.EqualError(t, err, "FR-001 is missing")'],
  ['py', 'assert ids == ["FR-002", "FR-001"]'],
  ['py', 'assert kept\n    a, b = 1, "FR-001"'],
];

for (const [cases, expected] of [
  [MESSAGES, ['001-shop#FR-001']],
  [DATA, []],
])
  for (const [language, line] of cases)
    test(`${expected.length > 0 ? 'a message' : 'data'}: ${line.replace(/\s+/g, ' ')}`, async () => {
      const { covered } = await traceOf({ 'specs/001-shop/spec.md': SPEC_KIT, ...FILES[language](line) });
      assert.deepEqual(covered, expected);
    });
