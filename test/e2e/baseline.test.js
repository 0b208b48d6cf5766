import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { requirement } from '../support/ears.js';
import {
  AGENT,
  assertBlocked,
  assertPassed,
  commit,
  installHooks,
  onTerminal,
  SPECGATE,
  trailersOf,
} from '../support/guard.js';
import { scratchRepo } from '../support/repo.js';

const FILE = '.specs/oven/requirements.md';
const BASELINE = 'specgate.baseline.json';
const spec = (...modals) => ({
  [FILE]: requirement(1, ...modals.map((modal, index) => `THE Oven ${modal} show ${index}`)),
});
const oldRepo = (t) => installHooks(scratchRepo(t).record(spec('should', 'must', 'SHALL')));
const record = (repo, answer, ...args) => onTerminal(repo, [...SPECGATE, 'baseline', ...args], { answer });
const subjects = (repo) => JSON.parse(repo.read(BASELINE)).entries.map(({ subject }) => subject.at(-1));

test('after a confirmed baseline, moved lines commit and a new fault cannot hide behind a mended one', async (t) => {
  const repo = oldRepo(t);
  const moved = {
    [FILE]: `# Oven\n\nAn introduction.\n\n${repo.read(FILE).replace('Requirement 1', 'Requirement 4').replace(' show 0', '\n   show 0')}`,
  };
  assertBlocked(commit(repo, moved), /ears\/modal/);
  repo.git('reset', '--hard');

  assertPassed(await record(repo, 'y\n'));
  assertPassed(commit(repo, moved));
  assert.equal(trailersOf(repo).length, 1);
  assertBlocked(commit(repo, spec('SHALL', 'must', 'should')), /show 2/);
});

test('a declined baseline is not written', async (t) => {
  const repo = oldRepo(t);
  assert.equal((await record(repo, 'n\n')).status, 1);
  assert.ok(!existsSync(repo.path(BASELINE)));
});

test('a baseline written without a person cannot be committed, and an agent is not told how to approve it', (t) => {
  const repo = oldRepo(t);
  assert.doesNotMatch(repo.specgate(['baseline'], { env: AGENT }).output, /specgate approve/);
  assert.match(repo.specgate(['baseline']).stdout, /specgate approve/);
  assert.deepEqual(subjects(repo), ['0', '1']);
  assertBlocked(commit(repo, {}), /baseline/);
});

test('--prune drops what is mended and adds nothing, and the last entry takes the file with it', (t) => {
  const repo = oldRepo(t);
  repo.specgate(['baseline']);
  repo.record().write(spec('SHALL', 'must', 'will'));
  assert.match(repo.specgate(['status']).stdout, /1 entry left, 1 mended.*--prune/);
  assertPassed(repo.specgate(['baseline', '--prune']));
  assert.deepEqual(subjects(repo), ['1']);
  assertPassed(repo.write(spec('SHALL')).specgate(['baseline', '--prune']));
  assert.ok(!existsSync(repo.path(BASELINE)));
});

test('a baseline in conflict can be recorded anew but not pruned, and a link is never written through', (t) => {
  const repo = oldRepo(t).write({ [BASELINE]: '<<<<<<< HEAD\n' });
  assert.equal(repo.specgate(['baseline', '--prune']).status, 2);
  assertPassed(repo.specgate(['baseline']));
  assert.deepEqual(subjects(repo), ['0', '1']);

  repo.write({ [BASELINE]: null, 'other.json': 'kept' });
  symlinkSync('other.json', repo.path(BASELINE));
  assert.equal(repo.specgate(['baseline']).status, 2);
  assert.equal(repo.read('other.json'), 'kept');
});

test('a file that cannot be judged is neither recorded nor excused', (t) => {
  const repo = scratchRepo(t).record({
    [FILE]: `${'> '.repeat(100)}deep\n`,
    'features.json': '[{ "id": "a", "passes": false },]',
  });
  const { stdout } = repo.specgate(['baseline']);
  assert.match(stdout, /Left out \.specs\/oven\/requirements\.md.*\nLeft out features\.json/);
  assert.equal(existsSync(repo.path(BASELINE)), false);

  const check = () => JSON.parse(repo.specgate(['check', '--format', 'json']).stdout).specs;
  const entries = check().flatMap(({ findings }) =>
    findings.map(({ file, rule, subject }) => ({ file, rule, subject })),
  );
  repo.write({ [BASELINE]: JSON.stringify({ version: 1, entries }) });
  assert.deepEqual(
    check().map(({ ok }) => ok),
    [false, false],
  );
});
