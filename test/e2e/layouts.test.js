import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { feature, featureList } from '../support/features.js';
import { ovenRequirements } from '../support/oven.js';
import { findingsOf, rulesOf, scratchFolder, scratchRepo } from '../support/repo.js';

const SPEC = '.specs/oven/requirements.md';
const GOOD = ovenRequirements('THE Oven SHALL beep');
const BAD = ovenRequirements('THE Oven should beep');
const passingWith = (path) => featureList(feature('a', { passes: true, tests: [path] }));

function hooked(t, files, initOptions) {
  const repo = scratchRepo(t, files, initOptions).record();
  assert.equal(repo.specgate(['init', '--yes']).status, 0);
  return repo;
}

const commit = (repo, ...args) => repo.run('git', ['commit', '-m', 'Edit', ...args]);

test('a SHA-256 repository blocks and passes commits', (t) => {
  const repo = hooked(t, { [SPEC]: GOOD }, ['--object-format=sha256']);
  assert.match(commit(repo.write({ [SPEC]: BAD }), '-a').stderr, /ears\/modal/);
  assert.equal(commit(repo.write({ [SPEC]: `${GOOD}\n` }), '-a').status, 0);
});

test('under core.autocrlf the file on disk and its blob share one cached verdict', (t) => {
  const repo = scratchRepo(t, { [SPEC]: BAD.replaceAll('\n', '\r\n') });
  repo.git('config', 'core.autocrlf', 'true');
  const [onDisk] = repo.check().specs;
  repo.git('add', '.');
  assert.deepEqual(repo.check(['--staged']).specs, [{ ...onDisk, cached: true }]);
});

test('a file added with -N is not part of the commit', (t) => {
  const repo = hooked(t, { 'a.txt': 'a' });
  repo
    .write({ [SPEC]: BAD, 'features.json': featureList(feature('a'))['features.json'] })
    .git('add', '-N', SPEC);
  repo.git('add', 'features.json');
  assert.equal(commit(repo).status, 0);
});

test('a test outside a sparse checkout still counts', (t) => {
  const repo = hooked(t, { ...passingWith('far/a.test.js'), 'far/a.test.js': 'test', 'near/a.txt': 'a' });
  repo.git('sparse-checkout', 'set', '--sparse-index', 'near');
  assert.deepEqual(rulesOf(repo.check()), []);
  assert.equal(commit(repo.write({ 'features.json': `${repo.read('features.json')}\n` }), '-a').status, 0);
});

test("a submodule's specs are its own, and a test inside one is not checked", (t) => {
  const inner = scratchRepo(t, { [SPEC]: BAD, 'a.test.js': 'test' }).record();
  const repo = scratchRepo(t, passingWith('lib/a.test.js'));
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', inner.root, 'lib');
  repo.git('add', '.');
  for (const scope of [[], ['--staged']]) {
    assert.deepEqual(
      findingsOf(repo.check(scope)).map(({ rule, notChecked }) => [rule, notChecked]),
      [['features/missing-test', true]],
    );
  }
  assert.deepEqual(rulesOf(repo.check([], { cwd: 'lib' }), 'error'), ['ears/modal']);
});

test('a test reached through a link to a folder outside does not count', (t) => {
  const repo = scratchRepo(t, {
    ...passingWith('tests/a.test.js'),
    'tests/a.test.js': 'test',
    '../outside/a.test.js': 'test',
  }).record();
  repo.write({ tests: null });
  symlinkSync('../outside', repo.path('tests'));
  assert.match(findingsOf(repo.check())[0].message, /leads out of the repository/);
});

test('outside git, the spec that you stand in or name is checked', (t) => {
  const folder = scratchFolder(t, { [SPEC]: BAD, '.specs/other/requirements.md': GOOD });
  const paths = (args, cwd) => folder.check(args, { cwd }).specs.map(({ path }) => path);
  assert.deepEqual(paths([]), ['.specs/other', '.specs/oven']);
  assert.deepEqual(paths([], '.specs/oven'), ['.specs/oven']);
  assert.deepEqual(paths([folder.path('.specs/oven')], '../'), ['project/.specs/oven']);
  assert.match(folder.specgate(['check', '--staged']).stderr, /needs a git repository/);
});

test('a file past a limit is refused, under a small heap, and the other specs are still checked', (t) => {
  const repo = scratchRepo(t, {
    [SPEC]: 'x'.repeat(9 * 2 ** 20),
    '.specs/other/requirements.md': GOOD,
    'features.json': `{"passes": ${'['.repeat(100_000)}`,
    'prd.json': JSON.stringify(Array(20_001).fill({ passes: false })),
  });
  const report = repo.check([], { env: { NODE_OPTIONS: '--max-old-space-size=512' } });
  assert.deepEqual(rulesOf(report, 'error'), [
    'ears/unreadable',
    'features/unreadable',
    'features/unreadable',
  ]);
  assert.ok(report.specs[0].ok);
});

test('names that git and JavaScript sort differently are all found in a commit', (t) => {
  const tests = ['😀.test.js', '＃.test.js', 'a.test.js'];
  const repo = scratchRepo(t, Object.fromEntries(tests.map((path) => [path, 'test']))).record();
  repo.write(featureList(feature('a', { passes: true, tests }))).git('add', '.');
  assert.deepEqual(rulesOf(repo.check(['--staged'])), []);
});
