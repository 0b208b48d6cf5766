import assert from 'node:assert/strict';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { feature } from './features.js';
import { AGENT, assertBlocked, assertPassed, plan, TESTS } from './guard.js';
import { BIN, PROJECT_ROOT, scratchRepo } from './repo.js';

/** What each project's own pre-commit hook does. */
const OWN_HOOK = 'echo ran >> "$HOME/own-hook"';

/** For each manager: a config with comments and a hook of the project's own, and what a project puts in package.json. */
export const PROJECTS = {
  husky: {
    files: { '.husky/pre-commit': `${OWN_HOOK}\n` },
    manifest: { scripts: { prepare: 'husky' } },
  },
  lefthook: {
    files: {
      'lefthook.yml': `# Our hooks\npre-commit:\n    parallel: true   # faster\n    jobs:\n        - run: ${OWN_HOOK}\n\n# The end\n`,
    },
    manifest: { scripts: { prepare: 'lefthook install' } },
  },
  'pre-commit': {
    files: {
      '.pre-commit-config.yaml': `# Our hooks
exclude: ^\\.git/
repos:
-   repo: local   # no network
    hooks:
    -   id: own
        name: own
        entry: sh -c '${OWN_HOOK}'
        language: system
        always_run: true
`,
    },
    manifest: {},
  },
  'simple-git-hooks': {
    files: {},
    manifest: { scripts: { prepare: 'simple-git-hooks' }, 'simple-git-hooks': { 'pre-commit': OWN_HOOK } },
  },
  'husky 4': { files: {}, manifest: { husky: { hooks: { 'pre-commit': OWN_HOOK } } } },
};

export function projectOf(t, name, more = {}) {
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

/** Links the package and its commands as npm does. */
export function linkPackage(repo, cwd) {
  mkdirSync(repo.path(`${cwd}/node_modules/.bin`), { recursive: true });
  symlinkSync(PROJECT_ROOT, repo.path(`${cwd}/node_modules/specgate`));
  symlinkSync(BIN, repo.path(`${cwd}/node_modules/.bin/specgate`));
  symlinkSync('../specgate/bin/specgate-hook', repo.path(`${cwd}/node_modules/.bin/specgate-hook`));
}

let edits = 0;

/** Commits a change of its own, so that one repository can be tried many times. */
export function commitIn(repo, cwd, files, { args = [], env } = {}) {
  repo.write(Object.fromEntries(Object.entries(files).map(([file, text]) => [join(cwd, file), text])));
  assertPassed(repo.run('git', ['add', '--', ...Object.keys(files)], { cwd }));
  return repo.run('git', ['commit', '-m', 'Work', ...args], { cwd, env });
}

export function editedGoal() {
  return plan({
    login: { steps: [...feature('login').steps, `Check that the page shows ${++edits} items`] },
  });
}

export function assertAgentIsBlocked(repo, cwd = '', env = {}, ways = [[], ['--no-verify']]) {
  for (const args of ways) {
    assertBlocked(
      commitIn(repo, cwd, editedGoal(), { args, env: { ...AGENT, ...env } }),
      /need a person's approval/,
    );
    assertPassed(repo.run('git', ['checkout', 'HEAD', '--', 'features.json'], { cwd }));
  }
}

/** An ordinary commit goes through, and the project's own hook runs exactly once. */
export function assertOwnHookRuns(repo, cwd = '') {
  repo.write({ '../own-hook': '' });
  assertPassed(commitIn(repo, cwd, { 'app.js': `// ${++edits}\n` }, { env: AGENT }));
  assert.equal(repo.read('../own-hook'), 'ran\n');
}

/** A push to a bare repository beside the project uploads the large file. */
export function assertLfsUploads(repo, cwd = '') {
  const remote = join(repo.home, `remote-${++edits}.git`);
  repo.git('init', '--quiet', '--bare', remote);
  assertPassed(repo.run('git', ['lfs', 'track', '*.bin'], { cwd }));
  assertPassed(repo.run('git', ['add', '.gitattributes'], { cwd }));
  assertPassed(commitIn(repo, cwd, { 'large.bin': `data ${edits}` }));
  repo.git('config', '--global', 'lfs.allowincompletepush', 'true');
  assertPassed(repo.run('git', ['push', `file://${remote}`, 'HEAD'], { cwd }));
  assert.ok(existsSync(join(remote, 'lfs/objects')), 'the push uploaded no large file');
}
