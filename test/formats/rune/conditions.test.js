import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { readCondition } from '../../../src/formats/rune/rules/logic/condition.ts';
import { readTestCase } from '../../../src/formats/rune/rules/logic/test-case.ts';
import { tokenize } from '../../../src/formats/rune/rules/logic/tokens.ts';
import { readValue } from '../../../src/formats/rune/rules/logic/values.ts';
import { checkFiles } from '../../support/in-memory.js';
import { FORMS } from '../../support/rune.js';

const holds = (text, values) =>
  readCondition(text, new Set(Object.keys(values))).holds(new Map(Object.entries(values)));

/** A condition on x, then the literals for which it is true, false and unknown. */
const CONDITIONS = [
  ['x < 0', ['-1', '-0.5f'], ['0', '1_000'], ['None', '"a"', 'fixture', '010']],
  ['x is at least $50', ['50'], ['49.99'], []],
  ['x is less than or equal to 3', ['3'], ['4'], []],
  ['0 <= x < 18', ['0', '17'], ['-1', '18'], []],
  ['x < 1 or > 300', ['0', '301'], ['1'], []],
  ['x is not between 1 and 9', ['0', '10'], ['5'], ['1', '9']],
  ['x is between 1 and 9 (inclusive)', ['1', '9'], ['10'], []],
  ['x % 15 == 0', ['30', '-15'], ['4'], ['-4']],
  ['x is divisible by 4 and x is not divisible by 100', ['2024'], ['1900', '3'], []],
  [
    'x is empty',
    ['""', '[]', '{}', 'vec![]', 'String::new()'],
    ['" "', '[item]'],
    ['None', '[...]', '[y for y in z]', '0'],
  ],
  ['x is null, empty, or blank', ['null', '""', '" "'], ['"a"'], []],
  ['x is not None or empty', ['"a"'], ['None', '""'], []],
  ["x isn't a string", ['1', 'None'], ['"a"'], []],
  ['not x', ['False', '[]', 'None'], ['True', '[1]'], ['items']],
  ['!(x > 1 && x < 5)', ['1'], ['2'], []],
  ['len(x) > 3', ['"x" * 4', '"ab".repeat(2)', '[0] * 4'], ['"abc"', '"a\\nb"'], ['"éé"']],
  ['x is longer than 3 characters', ['"abcd"'], ['"abc"'], []],
  ['x has fewer than 2 items', ['[1]'], ['[1, 2]'], []],
  ['the length of x exceeds 2', ['"abc"'], ['"ab"'], []],
  ['x.trim() === ""', ['" "'], ['"a"'], []],
  ['x not in ["a", "b", "c"]', ['"d"'], ['"a"'], []],
  ['x is not "a" or "b"', ['"c"'], ['"a"', '"b"'], []],
  ['x does not start with http:// or https://', ['"ftp://a"'], ['"http://a"', '"https://a"'], []],
  ['x does not contain @', ['"a"'], ['"a@b"'], []],
  ['x contains "either, or"', ['"either, or"'], ['"or"'], []],
  ['x is Tier.Gold', ['Tier.Gold', '"gold"'], ['Tier.Basic'], ['tier']],
  ['x is invalid', [], [], ['1', '""', 'None']],
  ['x > 5 and the shop is open', [], ['1'], ['9']],
  ['x > 5 or the shop is open', ['9'], [], ['1']],
  ['x > 5 unless it is Sunday', [], [], ['9', '1']],
  ['not both x > 1 and x < 5', [], [], ['0', '3']],
  ['x > LIMIT', [], [], ['9']],
  ['x is "a" (case-insensitive)', [], [], ['"A"']],
  ['x.age >= 18', ['{age: 18}', "['age' => 20]"], ['{"age": 3}'], ['{}']],
  ['any item in x has price <= 0', ['[{"price": 1}, {"price": 0}]'], ['[]', '[{"price": 1}]'], ['[item]']],
  ['x < "2020-01-02"', ['"2020-01-01"'], ['"2020-01-02"'], ['"soon"']],
  ['x > 1,000', ['1001'], ['999'], []],
  ['x is 1,000 or more', ['1000'], ['999'], []],
];

for (const [condition, ...literals] of CONDITIONS) {
  test(`WHEN ${condition}`, () => {
    for (const [index, expected] of [true, false, undefined].entries()) {
      for (const literal of literals[index])
        assert.equal(holds(condition, { x: readValue(tokenize(literal)) }), expected, literal);
    }
  });
}

test('two subjects may share what is said of them', () => {
  assert.equal(holds('width or height is negative', { width: -1, height: 1 }), true);
  assert.equal(holds('width and height are both zero', { width: 1, height: 0 }), false);
  assert.equal(holds('member and total > 5', { member: true, total: 6 }), true);
  assert.equal(holds('tax rate > 5', { taxRate: 6 }), true);
});

const small = fc.integer({ min: -3, max: 3 });
const { formula } = fc.letrec((tie) => ({
  comparison: fc
    .tuple(
      fc.constantFrom('a', 'b', 'a + b', 'a * 2'),
      fc.constantFrom('<', '<=', '>', '>=', '==', '!='),
      fc.oneof(small, fc.constant('b')),
    )
    .map((parts) => parts.join(' ')),
  formula: fc.oneof(
    { maxDepth: 3 },
    tie('comparison'),
    fc.tuple(tie('formula'), fc.constantFrom('&&', '||'), tie('formula')).map((parts) => parts.join(' ')),
    fc.tuple(fc.constantFrom('', '!'), tie('formula')).map(([sign, inner]) => `${sign}(${inner})`),
  ),
}));

test('a condition in code has the value that JavaScript gives it', () => {
  const agrees = (text, a, b) =>
    assert.equal(holds(text, { a, b }), new Function('a', 'b', `return ${text}`)(a, b));
  fc.assert(fc.property(formula, small, small, agrees), { seed: 5, numRuns: 400 });
});

const FUZZ_RUNS = Number(process.env.FUZZ_RUNS ?? 600);
const PIECES =
  'x f shipping_fee weight ( ) [ ] { } " \' ` , : ; . == < >= = - * % 0 1.5 is not and or in between any has of len empty None raises returns await WHEN THEN # // \\ \n \t “ é constructor __proto__ ... |'.split(
    ' ',
  );
const soup = fc
  .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom('', ' ', ' ')), { maxLength: 25 })
  .map((pairs) => pairs.flat().join(''));

test('any text is read as a condition and as a test', () => {
  const reads = (text) => {
    for (const x of [1, 'a', null, [1], undefined])
      assert.ok([true, false, undefined].includes(holds(text, { x })));
    const { calls } = readTestCase({ start: 0, end: text.length, text }, (name) => name === 'f');
    assert.ok(calls.every((call) => call.name === 'f'));
  };
  fc.assert(fc.property(soup, reads), { seed: 5, numRuns: FUZZ_RUNS });
});

test('no repeated or nested phrase makes a condition or a test slow', () => {
  const phrase = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 })
    .map((pieces) => `${pieces.join(' ')} `);
  const isQuick = (lead, unit) => {
    const count = Math.floor(500 / (unit.length + 3));
    for (const text of [
      lead + unit.repeat(count),
      `${lead}${`${unit}(`.repeat(count)}x${')'.repeat(count)} ${lead}`,
      `${'('.repeat(count)}x${`)${unit}`.repeat(count)}`,
    ]) {
      const before = process.cpuUsage();
      holds(text, { x: 1 });
      readTestCase({ start: 0, end: text.length, text: `f(${text}) == ${text}` }, (name) => name === 'f');
      assert.ok(process.cpuUsage(before).user < 5e5, text);
    }
  };
  const examples = [
    ['x ', '< x '],
    ['', 'f len + '],
    ['', '0 < x < '],
  ];
  fc.assert(fc.property(phrase, phrase, isQuick), {
    seed: 5,
    numRuns: FUZZ_RUNS / 3,
    examples,
    endOnFailure: true,
  });
});

test('any text in any field gives findings within the file', async () => {
  const judges = async (form, signature, rule, action, call, edge) => {
    const changes = {
      behavior: [`WHEN ${rule} THEN return ${action}`, rule],
      tests: [call, `shipping_fee(${call}) == ${action}`],
      edges: [edge],
      constraints: [edge],
    };
    const files = FORMS[form](signature ? { ...changes, signature } : changes);
    const lineCount = Object.values(files)[0].split('\n').length;
    for (const { findings } of (await checkFiles(files)).specs)
      assert.ok(findings.every(({ line, endLine }) => line >= 1 && endLine <= lineCount));
  };
  const property = fc.asyncProperty(
    fc.constantFrom('yaml', 'markdown'),
    fc.option(soup, { freq: 2 }),
    soup,
    soup,
    soup,
    soup,
    judges,
  );
  await fc.assert(property, { seed: 5, numRuns: FUZZ_RUNS / 10 });
});

test('no 100 KB line takes long', async () => {
  for (const unit of ['a', ' ', '(', '"\\', '<a', 'x or ', '**a']) {
    const line = `${unit.repeat(100_000 / unit.length)}!`;
    const before = process.cpuUsage();
    const behavior = [`WHEN ${line} THEN return 1`, `WHEN weight > 1 THEN raise ${line}`];
    await checkFiles(
      FORMS.markdown({ intent: `A${line}`, behavior, tests: [`shipping_fee(${line}) == 1`], edges: [line] }),
    );
    await checkFiles(FORMS.yaml({ behavior: behavior.slice(1) }));
    assert.ok(process.cpuUsage(before).user < 3e6, unit);
  }
});
