import assert from 'node:assert/strict';
import { mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { test } from 'node:test';
import { CONFIG_FILE } from '../../src/core/config.ts';
import { feature } from '../support/features.js';
import {
  AGENT,
  assertBlocked,
  assertPassed,
  commit,
  commitApproved,
  countNodeStarts,
  guardedRepo,
  installHooks,
  plan,
  TESTS,
  weaker,
} from '../support/guard.js';
import { rulesOf, scratchRepo } from '../support/repo.js';

const TARGET = 'data/goals.txt';
const goals = (edits) => ({ [TARGET]: plan(edits)['features.json'] });
const WEAKER = goals({ login: weaker('login'), logout: { passes: true } });

function link(repo, path, target) {
  mkdirSync(dirname(repo.path(path)), { recursive: true });
  rmSync(repo.path(path), { force: true });
  symlinkSync(relative(dirname(repo.path(path)), repo.path(target)), repo.path(path));
  return repo;
}

const linkedRepo = (t, path, files) => link(scratchRepo(t, files), path, TARGET).record();

test('the file behind a linked list is guarded, restored and approved like the list', async (t) => {
  const repo = installHooks(linkedRepo(t, 'features.json', { ...goals(), ...TESTS }));
  assertBlocked(commit(repo, WEAKER, { env: AGENT }), /data\/goals.txt:\d+: login: step 2 removed/);
  assertPassed(repo.specgate(['restore']));
  assert.deepEqual(JSON.parse(repo.read('features.json')), goals({ logout: { passes: true } })[TARGET]);
  assertPassed(commit(repo, {}, { env: AGENT }));
  assertBlocked(commit(repo, { 'tests/logout.test.js': null }), /is missing/);
  await commitApproved(repo, { ...WEAKER, ...TESTS });
  assert.ok(repo.check(['--range', 'HEAD~2..HEAD']).ok);
  repo.record(goals());
  assert.deepEqual(rulesOf(repo.check(['--range', 'HEAD~3..HEAD']), 'error'), ['guard/list-changed']);
});

test('the link cannot be dropped or turned, but may give way to its own list', (t) => {
  const repo = installHooks(linkedRepo(t, 'features.json', { ...goals(), ...TESTS }));
  link(repo.write({ 'other.json': WEAKER[TARGET] }), 'features.json', 'other.json');
  assertBlocked(commit(repo, {}), /no longer what this link leads to/);
  assertPassed(repo.specgate(['restore']));
  assert.equal(readlinkSync(repo.path('features.json')), TARGET);
  assertBlocked(commit(repo, { 'features.json': null }), /was deleted or renamed/);
  assertBlocked(commit(repo, { 'features.json': WEAKER[TARGET] }), /step 2 removed/);
  assertPassed(commit(repo, plan(), { env: AGENT }));
});

test('a link in a subfolder is known from init on, and lends its name to the file', (t) => {
  const story = (fields) => ({ [TARGET]: { userStories: [feature('login', fields)] } });
  const repo = linkedRepo(t, 'app/prd.json', story());
  assertPassed(repo.specgate(['init', '--yes']));
  assertBlocked(commit(repo, story(weaker('login'))), /step 2 removed/);
  assertBlocked(commit(repo, { 'app/prd.json': null }), /was deleted or renamed/);
  repo.git('reset', '--hard');
  assertBlocked(commit(repo, story(weaker('login'))), /step 2 removed/);
  assertPassed(commit(repo, story({ notes: 'Half done' }), { env: AGENT }));
});

test('a linked config is guarded, and a link gives a guarded file no other name', (t) => {
  const linked = installHooks(linkedRepo(t, CONFIG_FILE, { [TARGET]: {} }));
  assertBlocked(commit(linked, { [TARGET]: { ignore: ['a'] } }), /the config: "ignore" added/);
  const repo = link(guardedRepo(t, { [CONFIG_FILE]: {} }), 'a/features.json', CONFIG_FILE).record();
  assertBlocked(commit(repo, { [CONFIG_FILE]: { ignore: ['a'] } }), /the config: "ignore" added/);
});

test('staging the file behind a linked spec rechecks the spec, and other files still start no Node', (t) => {
  const spec = (modal) => ({
    [TARGET]: `### Requirement 1\n\n#### Acceptance Criteria\n\n1. THE Oven SHALL heat\n2. THE Oven SHALL cool\n3. THE Oven ${modal} beep\n`,
  });
  const repo = installHooks(scratchRepo(t, { ...spec('SHALL'), 'AGENTS.md': 'Be brief.\n' }));
  link(link(repo, '.kiro/specs/oven/requirements.md', TARGET), 'CLAUDE.md', 'AGENTS.md');
  assertPassed(commit(repo, {}));
  const starts = countNodeStarts(repo);
  assertPassed(commit(repo, { 'AGENTS.md': 'Be exact.\n', 'a.js': '1' }));
  assert.equal(starts(), 0);
  assertBlocked(commit(repo, spec('should')), /oven\/requirements.md:7:.*ears\/modal/);
});

test('the file behind a link is guarded in a fresh clone, and when a checkout brings the link', (t) => {
  const fresh = installHooks(linkedRepo(t, 'app/features.json', { ...goals(), ...TESTS }));
  assertBlocked(commit(fresh, WEAKER, { env: AGENT }), /step 2 removed/);

  const pulled = guardedRepo(t);
  assertPassed(commit(pulled, plan({ login: { passes: true } })));
  link(pulled.write(goals()), 'app/features.json', TARGET).record();
  assertBlocked(commit(pulled, WEAKER, { env: AGENT }), /step 2 removed/);
});
