import assert from 'node:assert/strict';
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
  trailersOf,
} from '../support/guard.js';
import { contents, HUSKY, init, PACKAGE_JSON, writeScript } from '../support/install.js';
import {
  assertAgentIsBlocked,
  assertLfsUploads,
  assertOwnHookRuns,
  commitIn,
  editedGoal,
  linkPackage,
  PROJECTS,
  projectOf,
} from '../support/managers.js';
import { PROJECT_ROOT, scratchRepo } from '../support/repo.js';
import { needs } from '../support/toolchains.js';

const MODULES = join(PROJECT_ROOT, 'node_modules');
const LEFTHOOK = join(MODULES, `lefthook-${process.platform}-${process.arch}/bin/lefthook`);
const INSTALLS = {
  lefthook: [LEFTHOOK, 'install'],
  'pre-commit': ['pre-commit', 'install'],
  'simple-git-hooks': [join(MODULES, '.bin/simple-git-hooks')],
};

function installManager(repo, name, cwd) {
  const [program, ...args] = INSTALLS[name];
  assertPassed(repo.run(program, args, { cwd }));
}

for (const [name, [program]] of Object.entries(INSTALLS)) {
  test(
    `${name}: installed before init or not, the clone is guarded, and uninstall undoes init`,
    needs(`command -v "${program}"`),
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
    needs(`command -v "${program}"`),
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

test(
  "lefthook does not switch off a hook that it takes over for specgate's sake",
  needs(`test -e "${LEFTHOOK}"`),
  (t) => {
    const repo = projectOf(t, 'lefthook');
    writeScript(repo, '.git/hooks/commit-msg', '#!/bin/sh\necho "Change-Id: 1" >> "$1"\n');
    init(repo);
    installManager(repo.record(), 'lefthook');
    for (const _ of ['after lefthook', 'after init']) {
      assertOwnHookRuns(repo);
      assert.equal(repo.git('log', '-1', '--format=%B'), 'Work\nChange-Id: 1');
      init(repo);
    }
  },
);

test(
  "after uninstall, pre-commit does not run the project's hooks on commit messages",
  needs('command -v pre-commit'),
  (t) => {
    const repo = projectOf(t, 'pre-commit');
    init(repo);
    installManager(repo.record(), 'pre-commit');
    assertOwnHookRuns(repo);
    assertPassed(repo.specgate(['uninstall', '--yes']));
    assertOwnHookRuns(repo.record());
  },
);

test(
  'pre-commit run --all-files passes where specgate is not installed',
  needs('command -v pre-commit'),
  (t) => {
    const repo = projectOf(t, 'pre-commit');
    init(repo);
    repo.record().git('clone', '--quiet', '.', '../ci');
    assertPassed(repo.run('pre-commit', ['run', '--all-files'], { cwd: '../ci' }));
  },
);

test("husky 4's install leaves the lines alone", needs(`test -e "${MODULES}/husky4"`), (t) => {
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

test('git-lfs still uploads after init, with and without --husky', needs('command -v git-lfs'), (t) => {
  for (const args of [[], ['--husky']]) {
    const repo = scratchRepo(t, PACKAGE_JSON).record();
    repo.git('lfs', 'install', ...(args.length > 0 ? [] : ['--skip-repo']));
    init(repo, args);
    assertLfsUploads(repo);
    assert.deepEqual(statusOf(repo).hooks.warnings, []);
  }
});

test(
  'status notices git-lfs without its pre-push, and its command mends that',
  needs('command -v git-lfs'),
  (t) => {
    const repo = scratchRepo(t, HUSKY);
    init(repo);
    repo.record().git('lfs', 'install', '--skip-repo');
    assert.throws(() => assertLfsUploads(repo), /uploaded no large file/);
    const [{ message, fix }] = statusOf(repo).hooks.warnings;
    assert.match(message, /git-lfs/);
    assertPassed(repo.run('sh', ['-c', fix]));
    assertLfsUploads(repo);
    assert.deepEqual(statusOf(repo).hooks.warnings, []);
  },
);
