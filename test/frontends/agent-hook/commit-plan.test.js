import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { commitPlan } from '../../../src/frontends/agent-hook/commits/plan.ts';

const ROOT = resolve('/project');
const add = (flags, paths, folder = ROOT) => ({ folder, action: 'add', flags, paths });

test('a plan holds what a command stages on its way to a commit', () => {
  for (const [command, stagings, only = []] of [
    ['git commit --amend -m "a b"', []],
    ['git status && git switch -c topic && git commit -m "$(date)"', []],
    ['git commit -am x', [add(['--update'], [])]],
    ['git stage -A && git commit -m -a', [add(['-A'], [])]],
    ['cd sub && git add a -- -b && git commit', [add([], ['a', '-b'], resolve(ROOT, 'sub'))]],
    ['git -C sub add . && git commit', [add([], ['.'], resolve(ROOT, 'sub'))]],
    ['git commit -m x -- a b', [], ['a', 'b']],
    ['git commit -im x a', [add(['--update'], ['a'])]],
  ]) {
    const plan = commitPlan(command, ROOT);
    assert.deepEqual([plan.stagings, plan.only, plan.followsOtherWork], [stagings, only, false], command);
  }
  assert.equal(commitPlan('npm test && git commit -m x', ROOT).followsOtherWork, true);
});

test('there is no plan without a commit, or where its content cannot be told', () => {
  for (const command of [
    'git log commit',
    'git commit --dry-run',
    'git add -p && git commit',
    'git add $FILES && git commit',
    'git add --pathspec-from-file=list && git commit',
    'git update-index --add a && git commit',
    'git restore --staged features.json && git commit',
    'npx specgate restore && git commit -a',
    'cd "$OTHER" && git commit',
  ]) {
    assert.equal(commitPlan(command, ROOT), undefined, command);
  }
});
