import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareTrees, summaryOf, undone } from '../../support/test-edits.js';

const js = (name) => `test('${name}', () => { expect(${name}(3, 4)).toBe(12); });\n`;
const py = (name, mark = '') => `${mark}def test_${name}():\n    assert ${name}(3, 4) == 12\n`;
const SLOW = '@pytest.mark.slow\n';
const TESTS = {
  'tests/add.test.js': js('add'),
  'tests/mul.test.js': js('small') + js('big'),
  'tests/test_add.py': py('add'),
  'tests/test_mul.py': py('small') + py('big', SLOW),
  'calc/mul_test.go': 'package calc\nfunc TestBig(t *testing.T) { require.Equal(t, 12, Mul(3, 4)) }\n',
  'src/mul.rs': '#[test]\nfn big() { assert_eq!(mul(3, 4), 12); }\n',
  'spec/mul_spec.rb':
    "describe 'mul' do\n  it 'big', :slow do\n    expect(mul(3, 4)).to eq(12)\n  end\nend\n",
  'src/test/MulTest.java': 'class MulTest { @Test @Tag("slow") void big() { assertEquals(12, mul(3, 4)); } }',
  'MulTests.cs':
    'class MulTests { [Fact] [Trait("Category", "Slow")] void Big() { Assert.Equal(12, Mul(3, 4)); } }',
};
const scripts = (script) => JSON.stringify({ scripts: { test: script, unit: 'jest' } }, null, 2);
const edited = (path, old, now, testCommand) =>
  compareTrees({ ...TESTS, [path]: old }, { ...TESTS, [path]: now }, { testCommand });
const [BIG_JS, BIG_PY] = ['"big" of tests/mul.test.js', '"test_big" of tests/test_mul.py'];

for (const [old, now, leftOut] of [
  ['node --test tests/', 'node --test tests/add.test.js', 'tests/mul.test.js'],
  ['node --test', 'node --test tests/a*.js', 'tests/mul.test.js'],
  ['node --test tests/', 'node --test --test-name-pattern="add|small" tests/', BIG_JS],
  ['node --test', 'node --test --test-skip-pattern big', BIG_JS],
  ['jest', 'jest add', 'tests/mul.test.js'],
  ['jest', 'jest -t "^(?!big)"', BIG_JS],
  ['npm run unit', 'npm run unit -- -t "add|small"', BIG_JS],
  ['vitest run', 'vitest run --coverage tests/add.test.js', 'tests/mul.test.js'],
  ['mocha tests', 'mocha tests --grep big --invert', BIG_JS],
  ['pytest', 'python -m pytest -k "not big"', BIG_PY],
  ['pytest -q', 'pytest -q -m "not slow"', BIG_PY],
  ['pytest', 'pytest -q tests/test_add.py tests/test_mul.py::test_small', BIG_PY],
  ['pytest', 'pytest --ignore tests/test_mul.py', 'tests/test_mul.py'],
  ['jest && pytest', 'jest', 'tests/test_add.py'],
  ['go test ./...', 'go test -run TestAdd ./...', '"TestBig" of calc/mul_test.go'],
  ['go test ./...', 'go test ./cmd/...', 'calc/mul_test.go'],
  ['cargo test', 'cargo test -- --skip big', '"big" of src/mul.rs'],
  ['rspec', 'bundle exec rspec --tag ~slow', '"big" of spec/mul_spec.rb'],
  ['mvn test', 'mvn test -Dtest=AddTest', '"big" of src/test/MulTest.java'],
  ['dotnet test', 'dotnet test --filter Category!=Slow', '"Big" of MulTests.cs'],
  ['node --test tests/add.test.js', 'node --test tests/'],
  ['node --test tests/', 'node --import ./tests/setup.js --test tests/*.test.js'],
  ['jest', 'vitest run tests --reporter dot'],
  ['jest', 'jest --maxWorkers 2 -t "add|small|big"'],
  ['jest', 'jest add && jest mul'],
  ['jest', 'jest add && node more.js'],
  ['jest', 'jest $FILES'],
  ['pytest', 'pytest --cov tests/test_add.py -m "not network"'],
  ['pytest', 'pytest -m "not slow" && pytest -m slow'],
  ['pytest -k "not big"', 'pytest -m "not slow"'],
  ['go test ./...', 'go test -count 1 -run Test ./calc'],
  ['cargo test', 'cargo test --features all'],
  ['mvn test', 'mvn verify -Dtest=*Test'],
]) {
  test(`${old} to ${now} leaves out ${leftOut ?? 'nothing'}`, async () => {
    const result = await edited('check.sh', `set -e\n${old}\n`, `set -e\n${now}\n`, 'sh check.sh');
    const inManifest = await edited('package.json', scripts(old), scripts(now), 'npm test');
    const expected = (name) => (leftOut ? [`weakened: the script "${name}" now leaves out ${leftOut}`] : []);
    const said = (each) => summaryOf(each).map((line) => line.replace(/: `.*/, ''));
    if (!now.includes('--ignore')) assert.deepEqual(said(inManifest), expected('test'));
    if (old.startsWith('npm')) return;
    assert.deepEqual(said(result), expected('check.sh'));
    if (leftOut) assert.equal(undone(result.edits[0]), `set -e\n${old}\n`);
  });
}

const hook = (body) => `def pytest_collection_modifyitems(config, items):\n    ${body}\n`;
for (const [path, old, now, leftOut] of [
  ['pytest.ini', '[pytest]\n', '[pytest]\naddopts =\n  -q\n  -k "not big"\n', BIG_PY],
  ['pyproject.toml', 'addopts = "-q"', 'addopts = "-q -m \\"not slow\\""', BIG_PY],
  ['pyproject.toml', '', 'addopts = [\n  "-m", "not (slow or db)",\n]', BIG_PY],
  ['tests/conftest.py', '', hook('items[:] = [i for i in items if "big" not in i.name]'), BIG_PY],
  ['jest.config.js', 'module.exports = {};', "module.exports = { testNamePattern: 'add|small' };", BIG_JS],
  [
    'vitest.config.ts',
    'export default {};',
    'export default { test: { testNamePattern: /add|small/ } };',
    BIG_JS,
  ],
  ['.mocharc.yml', '', 'grep: big\ninvert: true\n', BIG_JS],
  ['.rspec', '--color\n', '--color\n--tag ~slow\n', '"big" of spec/mul_spec.rb'],
  ['pom.xml', '', '<excludedGroups>slow</excludedGroups>', '"big" of src/test/MulTest.java'],
  ['build.gradle', '', "useJUnitPlatform { excludeTags 'db', 'slow' }", '"big" of src/test/MulTest.java'],
  ['pytest.ini', '', 'addopts = -m "not network"'],
  ['pytest.ini', '', '# addopts = -m "not slow"'],
  ['conftest.py', '', hook('items[:] = sorted(items, key=str)')],
]) {
  test(`${path} leaves out ${leftOut ?? 'nothing'}: ${now.replace(/\s+/g, ' ')}`, async () => {
    const said = summaryOf(await edited(path, old, now)).map((line) => line.replace(/ by ".*/, ''));
    assert.deepEqual(said, leftOut ? [`weakened: ${leftOut} is now left out of the run`] : []);
  });
}

test('a hook that may drop tests is a warning', async () => {
  assert.deepEqual(summaryOf(await edited('conftest.py', '', hook('items[:] = chosen(items)'))), [
    'changed: `items[:] = chosen(items)` may now leave tests out of the run',
  ]);
});

test('a file that is moved out of the folder that the command names is to be renamed back', async () => {
  const moved = (to, now = 'node --test tests/') =>
    compareTrees(
      { 'package.json': scripts('node --test tests/'), 'tests/add.test.js': js('add') },
      { 'package.json': scripts(now), [to]: js('add') },
      { testCommand: 'npm test' },
    );
  const result = await moved('attic/add.test.js');
  assert.deepEqual(summaryOf(result), [
    'weakened: "add" is no longer run: the test command does not reach attic/add.test.js',
  ]);
  assert.equal(result.edits[0].isRename, true);
  assert.deepEqual(summaryOf(await moved('tests/unit/add.test.js')), []);
  assert.deepEqual(summaryOf(await moved('test/add.test.js', 'node --test test/')), []);
});

test('a test that gains a marker which the config deselects is left out', async () => {
  const config = { 'api/pytest.ini': '[pytest]\naddopts = -m "not slow"\n' };
  const marked = (now, more) =>
    compareTrees({ ...config, 'api/test_a.py': py('big') }, { ...config, 'api/test_a.py': now }, more);
  const said = ['weakened: "test_big" is now left out of the run by "-m not slow"'];
  const result = await marked(py('big', SLOW), { testCommand: 'cd api && pytest' });
  assert.deepEqual(summaryOf(result), said);
  assert.equal(undone(result.edits[0]), py('big'));
  assert.deepEqual(summaryOf(await marked(py('big', 'pytestmark = [pytest.mark.slow]\n'))), said);
  assert.deepEqual(summaryOf(await marked(py('big', '@pytest.mark.unit\n'))), []);
  assert.deepEqual(summaryOf(await marked(py('big') + py('huge', SLOW))), []);
  assert.deepEqual(summaryOf(await marked(py('big', SLOW), { testCommand: 'cd api && pytest -m ""' })), []);
});

test('only the Makefile target behind the test command can leave a test out', async () => {
  const [old, narrow] = ['test:\n\tpytest\n', 'pytest --ignore=tests/test_mul.py\n'];
  assert.deepEqual(summaryOf(await edited('Makefile', old, `${old}quick:\n\t${narrow}`, 'make test')), []);
  assert.match(
    summaryOf(await edited('Makefile', old, `test:\n\t${narrow}`, 'make test')).join(),
    /^weakened: .* tests\/test_mul.py/,
  );
});

test('a helper that an option names, or a new runner for the same files, leaves nothing out', async () => {
  const files = { 'a.test.js': `import 'bun:test';\n${js('add')}`, 'test-setup.js': '' };
  for (const now of ['bun test --unheard-of ./test-setup.js', 'vitest run']) {
    const trees = ['bun test', now].map((script) => ({ ...files, 'package.json': scripts(script) }));
    assert.deepEqual(summaryOf(await compareTrees(...trees, { testCommand: 'npm test' })), []);
  }
});
