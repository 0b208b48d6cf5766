import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWorkspace } from '../../../src/engine/workspace.ts';
import { readWorkInProgress } from '../../../src/guard/judge/work-in-progress.ts';
import { workingTree } from '../../../src/snapshot/working-tree.ts';
import { scratchRepo } from '../../support/repo.js';

test('it lists the same files as the working tree', async (t) => {
  const tracked = { '.gitignore': '*.log', deleted: '1', folder: '2', sparse: '3', unstaged: '4' };
  const repo = scratchRepo(t).record(tracked);
  repo.git('update-index', '--skip-worktree', 'sparse');
  repo.git('rm', '--cached', 'unstaged');
  repo.git('init', '--quiet', 'inner');
  repo.write({ deleted: null, folder: null, sparse: null, 'folder/a b': '5', intended: '6', 'a.log': '7' });
  repo.git('add', '-N', 'intended');
  const workspace = await openWorkspace(repo.root);
  for (const files of [(await readWorkInProgress(workspace)).files, await workingTree(workspace)])
    assert.deepEqual(files.list(''), ['.gitignore', 'folder/a b', 'inner', 'intended', 'sparse', 'unstaged']);
});
