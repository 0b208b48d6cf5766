import assert from 'node:assert/strict';
import { existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  assertJudges,
  commitFiles,
  contents,
  init,
  PACKAGE_JSON,
  requirements,
  SPEC,
  writeScript,
} from '../support/install.js';
import { PROJECT_ROOT, scratchFolder, scratchRepo } from '../support/repo.js';

function assertUninstallRestores(repo, before, options) {
  const result = repo.specgate(['uninstall'], options);
  assert.equal(result.status, 0, result.output);
  repo.write({ '.specs': null, ran: null, veto: null });
  assert.deepEqual(contents(repo), before);
}

for (const [kind, files, folder, args] of [
  ['plain hooks', { 'pyproject.toml': '' }, '.git/hooks'],
  ['a package.json', PACKAGE_JSON, '.git/hooks'],
  ['a dependency', { 'package.json': { devDependencies: { specgate: '*' } } }, '.git/hooks'],
  ['husky', PACKAGE_JSON, '.husky', ['--husky']],
  [
    'husky and a dependency',
    { 'package.json': { devDependencies: { specgate: '*' } } },
    '.husky',
    ['--husky'],
  ],
  [
    'husky and a prepare script',
    { 'package.json': '\ufeff{\r\n\t"scripts": {\r\n\t\t"prepare": "tsc"\r\n\t}\r\n}' },
    '.husky',
    ['--husky'],
  ],
]) {
  test(`${kind}: init installs, changes nothing the second time, and uninstall undoes it`, (t) => {
    const repo = scratchRepo(t, files).record();
    const before = contents(repo);
    assert.ok(init(repo, args).stdout.includes(`The hooks are in ${folder}, and git fired one`));
    const installed = contents(repo);
    assert.doesNotMatch(init(repo).stdout, /Wrote|Updated/);
    assert.deepEqual(contents(repo), installed);
    for (const [file, text] of Object.entries(installed)) {
      assert.ok(!text.includes(PROJECT_ROOT) && !text.includes('npx'), file);
    }
    assert.equal(existsSync(repo.path('specgate.config.json')), false);
    assertJudges(repo);
    assertUninstallRestores(repo, before);
    assert.equal(commitFiles(repo, { [SPEC]: requirements('should') }).status, 0);
  });
}

const LOGS = 'echo x >> ran\n';
const EXISTING_HOOKS = {
  'a script whose last command decides': `#!/bin/sh\n${LOGS}[ ! -f veto ]\n`,
  'a script that ends in exit': `#!/bin/sh\n${LOGS}[ ! -f veto ] || exit 1\nexit 0\n`,
  'a script that ends in exec': `#!/usr/bin/env bash\n${LOGS}exec test ! -f veto\n`,
  'a script that leaves the root': `#!/bin/sh\n${LOGS}cd .git && [ ! -f ../veto ]\n`,
  'a script without a shebang': `${LOGS}[ ! -f veto ]\n`,
  'a Node program': `#!/usr/bin/env node\nconst fs = require('fs');\nfs.appendFileSync('ran', 'x\\n');\nprocess.exit(+fs.existsSync('veto'));\n`,
};

for (const [kind, script] of Object.entries(EXISTING_HOOKS)) {
  test(`an existing hook still runs and still blocks: ${kind}`, (t) => {
    const repo = scratchRepo(t).record();
    writeScript(repo, '.git/hooks/pre-commit', script);
    const before = contents(repo);
    init(repo);
    init(repo);
    assert.equal(existsSync(repo.path('ran')), false, "init's trial must not run it");
    assert.equal(commitFiles(repo, { [SPEC]: requirements() }).status, 0);
    assert.equal(repo.read('ran'), 'x\n');
    assertJudges(repo);
    assert.notEqual(commitFiles(repo.write({ veto: '' }), { [SPEC]: requirements() }).status, 0);
    assertUninstallRestores(repo, before);
  });
}

test('a linked dispatcher keeps its name and arguments, and its target is not written to', (t) => {
  const repo = scratchRepo(t);
  writeScript(repo, 'tools/dispatch', '#!/bin/sh\necho "$(basename "$0") $1" >> ran\n');
  repo.record();
  symlinkSync('../../tools/dispatch', repo.path('.git/hooks/commit-msg'));
  const before = contents(repo);
  init(repo);
  assert.equal(repo.git('status', '--porcelain'), '');
  assertJudges(repo);
  assert.equal(repo.read('ran'), 'commit-msg .git/COMMIT_EDITMSG\n');
  assertUninstallRestores(repo, before);
  assert.ok(lstatSync(repo.path('.git/hooks/commit-msg')).isSymbolicLink());
});

test('a hook that was switched off stays off', (t) => {
  const repo = scratchRepo(t, {}).write({ '.git/hooks/pre-commit': '#!/bin/sh\nexit 1\n' });
  init(repo);
  assertJudges(repo);
});

test('hooks in .git/hooks are not switched off for the sake of husky', (t) => {
  const repo = scratchRepo(t, PACKAGE_JSON).record();
  writeScript(repo, '.git/hooks/post-commit', `#!/bin/sh\n${LOGS}`);
  init(repo, ['--husky']);
  assertJudges(repo);
  assert.equal(repo.read('ran'), 'x\n');
});

test("a project's own husky hook runs first, and its husky outlives uninstall", (t) => {
  const files = {
    'package.json': { scripts: { prepare: 'husky' } },
    '.husky/pre-commit': `${LOGS}git add -u\n`,
  };
  const repo = scratchRepo(t, { ...files, [SPEC]: requirements() }).record();
  init(repo);
  repo.write({ [SPEC]: requirements('should') });
  assert.match(commitFiles(repo, { 'a.txt': 'a' }).output, /ears\//, 'what the hook staged is judged');
  assert.equal(repo.specgate(['uninstall']).status, 0);
  assert.equal(repo.git('diff', 'HEAD', '--', '.husky', 'package.json'), '');
  assert.equal(repo.git('config', 'core.hooksPath'), '.husky/_');
});

test('core.hooksPath is honoured, even beside a package.json', (t) => {
  const repo = scratchRepo(t, PACKAGE_JSON);
  repo.git('config', 'core.hooksPath', 'tools/git hooks');
  init(repo);
  assertJudges(repo);
  assert.equal(repo.git('config', 'core.hooksPath'), 'tools/git hooks');
  assert.equal(existsSync(repo.path('.husky')), false);
});

test('in a hooks folder that other repositories share, the line acts only for this one', (t) => {
  const repo = scratchRepo(t);
  repo.git('config', '--global', 'core.hooksPath', '~/shared');
  repo.git('init', '--quiet', '../other');
  init(repo);
  assertJudges(repo);
  assert.equal(commitFiles(repo, { [SPEC]: requirements('should') }, { cwd: '../other' }).status, 0);
  init(repo, [], { cwd: '../other' });
  assert.equal(repo.specgate(['uninstall']).status, 0);
  assertJudges(repo, { cwd: '../other' });
});

test('a package below the root gets husky there, and a prepare script that works from there', (t) => {
  const repo = scratchRepo(t, {
    'apps/my web/package.json': { name: 'web' },
    'apps/my web/src/a.js': '',
  }).record();
  const before = contents(repo);
  init(repo, ['--husky'], { cwd: 'apps/my web/src' });
  assert.match(repo.read('apps/my web/.husky/pre-commit'), /m='apps\/my web\/node_modules'/);
  repo.git('config', '--unset', 'core.hooksPath');
  const { prepare } = JSON.parse(repo.read('apps/my web/package.json')).scripts;
  const env = { PATH: `${join(PROJECT_ROOT, 'node_modules/.bin')}:${repo.env.PATH}` };
  repo.run('sh', ['-c', prepare], { cwd: 'apps/my web', env });
  assertJudges(repo);
  assertUninstallRestores(repo, before);
});

test('a CRLF checkout of the line still works', (t) => {
  const repo = scratchRepo(t, PACKAGE_JSON);
  init(repo, ['--husky']);
  for (const hook of ['pre-commit', 'prepare-commit-msg', 'commit-msg']) {
    repo.write({ [`.husky/${hook}`]: repo.read(`.husky/${hook}`).replaceAll('\n', '\r\n') });
  }
  assertJudges(repo);
});

test('a refusal names its cause and writes nothing', (t) => {
  assert.match(scratchFolder(t).specgate(['init', '--yes']).stderr, /init needs a git repository/);
  const repo = scratchRepo(t, { 'package.json': '{\n  "name": "a"\n  "b": 1\n}\n' });
  const assertRefused = (args, cause) => {
    const before = contents(repo);
    const result = repo.specgate(['init', '--yes', ...args]);
    assert.equal(result.status, 2);
    assert.match(result.stderr, cause);
    assert.deepEqual(contents(repo), before);
  };
  assertRefused([], /package\.json:3: .*a comma/);
  repo.write({ ...PACKAGE_JSON, '.claude/settings.json': { hooks: { Stop: 'none' } } });
  assertRefused(['--agent', 'claude'], /\.claude\/settings\.json has no place for hooks\.Stop/);
  repo.git('config', 'core.hooksPath', '/dev/null');
  assertRefused([], /git config --local --unset-all core\.hooksPath/);
});

test('init writes through no link that leaves the repository', (t) => {
  for (const [folder, args] of [
    ['.claude', ['--agent', 'claude']],
    ['.husky', []],
  ]) {
    const repo = scratchRepo(t, PACKAGE_JSON);
    mkdirSync(join(repo.home, 'elsewhere'));
    symlinkSync('../elsewhere', repo.path(folder));
    assert.match(repo.specgate(['init', '--yes', ...args]).stderr, /leads out of the repository/);
    assert.deepEqual(contents(repo, '../elsewhere'), {});
  }
});

test('an agent cannot uninstall', (t) => {
  const repo = scratchRepo(t);
  init(repo);
  assert.equal(repo.specgate(['uninstall', '--yes'], { env: { CLAUDE_CODE_CHILD_SESSION: '1' } }).status, 2);
  assert.match(readFileSync(repo.path('.git/hooks/pre-commit'), 'utf8'), /# specgate/);
});
