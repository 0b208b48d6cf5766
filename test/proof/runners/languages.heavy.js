import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertStates, project, reasonOf, runFiles } from '../../support/runners.js';
import { needs } from '../../support/toolchains.js';

const placeOf = ({ failures }) => failures.map(({ name, line }) => [name, line]);

test('pytest: each file and node id gets its own result', needs('pytest --version'), async (t) => {
  const passing = 'def test_adds():\n    assert 1 + 1 == 2\n';
  const files = {
    'api/tests/test_good.py': `import pytest\n${passing}@pytest.mark.skip\ndef test_later(): pass\n`,
    'api/tests/test_bad.py': `${passing}class TestSum:\n    def test_carries(self):\n        assert 40 + 1 == 42\n`,
    'api/tests/test_empty.py': '# TODO\n',
    'api/tests/test_known.py': 'import pytest\n@pytest.mark.xfail\ndef test_known(): assert False\n',
    'api/tests/test_broken.py': 'import no_such_module\n',
    'api/-a b/test_dash.py': passing,
  };
  const scratch = project(t, { ...files, 'api/pytest.ini': '[pytest]\naddopts = -x --ff\n' });
  const runs = await runFiles(scratch, Object.keys(files));
  assertStates(runs, ['passed', 'failed', 'no-tests', 'no-tests', 'failed', 'passed']);
  assert.deepEqual([runs[0].skipped, runs[3].skipped], [['test_later'], ['test_known']]);
  assert.deepEqual(placeOf(runs[1]), [['TestSum::test_carries', 5]]);
  assert.equal(reasonOf(runs[1]), 'assert (40 + 1) == 42');
  assert.match(reasonOf(runs[4]), /No module named 'no_such_module'/);

  const ids = ['test_adds', 'TestSum', 'test_gone'].map((id) => `api/tests/test_bad.py::${id}`);
  assertStates(await runFiles(scratch, ids), ['passed', 'failed', 'failed']);
  scratch.write({ 'api/[id]/test_route.py': passing });
  assertStates(await runFiles(scratch, ['api/[id]/test_route.py', ids[0]]), ['passed', 'passed']);
});

test('pytest: a crash is not a pass, and spoils no other file', needs('pytest --version'), async (t) => {
  const files = {
    'test_a.py': 'import os\ndef test_a(): pass\ndef test_quits(): os._exit(1)\n',
    'test_b.py': 'def test_b(): pass\n',
  };
  assertStates(await runFiles(project(t, files), Object.keys(files)), ['failed', 'passed']);
});

test('go: the files of a package are told apart, even after a panic', needs('go version'), async (t) => {
  const source = (name, body) => `package sum\nimport "testing"\nfunc ${name}(t *testing.T) {\n${body}\n}\n`;
  const files = {
    'a/bad_test.go': source(
      'TestBad',
      't.Run("carries", func(t *testing.T) { t.Errorf("got 41, want 42") })',
    ),
    'a/crash_test.go': source('TestCrash', 'panic("no database")'),
    'a/empty_test.go': 'package sum\n// TODO\n',
    'a/good_test.go': source('TestGood', ''),
    'a/skipped_test.go': source('TestLater', 't.Run("one", func(t *testing.T) { t.Skip() })'),
    'b/broken_test.go': source('TestBroken', 'missing()'),
  };
  const runs = await runFiles(project(t, { ...files, 'go.mod': 'module sum\n' }), Object.keys(files));
  assertStates(runs, ['failed', 'failed', 'no-tests', 'passed', 'no-tests', 'failed']);
  assert.deepEqual(runs[0].failures, [
    { name: 'TestBad/carries', file: 'a/bad_test.go', line: 4, assertion: 'bad_test.go:4: got 41, want 42' },
  ]);
  assert.match(reasonOf(runs[1]), /no database/);
  assert.doesNotMatch(reasonOf(runs[1]), /goroutine|tRunner/);
  assert.deepEqual(runs[4].skipped, ['TestLater/one']);
  assert.match(reasonOf(runs[5]), /undefined: missing/);
});

test('cargo: integration tests and modules are told apart', needs('cargo --version'), async (t) => {
  const adding = (total) => `#[test]\nfn adds() {\n    assert_eq!(40 + 1, ${total});\n}\n`;
  const files = {
    'tests/good.rs': adding(41),
    'tests/bad.rs': adding(42),
    'tests/empty.rs': '// TODO\n',
    'tests/skipped.rs': `#[ignore]\n${adding(41)}`,
    'tests/broken.rs': '#[test]\nfn calls() { missing(); }\n',
    'src/right.rs': `mod tests {\n${adding(41)}}\n`,
  };
  const crate = {
    'Cargo.toml': '[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': 'mod right;\nmod wrong;\n',
    'src/wrong.rs': adding(42),
  };
  const runs = await runFiles(project(t, { ...files, ...crate }), Object.keys(files));
  assertStates(runs, ['passed', 'failed', 'no-tests', 'no-tests', 'failed', 'passed']);
  assert.deepEqual(placeOf(runs[1]), [['adds', 3]]);
  assert.match(reasonOf(runs[1]), /left: `?41[\s\S]*right: `?42/);
  assert.deepEqual(runs[3].skipped, ['adds']);
  assert.match(reasonOf(runs[4]), /cannot find function `missing`/);
});
