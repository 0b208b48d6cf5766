import assert from 'node:assert/strict';
import { test } from 'node:test';
import { statusOf } from '../support/daemon.js';
import { feature } from '../support/features.js';
import { AGENT, assertBlocked, assertPassed, commit, installHooks } from '../support/guard.js';
import { checkFiles } from '../support/in-memory.js';
import { rulesOf, scratchRepo } from '../support/repo.js';

const repoWith = (t, files) => installHooks(scratchRepo(t).record(files));
const entries = (key, ...values) =>
  values.map((value, id) => ({
    id,
    name: `Page ${id}`,
    acceptance: [`GET /${id} returns 200`],
    [key]: value,
  }));

const SHAPES = {
  'a status': ['status', 'not_started', 'Done', (list) => ({ features: list })],
  'a boolean of another name': ['completed', false, true, (list) => list],
  'features in phases': [
    'state',
    'todo',
    'passing',
    (list) => ({ phases: list.map((each) => ({ state: each.state, features: [each] })) }),
  ],
};
for (const [name, [key, open, done, wrap]] of Object.entries(SHAPES)) {
  test(`a list with ${name} is checked, guarded and restored`, (t) => {
    const list = (features) => ({ 'feature_list.json': wrap(features) });
    const repo = repoWith(t, list(entries(key, open, open)));
    assertPassed(commit(repo, list(entries(key, done, open)), { env: AGENT }));
    assert.deepEqual(statusOf(repo).specs[0].progress.features, { done: 1, total: 2 });
    assertBlocked(commit(repo, list([]), { env: AGENT }), /list of 2 features/);
    const edited = entries(key, done, done).map((each) => ({ ...each, acceptance: [] }));
    assertBlocked(
      commit(repo, list(edited), { env: AGENT }),
      /step 1 removed/,
      new RegExp(`may only set "${key}"`),
    );
    assertPassed(repo.specgate(['restore']));
    assertPassed(commit(repo, {}, { env: AGENT }));
    assert.deepEqual(statusOf(repo).specs[0].progress.features, { done: 2, total: 2 });
  });
}

test('a status may say anything about progress, but may not drop the feature or hide the list', (t) => {
  const list = (...values) => ({ 'feature_list.json': entries('status', ...values) });
  const repo = repoWith(t, list('pending', 'pending'));
  assertPassed(commit(repo, list('pending', 'needs_qa'), { env: AGENT }));
  for (const [first, ...values] of [
    ['done', 'done', "Won't do"],
    ['pending', 'zzz', 'zzz'],
  ]) {
    assertBlocked(commit(repo, list(...values), { env: AGENT }), /person's approval/);
    assertPassed(repo.specgate(['restore']));
    assert.deepEqual(
      JSON.parse(repo.read('feature_list.json')),
      list(first, 'needs_qa')['feature_list.json'],
    );
  }
  assertBlocked(commit(repo, { 'feature_list.json': entries('passes', true, true) }, { env: AGENT }));
});

test('a named file is a list or an error, and an unrelated one is left alone at any size', (t) => {
  const point = { type: 'Feature', properties: { status: 'active', name: 'x'.repeat(1000) } };
  const repo = repoWith(t, { 'specgate.config.json': { paths: { features: ['goals.json'] } } });
  const site = (title) => [{ title, steps: ['Sign up'], status: 'beta' }];
  for (const files of [
    { 'site/features.json': site('Search'), 'map/features.json': { features: Array(9000).fill(point) } },
    { 'site/features.json': site('Find'), 'map/features.json': { features: Array(9001).fill(point) } },
  ]) {
    assertPassed(commit(repo, files, { env: AGENT }));
    assert.deepEqual(repo.check().specs, []);
  }
  assert.equal(repo.specgate(['check']).stdout, 'No spec was checked.\n');
  assertBlocked(
    commit(repo, { 'map/features.json': Array(9000).fill({ ...point, passes: false }) }),
    /limit for a file/,
  );
  assertBlocked(commit(repo, { map: null, 'goals.json': { a: 1 } }), /features\/not-a-list/);
  assertPassed(commit(repo, { 'goals.json': entries('stage', 1, 2) }));
  assertBlocked(commit(repo, { 'goals.json': [] }, { env: AGENT }), /list of 2 features/);
});

test('a feature that waits for an unknown one, or was dropped, is not ready', async () => {
  const report = await checkFiles({
    'features.json': [feature('a', { dependencies: ['nothing'] }), feature('b')],
    'app/features.json': entries('status', 'cancelled', 'todo', 'done'),
  });
  assert.deepEqual(
    report.specs.map(({ progress }) => progress.ready),
    [['1'], ['b']],
  );
  assert.deepEqual(rulesOf(report, 'error'), ['features/unknown-dependency']);
});
