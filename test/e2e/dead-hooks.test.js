import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertJudges,
  commitFiles,
  HUSKY,
  installedRepo,
  pathWithoutNode,
  requirements,
  SPEC,
} from '../support/install.js';
import { BIN, scratchRepo } from '../support/repo.js';

const hooksOf = (repo, options) =>
  JSON.parse(repo.specgate(['status', '--format', 'json'], options).stdout).hooks;

/** Status names the cause, a commit really goes unjudged, and the command that status gives mends it. */
function assertDeadThenMended(repo, cause, { cwd, env } = {}) {
  const { active, problems } = hooksOf(repo, { cwd, env });
  assert.equal(active, false);
  assert.match(problems[0].message, cause);
  assert.ok(repo.specgate(['status'], { cwd, env }).stdout.includes(problems[0].fix));
  assert.doesNotMatch(commitFiles(repo, { [SPEC]: requirements('must') }, { cwd, env }).output, /ears\//);

  const fixes = problems.map((problem) => problem.fix).join(' && ');
  const script = `specgate() { '${process.execPath}' '${BIN}' "$@"; }; ${fixes} >&2 && env`;
  const mended = repo.run('sh', ['-c', script], { cwd, env });
  assert.equal(mended.status, 0, mended.output);
  const left = Object.entries(env ?? {}).filter(([name]) => new RegExp(`^${name}=`, 'm').test(mended.stdout));
  const after = { cwd, env: Object.fromEntries(left) };
  assert.equal(hooksOf(repo, after).active, true);
  assertJudges(repo, after);
}

test('never installed', (t) => assertDeadThenMended(scratchRepo(t).record(), /not installed/));

test('git clean -x under husky', (t) => {
  const repo = installedRepo(t, HUSKY);
  repo.git('clean', '-fdx');
  assertDeadThenMended(repo, /\.husky\/_ is missing/);
});

test('a fresh clone under husky', (t) => {
  const repo = installedRepo(t, HUSKY);
  repo.git('clone', '--quiet', '.', '../clone');
  assertDeadThenMended(repo, /core\.hooksPath is not set/, { cwd: '../clone' });
});

test('HUSKY=0', (t) => assertDeadThenMended(installedRepo(t, HUSKY), /HUSKY=0/, { env: { HUSKY: '0' } }));

test('HUSKY=0 means nothing to plain hooks', (t) => {
  assert.equal(hooksOf(installedRepo(t), { env: { HUSKY: '0' } }).active, true);
});

test("HUSKY=0 in husky's startup file", (t) => {
  const repo = installedRepo(t, HUSKY).write({ '../.config/husky/init.sh': 'export HUSKY=0\n' });
  assertDeadThenMended(repo, /init\.sh sets HUSKY=0/);
});

for (const [kind, files, setting] of [
  ['plain hooks', {}, ['core.hooksPath', '/dev/null']],
  ['plain hooks', {}, ['--global', 'core.hooksPath', '~/other']],
  ['husky', HUSKY, ['core.hooksPath', 'elsewhere']],
]) {
  test(`${kind} after git config ${setting.join(' ')}`, (t) => {
    const repo = installedRepo(t, files);
    repo.git('config', ...setting);
    assertDeadThenMended(repo, /core\.hooksPath is ".+", so git does not run/);
  });
}

test('core.hooksPath in the environment', (t) => {
  const env = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.hooksPath', GIT_CONFIG_VALUE_0: '' };
  assertDeadThenMended(installedRepo(t), /in this environment/, { env });
});

for (const [files, folder] of [
  [{}, '.git/hooks'],
  [HUSKY, '.husky/_'],
]) {
  test(`a lost run bit in ${folder}`, (t) => {
    const repo = installedRepo(t, files);
    chmodSync(repo.path(`${folder}/pre-commit`), 0o644);
    assertDeadThenMended(repo, /pre-commit is not executable/);
  });
}

test('an exit above the line', (t) => {
  const repo = installedRepo(t, HUSKY);
  repo.record({ '.husky/pre-commit': `exit 0\n${repo.read('.husky/pre-commit')}` });
  assertDeadThenMended(repo, /"exit 0" can keep/);
});

test('Node neither on PATH nor where init saw it', (t) => {
  const repo = installedRepo(t);
  repo.write({ '.git/specgate/home': repo.read('.git/specgate/home').replace(/\n.*/, '\n/gone') });
  assertDeadThenMended(repo, /Node is not on PATH/, { env: { PATH: pathWithoutNode(repo) } });
});

test('the package has moved since init', (t) => {
  assertDeadThenMended(installedRepo(t).write({ '.git/specgate/home': '/gone\n' }), /cannot find specgate/);
});

test("Node on the shell's PATH only, in a clone where init never ran", (t) => {
  const repo = installedRepo(t, HUSKY);
  // The machine is made to look like one whose only Node comes from a version manager.
  repo.write({
    '.git/specgate/home': repo.read('.git/specgate/home').replace(/\n.*/, ''),
    '../manager/node': '',
    '../hide.cjs': `const fs = require('fs'), exists = fs.existsSync;
      fs.existsSync = (path) => !/^(\\/usr(\\/local)?)?\\/bin\\/node$/.test(path) && exists(path);`,
  });
  const env = {
    NODE_OPTIONS: `--require ${repo.home}/hide.cjs`,
    PATH: `${repo.env.PATH}:${repo.home}/manager`,
  };
  assert.equal(hooksOf(repo, { env }).active, true);
  assert.match(repo.specgate(['status'], { env }).stdout, /GUI client.*specgate init --yes/s);
});
