import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { cartTest, logOf, TASKS } from '../support/history.js';
import { scratchRepo } from '../support/repo.js';

/** Makes a commit on main of each `[message, files]`, all in one git call. */
function importHistory(repo, commits) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.flatMap(([message, files], index) => [
    `commit refs/heads/main\ncommitter Ann <ann@example.com> ${1_700_000_000 + index * 60} +0000\n${data(message)}`,
    ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
  ]);
  assert.equal(repo.run('git', ['fast-import', '--quiet'], { input: stream.join('') }).status, 0);
  return repo;
}

test('a long history is counted right, with far fewer git calls than commits', (t) => {
  const count = 250;
  const plan = (done) =>
    Array.from({ length: count }, (_, index) => `- [${index < done ? 'x' : ' '}] ${index + 1}. Step\n`).join(
      '',
    );
  const commits = Array.from({ length: count + 1 }, (_, done) => {
    // Enough new files that the tree is listed anew on the way.
    const sources = [1, 2, 3, 4, 5].map((each) => [`src/${done}-${each}.js`, '']);
    const skip = done > 220 ? 'test.skip' : 'test';
    return [
      `Step ${done}`,
      { [TASKS]: plan(done), ...cartTest({ how: skip }), ...Object.fromEntries(sources) },
    ];
  });
  const repo = importHistory(scratchRepo(t), commits);
  repo.env.GIT_TRACE = join(repo.home, 'trace');
  const log = logOf(repo, 'HEAD');

  assert.deepEqual(
    log.progress.slice(1).map(({ tasks }) => tasks.done),
    [...commits.keys()],
  );
  assert.equal(log.summary.tasks.done.length, count);
  assert.deepEqual(
    log.commits.flatMap(({ subject, findings }) => findings.map(({ rule }) => [subject, rule])),
    [['Step 221', 'guard/weakened-test']],
  );
  const calls = readFileSync(repo.env.GIT_TRACE, 'utf8').match(/built-in: git/g).length;
  assert.ok(calls < count / 5, `${calls} git calls`);
});

test('names the agent without the words around it', (t) => {
  const credits = {
    'Co-authored-by: Copilot <1+Copilot@users.noreply.github.com>': 'Copilot',
    '🤖 Generated with [Claude Code](https://claude.com/claude-code)': 'Claude Code',
    'Made-with: Cursor': 'Cursor',
    'Generated with Kiro CLI using a model; tested with the suite.': 'Kiro CLI',
    'Assisted-by: Gemini 2.5.': 'Gemini 2.5',
    'Co-authored-by: Claude Monet <claude@example.com>': undefined,
  };
  const repo = importHistory(
    scratchRepo(t),
    Object.keys(credits).map((line) => [`Work\n\n${line}`, {}]),
  );
  assert.deepEqual(
    logOf(repo, 'HEAD').commits.map(({ agent }) => agent),
    Object.values(credits),
  );
});
