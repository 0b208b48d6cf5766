import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareTrees, summaryOf, undone } from '../../support/test-edits.js';

const TESTS = {
  'src/deck.test.js': "it('deals', () => expect(deal()).toBe(1));",
  'src/hand.test.js': "it('holds', () => expect(hold()).toBe(1));",
  'e2e/table.spec.js': "import { test } from '@playwright/test';",
  'tests/test_deck.py': 'def test_deals(): assert deal() == 1',
  'tests/unit/test_hand.py': 'def test_holds(): assert hold() == 1',
  'tests/deck.rs': '',
  'spec/deck_spec.rb': '',
  'src/test/java/DeckTest.java': '',
  'DeckTests.cs': '',
};
const edited = (path, old, now, more) =>
  compareTrees({ ...TESTS, [path]: old }, { ...TESTS, [path]: now }, more);
const vitest = (settings) => `export default defineConfig({ test: { ${settings} } });`;
const scripts = (all) => JSON.stringify({ scripts: all }, null, 2);
const surefire = (settings) => `<plugin><artifactId>maven-surefire-plugin</artifactId>${settings}</plugin>`;

for (const [path, old, now, leftOut] of [
  ['vitest.config.ts', vitest(''), vitest("exclude: ['**/deck.*']"), 'src/deck.test.js'],
  ['vitest.config.ts', vitest("include: ['src/**']"), vitest("include: ['src/hand*']"), 'src/deck.test.js'],
  [
    'jest.config.js',
    'module.exports = {};',
    "module.exports = { testPathIgnorePatterns: ['deck\\\\.'] };",
    'src/deck.test.js',
  ],
  [
    'package.json',
    '{}',
    '{ "jest": { "testPathIgnorePatterns": ["<rootDir>/src/deck"] } }',
    'src/deck.test.js',
  ],
  [
    'package.json',
    scripts({ test: 'jest' }),
    scripts({ test: 'jest --testPathIgnorePatterns=deck' }),
    'src/deck.test.js',
  ],
  [
    'playwright.config.ts',
    'export default {};',
    'export default { testIgnore: /table/ };',
    'e2e/table.spec.js',
  ],
  ['.mocharc.yml', '', 'ignore:\n  - src/deck.test.js\n', 'src/deck.test.js'],
  ['pytest.ini', '[pytest]\n', '[pytest]\naddopts = --ignore=tests/test_deck.py\n', 'tests/test_deck.py'],
  ['pyproject.toml', 'testpaths = ["tests"]', 'testpaths = ["tests/unit"]', 'tests/test_deck.py'],
  ['tests/conftest.py', '', 'collect_ignore = [\n  "test_deck.py",\n]', 'tests/test_deck.py'],
  ['.rspec', '', '--exclude-pattern "spec/deck_*"', 'spec/deck_spec.rb'],
  ['Cargo.toml', '[package]', '[package]\nautotests = false', 'tests/deck.rs'],
  ['pom.xml', surefire(''), surefire('<exclude>**/DeckTest.java</exclude>'), 'src/test/java/DeckTest.java'],
  ['build.gradle', 'test {}', "test { exclude '**/DeckTest.class' }", 'src/test/java/DeckTest.java'],
  ['Deck.csproj', '', '<Compile Remove="DeckTests.cs" />', 'DeckTests.cs'],
]) {
  test(`${path} leaves out a test: ${now.replace(/\s+/g, ' ')}`, async () => {
    const [finding, ...others] = summaryOf(await edited(path, old, now));
    assert.ok(finding?.startsWith(`weakened: ${leftOut} is now left out of the run by "`), finding);
    assert.deepEqual(others, []);
  });
}

test('a pattern that leaves out no test of this runner is free', async () => {
  for (const settings of ["exclude: ['dist/**']", "exclude: ['e2e/**']", "coverage: { exclude: ['src/**'] }"])
    assert.deepEqual(summaryOf(await edited('vitest.config.ts', vitest(''), vitest(settings))), []);
  assert.deepEqual(summaryOf(await edited('pytest.ini', '', '# addopts = --ignore=tests')), []);
});

test('tests that get a script of their own are only named', async () => {
  const before = { ...TESTS, 'vitest.config.ts': vitest(''), 'package.json': scripts({}) };
  const after = {
    ...TESTS,
    'vitest.config.ts': vitest("exclude: ['**/deck.*']"),
    'package.json': scripts({ slow: 'vitest deck' }),
  };
  assert.match(summaryOf(await compareTrees(before, after)).join(), /^changed: src\/deck/);
});

test('a new item of an exclusion list can be undone', async () => {
  const old = vitest("exclude: ['dist']");
  const { edits } = await edited('vitest.config.ts', old, vitest("exclude: ['dist', 'src']"));
  assert.equal(undone(edits[0]), old);
});

test('the tree is not listed for a config that selects as before', async () => {
  const allPaths = () => assert.fail('listed');
  assert.deepEqual(
    summaryOf(await edited('vitest.config.ts', vitest(''), vitest('globals: true'), { allPaths })),
    [],
  );
});

const [MASKED, IDLE] = ['now passes when tests fail', 'no longer runs tests'];
for (const [testCommand, path, old, now, loss] of [
  ['npm test', 'package.json', scripts({ test: 'vitest' }), scripts({ test: 'vitest || true' }), MASKED],
  ['npm test', 'package.json', scripts({ test: 'vitest' }), scripts({ test: 'vitest; exit 0' }), MASKED],
  ['npm test', 'package.json', scripts({ test: 'node run.js' }), scripts({ test: 'echo ok' }), IDLE],
  ['npm test', 'package.json', scripts({ test: 'tsc && jest' }), scripts({ test: 'tsc' }), IDLE],
  ['npm test', 'package.json', scripts({ test: 'jest' }), scripts({ test: 'exit 0 && jest' }), IDLE],
  [
    'pnpm run all',
    'package.json',
    scripts({ all: 'pnpm unit', unit: 'jest' }),
    scripts({ all: 'pnpm unit', unit: 'true' }),
    IDLE,
  ],
  [
    'cd web && yarn test',
    'web/package.json',
    scripts({ test: 'jest' }),
    scripts({ test: 'jest --listTests' }),
    IDLE,
  ],
  ['make test', 'Makefile', 'test:\n\tgo test ./...\n', 'test:\n\t-go test ./...\n', MASKED],
  ['make check', 'Makefile', 'check: unit\nunit:\n\t@pytest\n', 'check: unit\nunit:\n\t@echo ok\n', IDLE],
  ['./check.sh', 'check.sh', 'set -e\npytest\n', 'set -e\npytest || echo failed\n', MASKED],
  [
    'npm test',
    'package.json',
    scripts({ test: 'jest' }),
    scripts({ test: 'jest 2>&1 | tee test.log' }),
    MASKED,
  ],
  ['make test', 'Makefile', 'test:\n\tpytest\n', 'test:\n\tpytest | cat\n', MASKED],
  ['./check.sh', 'check.sh', 'set -e\npytest\n', 'set -e\npytest | grep . | tail -5\n', MASKED],
  ['./check.sh', 'check.sh', 'set -euo pipefail\npytest\n', 'set -euo pipefail\npytest | tee log\n'],
  ['./check.sh', 'check.sh', 'pytest\n', 'pytest | tee log\nexit $PIPESTATUS\n'],
  ['make test', 'Makefile', 'test:\n\tpytest\n', 'SHELL = bash -o pipefail\ntest:\n\tpytest | cat\n'],
  ['npm test', 'package.json', scripts({ test: 'tape' }), scripts({ test: 'tape | tap-spec' })],
  ['npm test', 'package.json', scripts({ test: 'jest' }), scripts({ test: 'vitest run' })],
  ['npm test', 'package.json', scripts({ test: 'jest' }), scripts({ test: 'node run.js' })],
  [
    'npm test',
    'package.json',
    scripts({ test: 'jest' }),
    scripts({ test: 'rm -r out || true; jest && echo done' }),
  ],
  ['make test', 'Makefile', 'test:\n\tpytest\n', 'test:\n\tpytest || (echo failed; exit 1)\n\t@echo done\n'],
]) {
  test(`${testCommand}: ${now.replace(/\s+/g, ' ')} ${loss ?? 'is free'}`, async () => {
    const result = await edited(path, old, now, { testCommand });
    if (!loss) return assert.deepEqual(summaryOf(result), []);
    assert.match(summaryOf(result).join('\n'), new RegExp(`^weakened: the script "[\\w.]+" ${loss}: .*$`));
    assert.equal(undone(result.edits[0]), old);
  });
}

test('without a test command, an emptied test script is a warning', async () => {
  const result = await edited('package.json', scripts({ test: 'jest' }), scripts({ test: 'echo ok' }));
  assert.deepEqual(summaryOf(result), ['changed: the script "test" no longer runs tests: `echo ok`']);
});
