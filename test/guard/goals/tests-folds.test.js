import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TextFile } from '../../../src/core/text-file.ts';
import { languageOf } from '../../../src/guard/goals/tests/languages/table.ts';
import { readFolded } from '../../../src/guard/goals/tests/read/test-file.ts';
import { compareTrees, summaryOf, undone } from '../../support/test-edits.js';

/** The test NAME, which expects VALUE, and the file around some tests. */
const LANGUAGES = {
  'a.test.ts': ["it('NAME', () => {\n  f(`\n}\n`);\n  expect(a).toBe(VALUE);\n});\n"],
  'test_a.py': ['def test_NAME(\n    a,\n):\n    f("""\nb\n""")\n    assert a == VALUE\n\n'],
  'a_test.go': [
    'func Test_NAME(t *testing.T) {\n\tf(`\n}\n`)\n\tassert.Equal(t, VALUE, a)\n}\n',
    'package a\nTESTS',
  ],
  'src/a.rs': [
    '    #[test]\n    fn NAME() {\n        f("\nb");\n        assert_eq!(a, VALUE);\n    }\n',
    'fn f() {}\n\n#[cfg(test)]\nmod tests {\nTESTS}\n',
  ],
  'DeckTest.java': [
    '  @Test\n  void NAME() {\n    assertEquals(VALUE, a);\n  }\n',
    'class DeckTest {\nTESTS}\n',
  ],
  'DeckTests.cs': [
    '  [Fact]\n  public void NAME()\n  {\n    Assert.Equal(VALUE, a);\n  }\n',
    'class DeckTests {\nTESTS}\n',
  ],
  'a_spec.rb': ["it 'NAME' do\n  expect(a).to eq(VALUE)\nend\n"],
};

for (const [path, [one, around = 'TESTS']] of Object.entries(LANGUAGES)) {
  for (const lineEnd of ['\n', '\r\n']) {
    test(`only the edited test of ${path} is parsed, with ${JSON.stringify(lineEnd)}`, async () => {
      const tests = (value) =>
        Object.entries({ first: 11, second: value, third: 33 })
          .map(([name, expected]) => one.replace('NAME', name).replace('VALUE', expected))
          .join('');
      const [old, now] = [22, 99].map((value) =>
        around.replace('TESTS', tests(value)).replaceAll('\n', lineEnd),
      );
      const [, units] = await readFolded(
        [new TextFile(path, old), new TextFile(path, now)],
        languageOf(path),
      );
      assert.deepEqual(
        units.filter(({ kind }) => kind === 'test').map(({ isFolded }) => isFolded),
        [true, false, true],
      );
      const { edits } = await compareTrees({ [path]: old }, { [path]: now });
      assert.equal(edits.length, 1);
      const { file, start, end } = edits[0].place;
      assert.match(file.text.slice(start, end), /^(?:expect|assert).*99[^\r\n]*$/i);
    });
  }
}

const DEALS = "it('deals', () => {\n  expect(deal()).toBe(5);\n});\n";
const compared = (old, now) => compareTrees({ 'a.test.js': old }, { 'a.test.js': now });

test('a test that is as it was is still lost by what happens around it', async () => {
  for (const now of [
    `describe.skip('all', () => {\n${DEALS}});\n`,
    `/*\n${DEALS}*/\n`,
    `${DEALS}it.only('b', () => {});`,
  ])
    assert.match(summaryOf(await compared(DEALS, now)).join(), /^weakened: "deals" is /, now);
});

test('a stub that is as it was may be skipped', async () => {
  const stub = DEALS.replace('deal()', '5');
  assert.deepEqual(summaryOf(await compared(stub, `describe.skip('all', () => {\n${stub}});\n`)), []);
});

test('text that looks like a test hides no edit', async () => {
  const old = `const sample = \`\nit('a', () => {\n  b\`;\n${DEALS}`;
  const { edits } = await compared(old, old.replace('toBe(5)', 'toBeTruthy()'));
  assert.deepEqual(edits.map(undone), [old]);
});
