import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KIRO, SPEC_KIT, traceOf } from './support.js';

const above = (comment) => `${comment.replace(/^/gm, '// ')}\nit('a', () => {});\n`;

async function idsCitedBy(specs, code, path = 'tests/a.test.js') {
  const { covered } = await traceOf({ ...specs, [path]: code });
  return covered.map((reference) => reference.replace(/.*#/, '')).join(' ');
}

function eachComment(specs, rows) {
  for (const [comment, ids] of rows) {
    test(`${JSON.stringify(comment)} cites ${ids || 'nothing'}`, async () => {
      assert.equal(await idsCitedBy(specs, above(comment)), ids);
    });
  }
}

const SHOP = { '.kiro/specs/shop/requirements.md': KIRO };
const NUMBERED_SHOP = { 'specs/001-shop/spec.md': SPEC_KIT };

eachComment(SHOP, [
  ['Late bills (Req 2.2)', '2.2'],
  ['keeps order (requirements 1.2 and 2.3).', '1.2 2.3'],
  ['validation (req. 1.2/1.3)', '1.2 1.3'],
  ['as AC 1.2, R2.1 and REQ-2.3 say', '1.2 2.1 2.3'],
  ['**Validates: Requirements 1.2 (the sum), 2.2-2.3**', '1.2 2.2 2.3'],
  ['Validates: Requirements 1.2,\n  2.2', '1.2 2.2'],
  ['Requirements:\n- 1.2: the sum\n- 2.2 the rest', '1.2 2.2'],
  ['Requirements 2.1 through 2.3', '2.1 2.2 2.3'],
  ['Validates: Requirement 2', '2.1 2.1a 2.2 2.3'],
  ['see shop#1.2, 1.3', '1.2 1.3'],
  // An id is never widened.
  ['Validates: Requirements 1.1a', '1.1a'],
  ['Validates: Requirements 1.1(a)', '1.1a'],
  ['Validates: Requirement 2, AC 3', '2.3'],
  ['Validates: Requirement 2, criteria 3 and 1', '2.1 2.3'],
  ['Validates: Requirement 1: AC3, AC2', '1.2 1.3'],
  ['Validates: AC 2', ''],
  ['Requirement 2 criterion 2', '2.2'],
  ['Validates: Requirements 1.2b', ''],
  ['Validates: Requirements 1.2.1', ''],
  ['Validates: Requirements 1.x', ''],
  ['the sum (Req 2)', ''],
  // Other numbers are no ids.
  ['Covers 2 cases', ''],
  ['Requirements: 1.2, 2 servers', '1.2'],
  ['Req 2.1 - 3 retries', '2.1'],
  ['TODO: Req 1.2', ''],
  ['Req 1.2 is not covered here', ''],
  ['Req 1.2 is tested in sum.test.js', ''],
]);

eachComment(NUMBERED_SHOP, [
  ['rounds up, per FR-002.', 'FR-002'],
  ['FR-001/002', 'FR-001 FR-002'],
  ['(FR-001~003)', 'FR-001 FR-002 FR-003'],
  ['FR-001-FR-002', 'FR-001 FR-002'],
  ['FR-003a', 'FR-003a'],
  ['FR-002b and FR-001.2', ''],
  ['User Story 1, scenario 2', 'US1.2'],
  ['US1-AS1', 'US1.1'],
  ['Phase 3: US1', ''],
  ['Validates: US1', 'US1.1 US1.2'],
]);

const OPEN_SPEC = `## Purpose\n\nA shop.\n\n## Requirements\n
### Requirement: Keep carts (REQ-CART-001)\nThe shop SHALL keep carts.\n
#### Scenario: A guest returns\n- **WHEN** a guest returns\n- **THEN** the cart is kept\n
#### Scenario: A month passes\n- **WHEN** a month passes\n- **THEN** the cart is gone\n`;
const [GUEST, MONTH] = ['a-guest-returns', 'a-month-passes'].map((name) => `keep-carts-req-cart-001/${name}`);

eachComment({ 'openspec/specs/carts/spec.md': OPEN_SPEC }, [
  ['Scenario: A guest returns', GUEST],
  ['@spec openspec/specs/carts/spec.md#scenario-a-month-passes', MONTH],
  ['@spec openspec/specs/carts/spec.md#REQ-CART-001', `${GUEST} ${MONTH}`],
  ['@spec openspec/specs/carts/spec.md', ''],
  ['Scenario: A guest', ''],
]);

for (const [path, code, ids] of [
  ['a.test.js', "it('rounds (FR-002)', () => {});", 'FR-002'],
  ['a.test.js', "it('a', () => {\r\n  run(); // FR-002\r\n});\r\n", 'FR-002'],
  ['a.test.js', "it('a', () => {\n  match(/[/`'\"]/);\n  // FR-002\n});", 'FR-002'],
  ['test_a.py', 'def test_a():\n    """Rounds up (FR-002)."""\n', 'FR-002'],
  ['test_a.py', 'def test_fr_002_rounds():\n    pass\n', 'FR-002'],
  [
    'a_test.go',
    'func TestFR002(t *testing.T) {\n\tx := T{\n\t\tname: "empty (FR-001)",\n\t}\n}',
    'FR-001 FR-002',
  ],
  ['a_spec.rb', "it 'rounds per FR-002' do\nend", 'FR-002'],
  // Data, and what does not run.
  ['a.test.js', "it('a', () => {\n  parse('FR-002', `\n// Validates: FR-001\n`);\n});", ''],
  ['test_a.py', 'def test_a():\n    parse(\n        """FR-002"""\n    )\n', ''],
  ['a.test.js', "// FR-001\n// it('FR-002: a', () => {\n// });\nit('b', () => {});", ''],
  ['a.test.js', "describe('FR-002', () => {\n  it.skip('a', () => {});\n});", ''],
  ['a.test.js', "// FR-002\nimport 'a';\nit.todo('a');", ''],
  ['test_a.py', 'def test_a():\n    """FR-002"""\n    pytest.skip("later")\n', ''],
  ['fixtures.js', '// Validates: FR-002\nexport const cart = {};', ''],
]) {
  test(`${JSON.stringify(code)} cites ${ids || 'nothing'}`, async () => {
    assert.equal(await idsCitedBy(NUMBERED_SHOP, code, `tests/${path}`), ids);
  });
}

test('a property cites what the design says that it validates, if their titles agree', async () => {
  const design =
    '### Property 1: Totals add up\n\n**Validates: Requirements 1.2**\n\n### Property 2: Carts expire\n\n**Validates: Requirements 2.2**\n';
  const specs = { ...SHOP, '.kiro/specs/shop/design.md': design };
  assert.equal(await idsCitedBy(specs, above('Feature: shop, Property 1: totals add up')), '1.2');
  assert.equal(await idsCitedBy(specs, above('Feature: shop, Property 2: totals add up')), '');
  assert.equal(
    await idsCitedBy(specs, above('Feature: shop, Property 1\nValidates: Requirements 1.3')),
    '1.3',
  );
});

test('a whole requirement is claimed only at a test, and not where its criteria follow', async () => {
  const traceWith = (source) => traceOf({ '.kiro/specs/shop/requirements.md': KIRO, 'a.test.js': source });
  const atTop = await traceWith("// Validates: Requirements 1-2\nimport a from 'a';\ntest('a', f);\n");
  assert.deepEqual([atTop.covered, atTop.kinds], [[], ['broad']]);
  const narrowed = await traceWith("// Requirement 2: Orders (2.1, 2.3)\ntest('a', f);\n");
  assert.deepEqual(narrowed.covered, ['shop#2.1', 'shop#2.3']);
});
