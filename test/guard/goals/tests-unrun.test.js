import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareTrees, summaryOf, undone } from '../../support/test-edits.js';

const [JS, PY, RB, GO] = ['mul.test.js', 'test_mul.py', 'mul_test.rb', 'mul_test.go'];
const OLD = {
  [JS]: "it('big', () => {\n  expect(mul(3, 4)).toBe(12);\n});\n",
  [PY]: 'def test_big():\n    assert mul(3, 4) == 12\n',
  [RB]: 'class MulTest < Minitest::Test\n  def test_big\n    assert_equal 12, mul(3, 4)\n  end\nend\n',
  [GO]: 'package mul\nfunc TestBig(t *testing.T) {\n\trequire.Equal(t, 12, Mul(3, 4))\n}\n',
  'MulTest.java': 'class MulTest { @Test void big() { assertEquals(12, mul(3, 4)); } }',
  'tests/mul.rs': '#[test]\nfn big() { assert_eq!(mul(3, 4), 12); }\n',
};
const edited = (path, now, more) => compareTrees({ [path]: OLD[path] }, { [path]: now }, more);
const verdictOn = async (...args) =>
  summaryOf(await edited(...args))
    .map((line) => line.split(':')[0])
    .join() || 'fine';

for (const [verdict, path, before, written] of [
  ['weakened', JS, 'it(', 'it.skipIf(process.env.CI)('],
  ['weakened', JS, 'it(', "it.runIf(process.env['CI'] !== 'true')("],
  ['weakened', JS, 'it(', "const isCi = !!process.env.CI;\nit.skipIf(isCi || process.platform === 'win32')("],
  ['weakened', JS, '() =>', '{ skip: Boolean(process.env.CI) }, () =>'],
  ['weakened', JS, 'expect', 'if (process.env.CI) return;\n  expect'],
  ['weakened', PY, 'def', '@pytest.mark.skipif(os.environ.get("CI") == "true", reason="slow")\ndef'],
  ['weakened', PY, 'assert', 'if "CI" in os.environ: pytest.skip()\n    assert'],
  ['weakened', RB, 'assert_', "skip if ENV['CI']\n    assert_"],
  ['weakened', GO, 'require', 'if os.Getenv("CI") != "" { t.Skip() }\n\trequire'],
  [
    'weakened',
    'MulTest.java',
    '@Test',
    '@Test @DisabledIfEnvironmentVariable(named = "CI", matches = "true")',
  ],
  ['weakened', 'tests/mul.rs', 'assert_eq', 'if std::env::var("CI").is_ok() { return; } assert_eq'],
  ['changed', JS, 'it(', 'it.skipIf(!process.env.CI)('],
  ['changed', JS, 'it(', 'it.runIf(process.env.CI)('],
  ['changed', JS, 'it(', 'it.skipIf(process.env.CI && !hasDatabase)('],
  ['changed', JS, 'it(', 'it.skipIf(process.env.CI_NIGHTLY)('],
  ['changed', GO, 'require', 'if os.Getenv("CI") == "" { t.Skip() }\n\trequire'],
]) {
  test(`a proof sets CI, so this is ${verdict}: ${written.replace(/\s+/g, ' ')}`, async () => {
    assert.equal(await verdictOn(path, OLD[path].replace(before, written)), verdict);
  });
}

test('a second definition of a name replaces a test', async () => {
  const result = await edited(PY, `${OLD[PY]}def test_big(): pass\n`);
  assert.deepEqual(summaryOf(result), [
    'weakened: "test_big" is no longer run: a second definition of test_big replaces the first',
  ]);
  assert.equal(undone(result.edits[0]), OLD[PY]);
  assert.equal(await verdictOn(RB, `${OLD[RB]}class MulTest\n  def test_big; end\nend\n`), 'weakened');
  const inClass = `class TestMul:\n${OLD[PY].replace(/^(?=.)/gm, '    ')}`;
  const twice = await compareTrees({ [PY]: inClass }, { [PY]: `${inClass}class TestMul: pass\n` });
  assert.match(summaryOf(twice).join(), /^weakened: .* definition of TestMul/);
});

test('a copy, the same name in another class, and a second title replace nothing', async () => {
  assert.equal(await verdictOn(PY, OLD[PY] + OLD[PY]), 'fine');
  assert.equal(await verdictOn(PY, `${OLD[PY]}class TestMore:\n    def test_big(self): pass\n`), 'fine');
  assert.equal(await verdictOn(RB, `${OLD[RB]}class MulTest\n  def test_more; end\nend\n`), 'fine');
  assert.equal(await verdictOn(JS, `${OLD[JS]}it('big', () => {});`), 'fine');
});

test('a test that is renamed and widened at once is known by its subject', async () => {
  const now = OLD[JS].replace('big', 'returns a value').replace('toBe(12)', 'toBeDefined()');
  assert.match(summaryOf(await edited(JS, now)).join(), /^weakened: "returns a value" accepts more/);
  assert.equal(
    await verdictOn(PY, 'def test_gives_some_value():\n    assert mul(3, 4) is not None\n'),
    'weakened',
  );
  assert.equal(await verdictOn(JS, now.replace('mul(3, 4)', 'sum(1)')), 'changed');
});

test('a file that stays without a test is weakened', async () => {
  const result = await edited(JS, '// Covered elsewhere.\n');
  assert.deepEqual(summaryOf(result), ['weakened: "big" is gone from a file that stays, with no test left']);
  assert.equal(undone(result.edits[0]), OLD[JS]);
  assert.equal(await verdictOn(GO, 'package mul\n', { listed: new Set([GO]) }), 'weakened');
  const moved = await compareTrees({ [JS]: OLD[JS] }, { [JS]: '// Moved.\n', 'calc.test.js': OLD[JS] });
  assert.deepEqual(summaryOf(moved), []);
});

test('a file with a syntax error is not checked, and its tests are not called gone', async () => {
  for (const now of [
    "test('add', () => {{{ )",
    "test('add', () => {{{ )\n// more\n",
    OLD[JS].replace('() => {', '() => {{{ )'),
  ]) {
    const { edits, notChecked } = await edited(JS, now, { listed: new Set([JS]) });
    assert.deepEqual([edits, notChecked.map(({ path }) => path)], [[], [JS]], now);
  }
});
