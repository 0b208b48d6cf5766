import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { feature, featureList } from '../support/features.js';
import { findingsOf, rulesOf, scratchRepo } from '../support/repo.js';

const GOOD = featureList(feature('a'));
const BAD = featureList(feature('a', { tests: [] }));

test('text shows the place, the marked line, the rule and a fix, without colour in a pipe', (t) => {
  const { stdout, status } = scratchRepo(t, BAD).specgate(['check']);
  assert.equal(status, 1);
  assert.match(
    stdout,
    /^features\.json:10:16: error .* \[features\/no-tests\]\n {2}10 \| {7}"tests": \[\],\n {5}\| {16}\^\^\n {2}fix: /,
  );
  assert.ok(!stdout.includes('\x1b'));
});

test('a second run is served from the cache, in the working tree and the index alike', (t) => {
  const repo = scratchRepo(t, BAD);
  repo.git('add', '.');
  const runs = [[], [], ['--staged'], ['--no-cache']].map((args) => repo.check(args).specs[0].cached);
  assert.deepEqual(runs, [false, true, true, false]);
});

test('--staged judges the index, and only the specs that it touches', (t) => {
  const repo = scratchRepo(t, { 'old/features.json': BAD['features.json'] }).record();
  repo.write(GOOD).git('add', '.');
  repo.write(BAD);
  assert.deepEqual(
    repo.check(['--staged']).specs.map(({ path, ok }) => [path, ok]),
    [['features.json', true]],
  );
});

test('a flip is not blocked by old faults of definition, but is by a missing test', (t) => {
  const list = (passes) => featureList(feature('a', { passes }), feature('b', { steps: [] }));
  const repo = scratchRepo(t).record(list(false));
  repo.write(list(true)).git('add', '.');
  const report = repo.check(['--staged']);
  assert.deepEqual(rulesOf(report, 'error'), ['features/missing-test']);
  assert.deepEqual(rulesOf(report, 'warning'), ['features/no-steps']);

  repo.write({ 'tests/a.test.js': 'test' }).git('add', '--intent-to-add', '.');
  assert.equal(repo.check(['--staged']).ok, false);
  repo.git('add', '.');
  assert.equal(repo.check(['--staged']).ok, true);
});

test("deleting a passing feature's test rechecks its list; deleting another file does not", (t) => {
  const files = { ...featureList(feature('a', { passes: true })), 'tests/a.test.js': 'test', 'b.txt': 'b' };
  const repo = scratchRepo(t, files, ['--object-format=sha256']).record();
  repo.git('rm', 'b.txt');
  assert.deepEqual(repo.check(['--staged']).specs, []);
  repo.git('rm', '--cached', 'tests/a.test.js');
  assert.deepEqual(rulesOf(repo.check(['--staged'])), ['features/missing-test']);
});

test('a link is followed inside the repository, and never out of it', (t) => {
  const repo = scratchRepo(t, {
    'list.json': BAD['features.json'],
    '../secret.json': '[{"passes": "secret"}]',
  });
  symlinkSync('list.json', repo.path('features.json'));
  symlinkSync('../secret.json', repo.path('prd.json'));
  repo.git('add', '.');
  for (const args of [[], ['--staged']]) {
    assert.deepEqual(rulesOf(repo.check(args)), ['features/no-tests', 'features/unreadable']);
  }
});

test('CRLF, a BOM and UTF-16 give the same findings', (t) => {
  const repo = scratchRepo(t, BAD);
  const [text, expected] = [repo.read('features.json'), findingsOf(repo.check())];
  for (const content of [
    text.replaceAll('\n', '\r\n'),
    `\ufeff${text}`,
    Buffer.from(`\ufeff${text}`, 'utf16le'),
  ]) {
    assert.deepEqual(findingsOf(repo.write({ 'features.json': content }).check(['--no-cache'])), expected);
  }
});

test('an ignored spec is skipped unless it is named', (t) => {
  const repo = scratchRepo(t, { ...BAD, '.gitignore': 'features.json' });
  assert.deepEqual(repo.check().specs, []);
  assert.equal(repo.check(['features.json']).ok, false);
});

test('the config sets levels, paths and ignores, and --strict fails on warnings', (t) => {
  const config = {
    rules: { 'features/no-tests': 'warning' },
    paths: { features: ['plan/*.json'] },
    ignore: ['old/'],
  };
  const list = BAD['features.json'];
  const repo = scratchRepo(t, {
    'specgate.config.json': config,
    'plan/q1.json': list,
    'old/features.json': list,
  });
  assert.deepEqual(
    repo.check().specs.map(({ path, ok }) => [path, ok]),
    [['plan/q1.json', true]],
  );
  assert.equal(repo.check(['--strict']).ok, false);
});

test('mistakes exit 2, with their place and the nearest valid word', (t) => {
  const repo = scratchRepo(t, GOOD);
  const cases = [
    [['chekc'], {}, /Did you mean "check"/],
    [['check', '--stagd'], {}, /Did you mean "--staged"/],
    [['check', '--format', 'jsn'], {}, /Did you mean "json"/],
    [['check', 'featurs.json'], {}, /Did you mean "features.json"/],
    [['check'], { guard: { mutable: [] } }, /config\.json:3:5: .*"mutable".*"mutableFields"/],
    [['check'], { rules: { 'features/cycel': 'off' } }, /config\.json:3:5: .*"features\/cycle"/],
    [['check'], { ignore: ['../x'] }, /inside the repository/],
  ];
  for (const [args, config, message] of cases) {
    const { status, stdout, stderr } = repo.write({ 'specgate.config.json': config }).specgate(args);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  }
});

test('git settings passed through the environment do not disturb it', (t) => {
  const env = {
    GIT_EDITOR: ':',
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'core.hooksPath',
    GIT_CONFIG_VALUE_0: '',
  };
  const { status, stderr } = scratchRepo(t, GOOD).specgate(['check'], { env });
  assert.deepEqual([status, stderr], [0, '']);
});
