import assert from 'node:assert/strict';
import { test } from 'node:test';
import { statusOf, verdictsIn } from '../support/daemon.js';
import { feature, featureList } from '../support/features.js';
import { ovenRequirements, SHALL, SHOULD } from '../support/oven.js';
import { findingsOf, scratchFolder, scratchRepo } from '../support/repo.js';

const spec = (name, ...criteria) => ({ [`.specs/${name}/requirements.md`]: ovenRequirements(...criteria) });

test('100 specs fit one screen, failing ones first', (t) => {
  const specs = Array.from({ length: 99 }, (_, index) => spec(`s${index}`, index === 77 ? SHOULD : SHALL));
  const list = featureList(
    feature('login', { passes: true }),
    feature('cart', { dependencies: ['login'] }),
    feature('pay', { dependencies: ['cart'] }),
  );
  const repo = scratchRepo(t, Object.assign({ 'tests/login.test.js': 'test' }, list, ...specs));
  const { status, stdout } = repo.specgate(['status']);
  const lines = stdout.trimEnd().split('\n');
  assert.equal(status, 0);
  assert.ok(lines.length < 24 && lines.every((line) => line.length <= 80), stdout);
  assert.match(lines[1], /^✗ \.specs\/s77 +1 error/);
  assert.match(stdout, /^Features +█+░+ 1\/3$/m);
  assert.match(stdout, /^Ready +\S*.*cart/m);
  assert.doesNotMatch(stdout, /pay/);
  assert.equal(repo.specgate(['status', '--all']).stdout.match(/^[✗!✓] /gm).length, 100);
  assert.equal(
    repo.specgate(['status', '--short']).stdout,
    '✗ 1 of 100 specs failing · 1/3 features (1 unproven) · hooks off\n',
  );
  assert.deepEqual(verdictsIn(statusOf(repo)), verdictsIn(repo.check(['--no-cache'])));
});

test('it judges the staged commit apart from the working tree', (t) => {
  const repo = scratchRepo(t).record({ ...spec('oven', SHALL), ...featureList(feature('login')) });
  assert.deepEqual(statusOf(repo).staged, { files: 0, ok: true, findings: [] });
  repo.write(spec('oven', SHOULD)).git('add', '-A');
  const status = statusOf(repo.write(spec('oven', SHALL)));
  assert.deepEqual(
    [status.ok, status.staged.ok, status.staged.findings[0].rule],
    [true, false, 'ears/modal'],
  );

  repo.write(featureList(feature('login', { name: 'Less' })));
  assert.deepEqual(
    statusOf(repo).guard.map(({ rule }) => rule),
    ['guard/list-changed'],
  );
  repo.git('add', '-A');
  assert.deepEqual(
    statusOf(repo).staged.findings.map(({ rule }) => rule),
    ['guard/list-changed'],
  );
  assert.match(
    repo.specgate(['status']).stdout,
    /^Guard +1 edit would need.*\n[\s\S]*^Staged +1 file; .*blocked/m,
  );
});

test('it still reports in the middle of a conflict', (t) => {
  const repo = scratchRepo(t).record(spec('oven', SHALL));
  repo.git('checkout', '-qb', 'other');
  repo.record(spec('oven', `${SHALL} twice`)).git('checkout', '-q', 'main');
  repo.record(spec('oven', `${SHALL} once`)).run('git', ['merge', 'other']);
  const { ok, staged } = statusOf(repo);
  assert.deepEqual([ok, staged.ok], [false, false]);
  assert.match(staged.error, /unresolved conflict/);
});

test('it counts what is left in the baseline and what is mended', (t) => {
  const repo = scratchRepo(t, { ...spec('oven', SHOULD), ...spec('hob', SHOULD), ...spec('fan', SHOULD) });
  const entries = findingsOf(repo.check(), 'error').map(({ file, rule, subject }) => ({
    file,
    rule,
    subject,
  }));
  repo.record({ 'specgate.baseline.json': { version: 1, entries } }).write(spec('hob', SHALL));
  assert.deepEqual(statusOf(repo).baseline, { left: 2, mended: 1 });
  assert.match(repo.specgate(['status']).stdout, /^Baseline +2 entries left, 1 mended/m);
});

test('it tells whether the hooks would run, and how to mend them', (t) => {
  const repo = scratchRepo(t, spec('oven', SHALL));
  assert.match(repo.specgate(['status']).stdout, /^Hooks +not active.*\n +run: specgate init/m);
  repo.specgate(['init', '--yes']);
  assert.equal(statusOf(repo).hooks.active, true);
});

test('outside git it reports the specs, and under an invalid config it cannot report', (t) => {
  const folder = scratchFolder(t, spec('oven', SHOULD));
  const { ok, hooks, daemon } = statusOf(folder);
  assert.deepEqual([ok, hooks.active, daemon.running], [false, false, false]);
  assert.equal(folder.write({ 'specgate.config.json': '{' }).specgate(['status']).status, 2);
});
