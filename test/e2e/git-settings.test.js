import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { relative } from 'node:path';
import { test } from 'node:test';
import { openWorkspace } from '../../src/engine/workspace.ts';
import { watchTree } from '../../src/live/tree-watcher.ts';
import { eventually } from '../support/daemon.js';
import { assertJudges, init } from '../support/install.js';
import { scratchFolder, scratchRepo } from '../support/repo.js';

test("init's trial runs no hook from git's config", (t) => {
  const repo = scratchRepo(t).record();
  repo.git('config', 'hook.My ticket.event', 'prepare-commit-msg');
  repo.git('config', 'hook.My ticket.command', 'echo >ran');
  assert.match(init(repo).output, /fired one as a trial/);
  assert.equal(existsSync(repo.path('ran')), false);
  assertJudges(repo);
});

test('core.hooksPath is expanded as git expands it', (t) => {
  const repo = scratchRepo(t).record();
  const { username, homedir } = userInfo();
  if (!existsSync(homedir)) return t.skip('this user has no home folder');
  repo.git('config', 'core.hooksPath', `~${username}/${relative(homedir, repo.path('checks'))}`);
  init(repo);
  assert.ok(existsSync(repo.path('checks/pre-commit')));
  assertJudges(repo);
});

test('the watcher sees HEAD move in a reftable repository', async (t) => {
  const repo = scratchFolder(t);
  if (repo.run('git', ['init', '--ref-format=reftable']).status !== 0)
    return t.skip('this git has no reftable');
  repo.record({ a: '1' }).record({ a: '2' });
  let hasMoved = false;
  const onGit = () => {
    hasMoved = true;
  };
  const watcher = await watchTree(await openWorkspace(repo.root), {
    onGit,
    onFile() {},
    onIgnoreRules() {},
    onError: assert.ifError,
  });
  t.after(() => watcher.close());
  repo.git('update-ref', 'HEAD', 'HEAD~');
  await eventually(
    () => hasMoved,
    () => 'an event for HEAD',
    5000,
  );
});
