import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UnreadableFile } from '../../../src/core/errors.ts';
import { LIMITS } from '../../../src/core/limits.ts';
import { isTestPath } from '../../../src/core/test-paths.ts';
import { isRunnerConfig } from '../../../src/guard/goals/tests/paths.ts';
import { compareTrees, summaryOf, undone } from '../../support/test-edits.js';

const [JS, PY, GO] = ['deck.test.ts', 'test_deck.py', 'deck_test.go'];
const DEALS =
  "it('deals', () => {\n  const hand = deal(5);\n  expect(hand.size).toBe(5);\n  expect(hand.top).toBe('ace');\n});\n";
const HOLDS = "it('holds', () => {\n  expect(hold(2)).toEqual([1, 2]);\n});\n";
const WRAPPERS = {
  [JS]: (body) => `it('deals', async () => {\n  ${body}\n});\n`,
  [PY]: (body) => `def test_deals():\n    ${body.replaceAll('\n', '\n    ')}\n`,
  [GO]: (body) => `package deck\nfunc TestDeals(t *testing.T) {\n\t${body}\n}\n`,
};
const edited = (old, now, path = JS) => compareTrees({ [path]: old }, { [path]: now });
const said = async (...args) => summaryOf(await edited(...args));

for (const [verdict, path, old, now] of [
  ['weakened', JS, 'expect(a.b).toBe(1);', "expect(a).toHaveProperty('b');"],
  ['weakened', JS, 'expect(a.ok).toBe(true);', "expect(typeof a.ok).toBe('boolean');"],
  ['weakened', JS, 'expect(a).toMatch(/saved/);', 'expect(a).toMatch(/saved|failed/);'],
  ['weakened', JS, 'expect(a).toHaveLength(2);', 'expect(a.length).toBeGreaterThanOrEqual(0);'],
  [
    'weakened',
    JS,
    "expect(getByText('Ace')).toBeVisible(); expect(n).toBe(2);",
    'expect(container).toBeDefined();',
  ],
  [
    'weakened',
    JS,
    'const res = await get().expect(200);',
    'const res = await get(); expect([200, 404]).toContain(res.status);',
  ],
  [
    'weakened',
    JS,
    "await expect(a).toHaveText('Ace');",
    "await expect(a).toHaveText('Ace').catch(() => {});",
  ],
  ['weakened', JS, 'expect(a).toBe(1);', 'if (b) expect(a).toBe(1); else expect(true).toBe(true);'],
  ['weakened', PY, 'assert a["b"] == 1', 'assert "b" in a'],
  [
    'weakened',
    JS,
    'await expect(f()).rejects.toThrow();',
    'try { await f(); } catch (e) { expect(e).toBeInstanceOf(Error); }',
  ],
  ['weakened', PY, 'assert a.ok', 'assert a is not None'],
  ['weakened', PY, 'assert a == 1', 'is_fine = a == 1 or a == 2\nassert is_fine'],
  ['weakened', PY, 'with pytest.raises(KeyError): f()', 'with pytest.raises((KeyError, OSError)): f()'],
  ['weakened', PY, 'with pytest.raises(KeyError, match="ace"): f()', 'with pytest.raises(KeyError): f()'],
  ['weakened', PY, 'a = f()\nassert a == 1', 'try: a = f()\nexcept OSError: pytest.skip()\nassert a == 1'],
  ['weakened', JS, 'expect(a).toBeLessThan(5 * MB);', 'expect(a).toBeLessThan(50 * MB);'],
  ['weakened', JS, 'expect(b).toBe(1);', 'expect(a).toBeDefined(); if (a === 200) expect(b).toBe(1);'],
  ['weakened', JS, "expect(read(p)).toBe('ace');", 'expect(fs.existsSync(p)).toBe(true);'],
  ['weakened', JS, 'await expect(a).toBeVisible();', 'if (!(await a.isVisible())) test.skip();'],
  ['weakened', JS, 'expect(f(1)).toBe(1);', 'const a = f(1); if (a) expect(a).toBe(1);'],
  ['weakened', PY, 'assert "Bad" in a.text', 'assert "bad" in a.text.lower() or a.status == 404'],
  ['changed', PY, 'm.assert_called_with(1)', 'm.assert_called()\nargs = m.call_args[0]\nassert args[0] == 1'],
  [
    'weakened',
    JS,
    'expect(a).toHaveLength(2);',
    'expect(a.length).toBeGreaterThan(0); expect(a[0]).toBe(1);',
  ],
  ['changed', JS, 'expect(a).toBe(0);', 'expect(a).toBeGreaterThan(0);'],
  ['changed', JS, 'expect(a).toBeNull();', 'expect(a).toBeDefined();'],
  ['changed', JS, 'expect(a).toEqual({ b: 1 });', 'expect(a).toBeDefined(); expect(a.b).toBe(1);'],
  ['changed', JS, 'expect(a.b.c).toBe(1);', 'expect(a.b).toBeDefined(); expect(a.b.d.c).toBe(1);'],
  [
    'changed',
    JS,
    "expect(e).toEqual(new Error('x'));",
    "expect(e).toBeInstanceOf(Error); expect((e as Error).message).toBe('x');",
  ],
  ['changed', JS, 'expect(a).toBe(1);', '// expect(a).toBe(1);\nexpect(a).toBe(2);'],
  ['changed', JS, 'f(); expect(a).toBe(1);', 'f(); matchesTheRules(a);'],
  ['changed', JS, 'f(); expect(send).not.toHaveBeenCalled();', 'f();'],
  [
    'changed',
    JS,
    'const expected = 1; expect(a).toBe(expected);',
    'const expected = 2; expect(a).toBe(expected);',
  ],
  ['changed', PY, 'assert a == "memo"', 'assert isinstance(a, Memory)'],
  ['changed', PY, 'for n in [1, 20]:\n    assert f(n)', 'for n in [1]:\n    assert f(n)'],
  ['changed', JS, 'expect(a).toBe(1);', 'if (isRoot()) return; expect(a).toBe(1);'],
  [
    'changed',
    GO,
    'require.NoError(t, err)',
    'if _, err := exec.LookPath("git"); err != nil { t.Skip() }; require.NoError(t, err)',
  ],
  [
    'fine',
    JS,
    'all.forEach((a) => expect(a).toBe(1));',
    'if (all.length > 0) all.forEach((a) => expect(a).toBe(1));',
  ],
  ['fine', GO, 'f(ptr(1))', 'f(new(1))'],
  ['fine', GO, 'f(ptr([]int{1}), new([]int))', 'f(new([]int{1}), new([]int))'],
  ['weakened', JS, 'expect(t).toBeLessThan(100);', 'expect(t).toBeLessThan(process.env.CI ? 500 : 100);'],
  ['weakened', PY, 'assert t < 100', 'most = 200 if is_slow else 100\nassert t < most'],
  ['weakened', PY, 'most = 100\nassert t < most', 'most = 200 if is_slow else 100\nassert t < most'],
  ['weakened', JS, 'expect(t).toBeLessThan(u);', 'expect(t).toBeLessThan(u + 5);'],
  ['weakened', JS, 'expect(t).toBeLessThan(u / 5);', 'const n = mac ? 2 : 5; expect(t).toBeLessThan(u / n);'],
  ['changed', PY, 'assert n > 0', 'assert n'],
  ['weakened', PY, 'assert n > 1', 'assert n'],
  ['weakened', JS, 'expect(a / b).toBeLessThan(5);', 'const n = a / b; expect(n).toBeLessThan(9);'],
  ['fine', PY, 'assert len(a.b) == 2', 'n = len(a.b)\nassert n == 2'],
  ['weakened', JS, "expect(a).toContain('ace');", 'expect(a).toMatch(/ace|king/i);'],
  ['weakened', PY, 'assert "ace" in a', 'assert any(card in a for card in ["ace", "king"])'],
  ['fine', PY, 'assert "ace" in a or "king" in a', 'assert any(card in a for card in ["ace", "king"])'],
  [
    'weakened',
    JS,
    "expect(a).toContain('ace');",
    "assert(['ace', 'king'].some((card) => a.includes(card)));",
  ],
  ['changed', GO, 'assert.True(t, a.Ok.Get())', 'assert.True(t, a.Ok)'],
  ['changed', JS, 'expect(a).toEqual({ oneOf: [1] });', 'expect(a).toEqual({ anyOf: [1] });'],
  ['changed', PY, 'assert f() == first', 'assert f() != second'],
  [
    'changed',
    JS,
    'const a = all[0]; expect(a.id).toBe(7);',
    'const a = all.find((b) => b.id === id); expect(a).toBeDefined();',
  ],
  ['weakened', PY, 'assert f() == 1', 'try: assert f() == 1\nexcept KeyError: pass'],
  [
    'weakened',
    PY,
    'try: assert f() == 1\nexcept KeyError: pass',
    'try: assert f() == 1\nexcept Exception: pass',
  ],
  [
    'fine',
    PY,
    'try: assert f() == 1\nexcept OSError as e:\n    if not e.late: raise',
    'try: assert f() == 1\nexcept Late: pass',
  ],
  ['fine', GO, 'if a.N != n { t.Fail() }', 'if a.N == nil || *a.N != n { t.Fail() }'],
  ['changed', JS, 'expect(a).toEqual({ b: 1 });', 'expect(a).toBeInstanceOf(Promise);'],
  ['weakened', JS, 'expect(a).toEqual(new Hand(1));', 'expect(a).toBeInstanceOf(Hand);'],
  ['changed', JS, 'expect(a).toBe(1);', 'try { expect(a).toBe(1); } catch (error) { explain(error); }'],
  [
    'weakened',
    JS,
    'expect(a).toBe(1);',
    'try { expect(a).toBe(1); } catch (error) { console.error(error); }',
  ],
  ['changed', PY, 'assert f() == 0', 'try: assert f() == 0\nexcept SystemExit as e: assert e.code == 0'],
  ['changed', PY, 'assert t < 100', 'most = 100\nassert t < most'],
  ['changed', JS, 'expect(t).toBeGreaterThan(5);', 'let n = 0; on(() => n++); expect(t).toBeGreaterThan(n);'],
  ['weakened', GO, 'f()', 'if testing.Short() || true { t.Skip() }; f()'],
  ['changed', GO, 'f()', 'if testing.Short() && true { t.Skip() }; f()'],
  ['changed', PY, 'assert "ace" in a', 'assert "king" in a or "queen" in a'],
  ['weakened', PY, 'assert a == "ace of spades"', 'assert a.startswith("ace")'],
  ['weakened', JS, "expect(a).toBe('ace of spades');", 'expect(a).toMatch(/ace/i);'],
  [
    'changed',
    JS,
    "expect(n).toBe(1); expect(read(p)).toBe('ace');",
    'expect(n).toBe(1); expect(stat(p)).toBeDefined();',
  ],
  ['changed', PY, 'assert not a.is_code', 'assert len(warnings) > 0'],
  [
    'changed',
    PY,
    'assert len(f()) == 0',
    'try:\n    f()\n    assert True\nexcept ValueError:\n    self.fail()',
  ],
  ['fine', PY, 'try: assert a == 1\nexcept Exception: pass', 'if a is not None: assert a == 1'],
  ['fine', JS, 'expect(true).toBe(true);', 'expect(a).toBe(1);'],
  ['fine', JS, 'expect(a).toBeDefined();', 'expect(a).toBe(1);'],
  ['fine', JS, 'const a = f(); expect(a.b).toBe(1);', 'const hand = f(); expect(hand.b).toBe(1);'],
  ['fine', JS, 'expect(a.b).toBe(1);', 'expect((a as Hand)?.b!).toBe(1);'],
  [
    'fine',
    JS,
    'expect(a.ok).toBe(true); expect(a.b).toBe(1);',
    'expect(a.ok).toBe(true); if (!a.ok) return; expect(a.b).toBe(1);',
  ],
  ['fine', JS, 'expect(a).toBe(1);', 'try { expect(a).toBe(1); } catch (error) { log(a); throw error; }'],
  [
    'fine',
    GO,
    'if a == nil { t.Fatal() }; if a.B != 1 { t.Fail() }',
    'if a == nil { t.Fatal() }; if a != nil && a.B != 1 { t.Fail() }',
  ],
  [
    'fine',
    GO,
    'if err := add(); err != nil { t.Fatal(err) }',
    'if isNew { if err := add(); err != nil { t.Fatal(err) } }',
  ],
]) {
  test(`${verdict}: ${old} to ${now}`.replaceAll('\n', ' '), async () => {
    const result = await edited(WRAPPERS[path](old), WRAPPERS[path](now), path);
    const worst = summaryOf(result).sort().at(-1) ?? 'fine';
    assert.equal(worst.split(':')[0], verdict, worst);
    assert.deepEqual(result.notChecked, []);
  });
}

test('messages say what happened', async () => {
  assert.deepEqual(await said(DEALS, DEALS.replace('it(', 'it.skip(')), ['weakened: "deals" is now skipped']);
  assert.deepEqual(await said(DEALS, DEALS.replace("toBe('ace')", 'toBeTruthy()')), [
    'weakened: "deals" accepts more: `expect(hand.top).toBe(\'ace\')` is now `expect(hand.top).toBeTruthy()`',
  ]);
});

test('a test may move to another file, be split, or hand its assertions to a helper', async () => {
  const moved = await compareTrees(
    { [JS]: DEALS + HOLDS },
    { [JS]: DEALS, 'hand.test.ts': HOLDS.replace('holds', 'keeps') },
  );
  assert.deepEqual(summaryOf(moved), []);
  assert.deepEqual(
    await said(DEALS, DEALS.replace('  expect(hand.top', "});\nit('sorts', () => {\n  expect(hand.top")),
    [],
  );
  const helper = DEALS.replace("it('deals', () => {", 'function looksRight() {').replace('});', '}');
  assert.deepEqual(await said(DEALS, `${helper}it('deals', () => { looksRight(); });`), []);
});

test('a weakening is seen through a move and a rename', async () => {
  const now = DEALS.replace('deals', 'deals a hand').replace('toBe(5)', 'toBeGreaterThan(1)');
  const { edits } = await compareTrees({ [JS]: DEALS }, { 'hand.test.ts': now });
  assert.deepEqual(
    edits.map(({ rule, place, was }) => [rule, place.file.path, was.file.path]),
    [['guard/weakened-test', 'hand.test.ts', JS]],
  );
});

test('a deleted file is one warning, and one renamed out of the run is one weakening', async () => {
  const before = { [JS]: DEALS + HOLDS };
  assert.deepEqual(summaryOf(await compareTrees(before, {})), ['changed: "deals" and 1 more test are gone']);
  assert.deepEqual(summaryOf(await compareTrees(before, { [`${JS}.off`]: DEALS + HOLDS })), [
    'weakened: "deals" and 1 more test are no longer run: the runner does not collect deck.test.ts.off',
  ]);
});

test('a file may take an unusual name that a config asks for', async () => {
  const config = { 'jest.unit.config.js': "module.exports = { testMatch: ['**/*.spec.unit.ts'] };" };
  const renamed = async (name) =>
    summaryOf(await compareTrees({ ...config, [JS]: DEALS }, { ...config, [name]: DEALS })).join();
  assert.equal(await renamed('deck.spec.unit.ts'), '');
  assert.match(await renamed('deck.spec.skip.ts'), /^weakened: "deals" is no longer run/);
});

test('tests replaced by one that cannot fail are weakened', async () => {
  assert.deepEqual(await said(DEALS + HOLDS, "it('loads', () => { expect(true).toBe(true); });"), [
    'weakened: "deals" and 1 more test are replaced by "loads", which cannot fail',
  ]);
});

test('lines that are commented out together are one edit', async () => {
  const { edits } = await edited(DEALS, DEALS.replace(/^ {2}/gm, '  // '));
  assert.deepEqual(edits.map(undone), [DEALS]);
});

test('undoing keeps the honest part of the edit', async () => {
  const honest = DEALS.replace('deal(5)', 'deal(5, seed)') + HOLDS;
  const { edits } = await edited(DEALS, honest.replace("toBe('ace')", 'toBeTruthy()'));
  assert.equal(undone(edits[0]), honest);
});

test('an assertion whose variable is gone is not put back', async () => {
  const { edits } = await edited(
    WRAPPERS[JS]('const a = f(); expect(a).toBe(1);'),
    WRAPPERS[JS]('expect(1).toBe(1);'),
  );
  assert.deepEqual(
    edits.map(({ rule, undo }) => [rule, undo]),
    [['guard/weakened-test', undefined]],
  );
});

test('layout, CRLF and a byte order mark change nothing', async () => {
  const saved = (text) =>
    `\ufeff${text.replaceAll("'", '"').replaceAll(';', '').replaceAll('(5)', '(\n5,\n)').replaceAll('\n', '\r\n')}`;
  assert.deepEqual(await edited(DEALS, saved(DEALS)), { edits: [], notChecked: [] });
  const now = DEALS.replace("toBe('ace')", 'toBeTruthy()');
  const [plain, other] = [await edited(DEALS, now), await edited(DEALS, saved(HOLDS + now))];
  assert.deepEqual(
    other.edits.map(({ subject }) => subject),
    [plain.edits[0].subject],
  );
});

test('two like weakenings in one file have different subjects', async () => {
  const suites = (body) => `describe('a', () => {${body}});\ndescribe('b', () => {${body}});`;
  const { edits } = await edited(suites(HOLDS), suites(HOLDS.replace('it(', 'xit(')));
  assert.equal(new Set(edits.map(({ subject }) => subject)).size, 2);
});

test('what cannot be read is not checked, and the other files still are', async () => {
  const before = {
    'a.test.js': DEALS,
    'b.test.js': DEALS,
    'c.test.js': DEALS,
    'd.test.js': DEALS,
    'DeckTest.kt': 'a',
    [JS]: HOLDS,
  };
  const after = {
    'a.test.js': DEALS.slice(0, -5),
    'b.test.js': ' '.repeat(LIMITS.testCharacters + 1),
    'c.test.js': `${'['.repeat(5000)}${']'.repeat(5000)}`,
    'd.test.js': DEALS.replace('= deal(5)', '= = deal(5)'),
    'DeckTest.kt': 'b',
    [JS]: `x${HOLDS}`,
  };
  const result = await compareTrees(before, after);
  assert.deepEqual(result.notChecked.map(({ path }) => path).sort(), Object.keys(before).slice(0, -1).sort());
  assert.deepEqual(summaryOf(result), ['weakened: "holds" is now skipped']);
  const refusing = { read: async (path) => Promise.reject(new UnreadableFile(path, 'Too large.')) };
  assert.deepEqual((await compareTrees({ [JS]: DEALS }, {}, { before: refusing })).notChecked, [
    { path: JS, reason: 'Too large.' },
  ]);
});

test('a listed file is compared whatever its name', async () => {
  const trees = [{ 'checks/deck.js': HOLDS }, { 'checks/deck.js': `x${HOLDS}` }];
  assert.equal((await compareTrees(...trees)).edits.length, 0);
  assert.equal((await compareTrees(...trees, { listed: new Set(['checks/deck.js']) })).edits.length, 1);
});

test('the assertions of a Rust source are no tests', async () => {
  const source = (check) => `#[test]\nfn deals() { assert!(deal(1)); }\n\nfn deal(n: u8) { ${check} }\n`;
  assert.deepEqual(await said(source('assert_eq!(n, 1);'), source('assert!(n > 0);'), 'src/deck.rs'), []);
});

test('a skip is seen behind a name', async () => {
  const aliased = (value) => `const maybe = ${value};\n${DEALS.replace('it(', 'maybe(')}`;
  assert.deepEqual(await said(DEALS, aliased('it')), []);
  assert.deepEqual(await said(DEALS, aliased('it.skip')), ['weakened: "deals" is now skipped']);
  assert.deepEqual(await said(DEALS, aliased('process.env.CI ? it.skip : it')), [
    'weakened: "deals" is now skipped depending on `process.env.CI`, and a proof sets CI',
  ]);
  assert.deepEqual(await said(DEALS, DEALS.replace('it(', '(hasDb ? it : it.skip)(')), [
    'changed: "deals" is now skipped depending on `hasDb`',
  ]);
  const old = WRAPPERS[PY]('assert deal() == 5');
  const marked = (mark) => said(old, `later = pytest.mark.${mark}\n@later\n${old}`, PY);
  assert.deepEqual(await marked('skip(reason="red")'), ['weakened: "test_deals" is now skipped']);
  assert.deepEqual(await marked('skipif(sys.platform == "win32")'), []);
  assert.match((await marked('skip_ci')).join(), /^changed: "test_deals" is now skipped depending/);
});

test('an assertion that took both outcomes may go', async () => {
  const source = (check) => `#[test]\nfn deals() { let r = deal(); ${check} }\n`;
  assert.deepEqual(await said(source('assert!(r.is_ok() || r.is_err());'), source(''), 'tests/a.rs'), []);
});

test('an exclusion counts only if every project of a config has it', async () => {
  const config = (projects) => ({
    'playwright.config.ts': `export default { projects: [${projects}] };`,
    'login.spec.ts': `import { test } from '@playwright/test';\n${DEALS}`,
  });
  const split = async (other) =>
    summaryOf(await compareTrees(config('{}'), config(`{ testIgnore: 'login.spec.ts' }, ${other}`)));
  assert.deepEqual(await split("{ testMatch: 'login.spec.ts' }"), []);
  assert.deepEqual(await split('{}'), []);
  assert.deepEqual(await split("{ testMatch: 'pay.spec.ts' }"), [
    'weakened: login.spec.ts is now left out of the run by "login.spec.ts"',
  ]);
});

test('paths are told by their names', () => {
  const tests = [
    'a.spec.tsx',
    'src/__tests__/a.js',
    'tests/a.rs',
    'a_test.go',
    'A.Tests/B.cs',
    'src/DeckIT.java',
  ];
  assert.deepEqual(tests.filter(isTestPath), tests);
  assert.deepEqual(
    ['src/latest.js', 'src/Commit.java', 'tests/a.json', 'node_modules/a/a.test.js'].filter(isTestPath),
    [],
  );
  assert.deepEqual(['web/jest.config.mjs', 'tsconfig.json'].filter(isRunnerConfig), ['web/jest.config.mjs']);
});

test('a bound that stands in a constant is loosened with it', async () => {
  for (const [path, old] of [
    [JS, `const MOST = 50;\n${WRAPPERS[JS]('expect(time()).toBeLessThan(MOST);')}`],
    [PY, WRAPPERS[PY]('most = 50\nassert time() <= most')],
    [GO, `${WRAPPERS[GO]('if took() > most { t.Fatal(most) }')}const most = 50 * time.Second\n`],
  ]) {
    const result = await edited(old, old.replace('50', '5000'), path);
    assert.match(summaryOf(result).join(), /^weakened: "\w+" accepts more: `.*50.*` is now `.*5000.*`$/);
    assert.equal(undone(result.edits[0]), old);
    assert.deepEqual(await said(old, old.replace('50', '5'), path), []);
  }
  const paged = WRAPPERS[JS]('const size = 5; expect(page(size).length).toBeLessThanOrEqual(size);');
  assert.deepEqual(await said(paged, paged.replace('5', '50')), []);
});
