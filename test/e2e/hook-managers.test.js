import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { statusOf } from '../support/daemon.js';
import { assertPassed, countNodeStarts } from '../support/guard.js';
import { init } from '../support/install.js';
import {
  assertAgentIsBlocked,
  assertOwnHookRuns,
  commitIn,
  linkPackage,
  projectOf,
} from '../support/managers.js';
import { PROJECT_ROOT, scratchRepo } from '../support/repo.js';

const MODULES = join(PROJECT_ROOT, 'node_modules');
function runScript(repo, cwd, name = 'prepare') {
  const env = { PATH: repo.path(`${cwd}/node_modules/.bin`) + delimiter + repo.env.PATH };
  return repo.run('sh', ['-c', JSON.parse(repo.read(`${cwd}/package.json`)).scripts[name]], { cwd, env });
}

for (const [kind, files, args, script] of [
  ['plain hooks', {}, [], 'prepare'],
  ['--husky', {}, ['--husky'], 'prepare'],
  ['Yarn 2 and later', { '.yarnrc.yml': '' }, [], 'postinstall'],
]) {
  test(`${kind}: an install sets up a clone and its worktrees, and passes without dev dependencies`, (t) => {
    const repo = projectOf(t, undefined, {
      'package.json': { devDependencies: { specgate: '*' } },
      ...files,
    });
    init(repo, args);
    repo.record().git('clone', '--quiet', '.', '../clone');
    assertPassed(runScript(repo, '../clone', script));
    linkPackage(repo, '../clone');
    assert.equal(runScript(repo, '../clone', script).output, '');
    repo.git('-C', '../clone', 'worktree', 'add', '--quiet', '../linked');
    assertAgentIsBlocked(repo, '../linked');
    assert.equal(repo.git('-C', '../clone', 'status', '--porcelain'), '');
  });
}

test('an install inside a folder that the repository does not track sets up nothing', (t) => {
  const repo = scratchRepo(t).record().write({ 'unpacked/package.json': {} });
  assertPassed(repo.specgate(['setup'], { cwd: 'unpacked' }));
  assert.equal(existsSync(repo.path('.git/hooks/pre-commit')), false);
});

test('under husky, the guard holds in a new worktree and with HUSKY=0', (t) => {
  const repo = projectOf(t, 'husky');
  init(repo);
  repo.record().git('worktree', 'add', '--quiet', '../linked');
  assertAgentIsBlocked(repo, '../linked', {}, [[]]);
  assertOwnHookRuns(repo, '../linked');
  assertAgentIsBlocked(repo, '../linked', { HUSKY: '0' }, [[]]);
  assertPassed(commitIn(repo, '', { 'app.js': '' }, { env: { HUSKY: '0' } }));
});

test('--husky is refused where it would switch off another manager', (t) => {
  const result = projectOf(t, 'lefthook').specgate(['init', '--yes', '--husky']);
  assert.equal(result.status, 2);
  assert.match(result.stderr, /uses lefthook/);
});

test('a package.json without hook lines starts no Node, where no test counts as evidence', (t) => {
  const repo = projectOf(t, undefined, { 'package.json': { devDependencies: { specgate: '*' } } });
  init(repo);
  const list = { 'features.json': null, 'prd.json': [{ id: 'login', passes: false }] };
  const nodeStarts = countNodeStarts(repo.record(list));
  assertPassed(commitIn(repo, '', { 'package.json': `${repo.read('package.json')}\n` }));
  assert.equal(nodeStarts(), 0);
});

test('a commit renews the note of where Node and the package are', (t) => {
  const repo = projectOf(t);
  linkPackage(repo, '.');
  init(repo);
  repo.write({ '.git/specgate/home': '/gone\n/gone\n' });
  assertPassed(commitIn(repo, '', { 'app.js': '' }));
  repo.git('worktree', 'add', '--quiet', '../linked');
  assertAgentIsBlocked(repo, '../linked', {}, [[]]);
});

test('a project that takes up husky later is told to run init, not to drop husky', (t) => {
  const repo = projectOf(t);
  init(repo);
  repo.run(process.execPath, [join(MODULES, 'husky/bin.js')]);
  assert.equal(statusOf(repo).hooks.problems[0].fix, 'specgate init --yes');
  init(repo);
  assertAgentIsBlocked(repo, '', {}, [[]]);
});

test('the husky that 0.1.0 brought in still guards, and can be upgraded or uninstalled', (t) => {
  const { hookLines } = JSON.parse(
    readFileSync(join(PROJECT_ROOT, 'test/samples/stored/0.1.0.json'), 'utf8'),
  );
  const manifest = { devDependencies: { specgate: '*' } };
  for (const upgrades of [false, true]) {
    const repo = projectOf(t, undefined, { 'package.json': manifest });
    linkPackage(repo, '.');
    repo.record({
      'package.json': { ...manifest, scripts: { prepare: 'husky || exit 0' } },
      ...Object.fromEntries(
        Object.entries(hookLines).map(([hook, line]) => [`.husky/${hook}`, `#!/bin/sh\n${line}\n`]),
      ),
    });
    repo.run(process.execPath, [join(MODULES, 'husky/bin.js')]);
    assertAgentIsBlocked(repo);
    if (upgrades) {
      init(repo);
      assert.equal(JSON.parse(repo.read('package.json')).scripts.prepare, 'specgate setup --husky || exit 0');
    }
    assertPassed(repo.specgate(['uninstall', '--yes']));
    assert.equal(repo.git('diff', 'HEAD~'), '');
    assert.equal(repo.run('git', ['config', 'core.hooksPath']).stdout, '');
    assert.equal(existsSync(repo.path('.husky')), false);
  }
});
