import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { cartTest, logOf, recordAt } from '../support/history.js';
import { scratchFolder, scratchRepo } from '../support/repo.js';

const subjectsOf = (repo, ...args) => logOf(repo, ...args).commits.map(({ subject }) => subject);

function withHistory(t, main = 'main') {
  const repo = scratchRepo(t, {}, [`--initial-branch=${main}`]);
  recordAt(repo, 50, cartTest(), 'First');
  recordAt(repo, 30, cartTest({ total: 4 }), 'Old');
  return recordAt(repo, 2, cartTest({ total: 5 }), 'Recent');
}

function cloneOf(t, origin, ...options) {
  const clone = scratchFolder(t);
  clone.git('clone', '--quiet', ...options, pathToFileURL(origin.root).href, '.');
  return clone;
}

for (const main of ['master', 'production']) {
  test(`on ${main} it covers the last day, and elsewhere what ${main} lacks`, (t) => {
    const repo = withHistory(t, main);
    repo.git('branch', 'another', 'HEAD~');
    assert.deepEqual(subjectsOf(repo), ['Recent']);
    repo.git('switch', '--quiet', '--detach');
    assert.deepEqual(subjectsOf(repo), ['Recent']);
    assert.deepEqual(subjectsOf(recordAt(repo, 40, {}, 'Own')), ['Own']);
    repo.git('switch', '--quiet', '--create', 'work');
    assert.deepEqual(subjectsOf(repo), ['Own']);
  });
}

test("the remote's HEAD names the main branch", (t) => {
  const clone = cloneOf(t, withHistory(t, 'develop'));
  clone.git('switch', '--quiet', '--create', 'master');
  clone.git('branch', '--quiet', '--delete', 'develop');
  assert.equal(clone.specgate(['log']).stdout, 'No commits: master, since it left develop\n');
  assert.deepEqual(subjectsOf(clone.record({}, 'Own')), ['Own']);
});

test('the last day takes in older work that was merged during it', (t) => {
  const repo = withHistory(t);
  repo.git('switch', '--quiet', '--create', 'side', 'HEAD~2');
  recordAt(repo, 45, { 'side.txt': 'work' }, 'Side').git('switch', '--quiet', 'main');
  repo.git('merge', '--quiet', '-m', 'Merge', 'side');
  assert.deepEqual(subjectsOf(repo).sort(), ['Merge', 'Recent', 'Side']);
});

test('takes a range, or one commit for all its history', (t) => {
  const repo = withHistory(t);
  assert.deepEqual(subjectsOf(repo, 'HEAD~2..HEAD~'), ['Old']);
  assert.deepEqual(subjectsOf(repo, 'HEAD~'), ['First', 'Old']);
  assert.deepEqual(subjectsOf(repo, 'HEAD..HEAD'), []);
  assert.deepEqual(subjectsOf(scratchRepo(t)), []);
});

test('a shallow clone gives what it has, and says what it lacks', (t) => {
  const clone = cloneOf(t, withHistory(t), '--depth=2');
  const { commits, notes } = logOf(clone, 'HEAD');
  assert.deepEqual(
    commits.map(({ subject, findings }) => [subject, findings.length]),
    [['Recent', 1]],
  );
  assert.match(notes[0], /shallow.*git fetch --unshallow/);
  assert.match(clone.specgate(['log', 'HEAD~2..HEAD']).stderr, /no commit named "HEAD~2".*shallow/);
});

test('bad input ends with status 2 and its cause', (t) => {
  const repo = withHistory(t);
  for (const [where, args, cause] of [
    [repo, ['nowhere..HEAD'], /no commit named "nowhere"/],
    [repo, ['HEAD..HEAD..HEAD'], /needs A\.\.B/],
    [repo, ['HEAD~', 'HEAD'], /Give one range/],
    [repo, ['--format', 'sarif'], /one of text, json, markdown, html/],
    [scratchFolder(t), [], /log needs a git repository/],
  ]) {
    const { status, stdout, stderr } = where.specgate(['log', ...args]);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, cause);
  }
});
