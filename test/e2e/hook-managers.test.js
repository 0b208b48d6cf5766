import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { hookLine } from '../../src/guard/compare/hook-lines.ts';
import { statusOf } from '../support/daemon.js';
import {
  AGENT,
  assertBlocked,
  assertPassed,
  countNodeStarts,
  onTerminal,
  plan,
  TESTS,
  trailersOf,
} from '../support/guard.js';
import { contents, HUSKY, init, PACKAGE_JSON, writeScript } from '../support/install.js';
import {
  assertAgentIsBlocked,
  assertLfsUploads,
  assertOwnHookRuns,
  commitIn,
  editedGoal,
  PROJECTS,
} from '../support/managers.js';
import { BIN, PROJECT_ROOT, scratchRepo } from '../support/repo.js';

const MODULES = join(PROJECT_ROOT, 'node_modules');
const LEFTHOOK = join(MODULES, `lefthook-${process.platform}-${process.arch}/bin/lefthook`);
const INSTALLS = {
  lefthook: [LEFTHOOK, 'install'],
  'pre-commit': ['pre-commit', 'install'],
  'simple-git-hooks': [join(MODULES, '.bin/simple-git-hooks')],
};

function needs(program) {
  const isThere = program.includes('/') ? existsSync(program) : !spawnSync(program, ['--version']).error;
  return {
    skip: !isThere && !process.env.SPECGATE_ALL_TOOLCHAINS && `${program} is not installed: see .ci/run`,
  };
}

function projectOf(t, name, more = {}) {
  const { files, manifest } = PROJECTS[name] ?? {};
  const all = {
    ...plan(),
    ...TESTS,
    '.gitignore': 'node_modules\n',
    'package.json': { ...manifest },
    ...files,
    ...more,
  };
  return scratchRepo(t, all).record();
}

function installManager(repo, name, cwd) {
  const [program, ...args] = INSTALLS[name];
  assertPassed(repo.run(program, args, { cwd }));
}

/** Links the package and its commands as npm does. */
function linkPackage(repo, cwd) {
  mkdirSync(repo.path(`${cwd}/node_modules/.bin`), { recursive: true });
  symlinkSync(PROJECT_ROOT, repo.path(`${cwd}/node_modules/specgate`));
  symlinkSync(BIN, repo.path(`${cwd}/node_modules/.bin/specgate`));
  symlinkSync('../specgate/bin/specgate-hook', repo.path(`${cwd}/node_modules/.bin/specgate-hook`));
}

function runScript(repo, cwd, name = 'prepare') {
  const env = { PATH: repo.path(`${cwd}/node_modules/.bin`) + delimiter + repo.env.PATH };
  return repo.run('sh', ['-c', JSON.parse(repo.read(`${cwd}/package.json`)).scripts[name]], { cwd, env });
}

for (const [name, [program]] of Object.entries(INSTALLS)) {
  test(
    `${name}: installed before init or not, the clone is guarded, and uninstall undoes init`,
    needs(program),
    (t) => {
      for (const isInstalled of [true, false]) {
        const repo = projectOf(t, name);
        if (isInstalled) installManager(repo, name);
        const before = contents(repo);
        init(repo);
        assert.doesNotMatch(init(repo).stdout, /Wrote|Updated/);
        repo.git('add', '-A');
        assertAgentIsBlocked(repo, '', { LEFTHOOK: '0', SKIP_SIMPLE_GIT_HOOKS: '1' }, [[]]);
        assertPassed(repo.specgate(['uninstall', '--yes']));
        assert.deepEqual(contents(repo), before);
      }
    },
  );

  test(
    `${name}: once it has rewritten the hooks, its config does the whole job`,
    needs(program),
    async (t) => {
      const repo = projectOf(t, name);
      installManager(repo, name);
      init(repo);
      repo.record().git('clone', '--quiet', '.', '../second clone');
      repo.root = join(repo.home, 'second clone');
      linkPackage(repo, '.');
      const rewrite = () => installManager(repo, name);
      rewrite();
      assert.deepEqual(statusOf(repo).hooks.problems, []);
      assertAgentIsBlocked(repo);

      rewrite();
      const nodeStarts = countNodeStarts(repo);
      assertOwnHookRuns(repo);
      assert.equal(nodeStarts(), 0);

      // That commit has put the lines back, so they see a commit that takes every call out of the config.
      assert.ok(repo.read('.git/hooks/commit-msg').includes(`\n${hookLine('commit-msg')}\n`));
      const original = { 'package.json': PROJECTS[name].manifest, ...PROJECTS[name].files };
      assertBlocked(commitIn(repo, '', original, { env: AGENT }), /pre-commit line was removed/);
      repo.git('reset', '--hard');

      // In a worktree, git names the message file by a path that has a space.
      repo.git('worktree', 'add', '--quiet', '../linked');
      rewrite();
      repo.root = join(repo.home, 'linked');
      repo.env.PATH += delimiter + join(repo.home, 'second clone/node_modules/.bin');
      repo.write(editedGoal()).git('add', '-A');
      repo.write({ 'app.js': '// unstaged\n' });
      const asked = await onTerminal(repo, ['git', 'commit', '-m', 'Plan'], { answer: 'y\n' });
      assertPassed(asked);
      assert.match(asked.output, /the page shows.*\[y\/N\]/s);
      assert.deepEqual(
        [asked.questions, trailersOf(repo).length, repo.read('app.js')],
        [1, 1, '// unstaged\n'],
      );

      repo.record().git('switch', '--quiet', '-c', 'side');
      repo.record({ 'side.js': '' }).git('switch', '--quiet', 'linked');
      repo.git('merge', '--no-ff', '--no-commit', 'side');
      rewrite();
      assertAgentIsBlocked(repo, '', {}, [[]]);
      repo.git('merge', '--abort');
      rewrite();
      assertPassed(repo.run('git', ['merge', '--no-ff', '-m', 'Merge', 'side'], { env: AGENT }));
    },
  );
}

test("lefthook does not switch off a hook that it takes over for specgate's sake", needs(LEFTHOOK), (t) => {
  const repo = projectOf(t, 'lefthook');
  writeScript(repo, '.git/hooks/commit-msg', '#!/bin/sh\necho "Change-Id: 1" >> "$1"\n');
  init(repo);
  installManager(repo.record(), 'lefthook');
  for (const _ of ['after lefthook', 'after init']) {
    assertOwnHookRuns(repo);
    assert.equal(repo.git('log', '-1', '--format=%B'), 'Work\nChange-Id: 1');
    init(repo);
  }
});

test(
  "after uninstall, pre-commit does not run the project's hooks on commit messages",
  needs('pre-commit'),
  (t) => {
    const repo = projectOf(t, 'pre-commit');
    init(repo);
    installManager(repo.record(), 'pre-commit');
    assertOwnHookRuns(repo);
    assertPassed(repo.specgate(['uninstall', '--yes']));
    assertOwnHookRuns(repo.record());
  },
);

test('pre-commit run --all-files passes where specgate is not installed', needs('pre-commit'), (t) => {
  const repo = projectOf(t, 'pre-commit');
  init(repo);
  repo.record().git('clone', '--quiet', '.', '../ci');
  assertPassed(repo.run('pre-commit', ['run', '--all-files'], { cwd: '../ci' }));
});

test("husky 4's install leaves the lines alone", needs(join(MODULES, 'husky4')), (t) => {
  const repo = projectOf(t, 'husky 4');
  const install = () =>
    assertPassed(
      repo.run(process.execPath, [join(MODULES, 'husky4/husky.js'), 'install'], {
        env: { INIT_CWD: repo.root, npm_config_user_agent: 'npm/10.0.0' },
      }),
    );
  writeScript(repo, '../bin/npx', `#!/bin/sh\nshift 2\nexec node '${MODULES}/husky4/bin/run.js' "$@"\n`);
  repo.env.PATH = join(repo.home, 'bin') + delimiter + repo.env.PATH;
  install();
  init(repo);
  install();
  assertAgentIsBlocked(repo);
  assertOwnHookRuns(repo);
  assertPassed(repo.specgate(['uninstall', '--yes']));
  assertOwnHookRuns(repo);
});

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

test('git-lfs still uploads after init, with and without --husky', needs('git-lfs'), (t) => {
  for (const args of [[], ['--husky']]) {
    const repo = scratchRepo(t, PACKAGE_JSON).record();
    repo.git('lfs', 'install', ...(args.length > 0 ? [] : ['--skip-repo']));
    init(repo, args);
    assertLfsUploads(repo);
    assert.deepEqual(statusOf(repo).hooks.warnings, []);
  }
});

test('status notices git-lfs without its pre-push, and its command mends that', needs('git-lfs'), (t) => {
  const repo = scratchRepo(t, HUSKY);
  init(repo);
  repo.record().git('lfs', 'install', '--skip-repo');
  assert.throws(() => assertLfsUploads(repo), /uploaded no large file/);
  const [{ message, fix }] = statusOf(repo).hooks.warnings;
  assert.match(message, /git-lfs/);
  assertPassed(repo.run('sh', ['-c', fix]));
  assertLfsUploads(repo);
  assert.deepEqual(statusOf(repo).hooks.warnings, []);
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
