import assert from 'node:assert/strict';
import { renameSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, verdictsIn, Watch } from '../support/daemon.js';
import { feature } from '../support/features.js';
import { codeLoadedBy, REMARK_PARSE } from '../support/loaded-code.js';
import { ovenRequirements, SHALL } from '../support/oven.js';
import { rulesOf, scratchFolder, scratchRepo } from '../support/repo.js';

const list = (fields) => ({ features: [feature('login', fields)] });
const [GOOD, BAD] = [list(), list({ steps: [] })];
const pathsOf = (report) => report.specs.map(({ path }) => path);

test('a save rechecks only its own spec, and fills the cache', async (t) => {
  const repo = scratchRepo(t, { 'a/features.json': GOOD, 'b/features.json': GOOD });
  const watch = new Watch(t, repo);
  assert.deepEqual((await watch.next()).rechecked, ['a/features.json', 'b/features.json']);

  repo.write({ 'notes.txt': 'unrelated', 'a/features.json': BAD });
  const report = await watch.next(({ ok }) => !ok);
  assert.deepEqual(report.rechecked, ['a/features.json']);
  assert.deepEqual(
    report.specs.map(({ cached }) => cached),
    [false, true],
  );
  const checked = repo.check();
  assert.ok(checked.specs.every(({ cached }) => cached));
  assert.deepEqual(verdictsIn(report), verdictsIn(checked));

  repo.write({ 'a/draft.tmp': GOOD });
  renameSync(repo.path('a/draft.tmp'), repo.path('a/features.json'));
  await watch.next(({ ok }) => ok);
  assert.equal(await watch.kill('SIGINT'), 0);
});

test('it follows a test file, a new folder, a deletion and the config', async (t) => {
  const repo = scratchRepo(t, { 'features.json': list({ passes: true }) });
  const watch = new Watch(t, repo);
  assert.deepEqual(rulesOf(await watch.next(), 'error'), ['features/missing-test']);
  repo.write({ 'tests/login.test.js': 'test' });
  await watch.next(({ ok }) => ok);
  repo.write({ tests: null });
  await watch.next(({ ok }) => !ok);

  repo.write({ 'deep/er/features.json': GOOD });
  await watch.next((report) => pathsOf(report).includes('deep/er/features.json'));
  repo.write({ deep: null });
  await watch.next(({ specs }) => specs.length === 1);

  repo.write({ 'specgate.config.json': { rulez: {} } });
  await watch.next(({ ok, error }) => !ok && /rulez/.test(error));
  repo.write({ 'specgate.config.json': { rules: { 'features/missing-test': 'off' } } });
  const { guard } = await watch.next(({ ok }) => ok);
  assert.deepEqual(
    guard.map(({ rule }) => rule),
    ['guard/settings-changed'],
  );
});

test('it follows a branch switch, .gitignore and the target of a link', async (t) => {
  const repo = scratchRepo(t).record({ 'features.json': GOOD, '.gitignore': 'out/\n' });
  repo.git('checkout', '-qb', 'other');
  repo
    .record({ 'features.json': BAD })
    .write({ 'out/features.json': GOOD, 'data/real.json': GOOD, 'l/x': 'x' });
  symlinkSync('../data/real.json', repo.path('l/features.json'));
  const watch = new Watch(t, repo);
  assert.deepEqual(pathsOf(await watch.next()), ['features.json', 'l/features.json']);
  repo.git('checkout', '-q', 'main');
  await watch.next(({ ok }) => ok);

  repo.write({ 'data/real.json': BAD });
  assert.deepEqual((await watch.next(({ ok }) => !ok)).rechecked, ['l/features.json']);
  repo.write({ '.gitignore': 'l/\n' });
  await watch.next((report) => pathsOf(report).join() === 'features.json,out/features.json');
  repo.write({ 'out/features.json': BAD });
  await watch.next(({ ok }) => !ok);
});

test('piped, it prints plain lines, even outside git', async (t) => {
  const folder = scratchFolder(t, { 'a/features.json': BAD, 'b/features.json': GOOD });
  const [text, problems] = ['text', 'problems'].map((format) => new Watch(t, folder, ['--format', format]));
  const rounds = (watch) => watch.stdout.split(/Done in .*\n/).slice(0, -1);
  await eventually(() => rounds(text)[0] && rounds(problems)[0]);
  folder.write({ 'b/features.json': GOOD });
  await eventually(() => rounds(text)[1] && rounds(problems)[1]);

  const finding = /^a\/features\.json:\d+:\d+: error .* \[features\/[\w-]+\]$/m;
  assert.match(rounds(text)[0], finding);
  assert.match(rounds(text)[0], /^FAIL a\/features\.json \(1 error\)$/m);
  assert.doesNotMatch(rounds(text)[1], finding);
  assert.match(rounds(problems)[1], finding);
  assert.ok(!text.stdout.includes('\x1b'));
});

test('an edit beyond passes is flagged when saved, until it is committed', async (t) => {
  const repo = scratchRepo(t).record({ 'features.json': GOOD, 'tests/login.test.js': 'test' });
  const watch = new Watch(t, repo);
  await watch.next();
  repo.write({ 'features.json': list({ passes: true }) });
  assert.ok((await watch.next(({ specs }) => specs[0].progress.features.done === 1)).ok);
  repo.write({ 'features.json': list({ name: 'Less' }) });
  await watch.next((report) => rulesOf(report, 'error').join() === 'guard/list-changed');
  repo.record();
  await watch.next(({ ok }) => ok);
  repo.write({ 'features.json': null });
  await watch.next((report) => rulesOf(report, 'error').join() === 'guard/list-changed');
});

test('after a save, the commit is served from the cache and loads no remark-parse', async (t) => {
  const file = '.specs/oven/requirements.md';
  const repo = scratchRepo(t).record({ [file]: ovenRequirements(SHALL) });
  assert.equal(repo.specgate(['init', '--yes']).status, 0);
  const commit = (options) => assert.equal(repo.run('git', ['commit', '-am', 'Edit'], options).status, 0);
  const commitLoadsRemark = () => codeLoadedBy(repo, commit).includes(REMARK_PARSE);
  repo.write({ [file]: ovenRequirements(`${SHALL} twice`) });
  assert.equal(commitLoadsRemark(), true);

  const watch = new Watch(t, repo);
  await watch.next();
  repo.write({ [file]: ovenRequirements(`${SHALL} 3 times`) });
  await watch.next();
  assert.equal(commitLoadsRemark(), false);
});

test('a save in the middle of a large checkout is reported', async (t) => {
  const repo = scratchRepo(t).record({ 'features.json': GOOD });
  repo.git('checkout', '-qb', 'large');
  repo.record(Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`src/${at % 20}/${at}.js`, 'x'])));
  repo.git('checkout', '-q', 'main');
  const watch = new Watch(t, repo);
  await watch.next();
  repo.git('checkout', '-q', 'large');
  repo.write({ 'features.json': GOOD });
  assert.deepEqual((await watch.next()).rechecked, ['features.json']);
});
