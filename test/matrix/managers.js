// Tries the packed package with the real hook managers and package managers, and prints a table. It needs the npm
// registry, and git-lfs and pre-commit on PATH. Arguments narrow it: npm run test:managers -- lefthook pnpm
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { assertPassed, plan, TESTS } from '../support/guard.js';
import {
  assertAgentIsBlocked,
  assertLfsUploads,
  assertOwnHookRuns,
  commitIn,
  PROJECTS,
} from '../support/managers.js';
import { copyPackage } from '../support/package.js';
import { PROJECT_ROOT, Scratch } from '../support/repo.js';

const SETUPS = {
  none: {},
  'git-lfs': { start: ['git', 'lfs', 'install', '--skip-repo'], otherHook: assertLfsUploads },
  '--husky': { args: ['--husky'] },
  husky: { packages: { husky: '9' } },
  // husky 4 fails every commit in a worktree without packages.
  'husky 4': { packages: { husky: '4' }, installsInWorktree: true },
  lefthook: { packages: { lefthook: '2' } },
  'pre-commit': { perClone: ['pre-commit', 'install'] },
  'simple-git-hooks': { packages: { 'simple-git-hooks': '2' } },
};
const PACKAGE_MANAGERS = {
  npm: { command: 'npm', production: ['install', '--omit=dev'] },
  pnpm: { command: 'pnpm', source: 'pnpm@10', bin: 'bin/pnpm.cjs', production: ['install', '--prod'] },
  yarn: { command: 'yarn', source: 'yarn@1', bin: 'bin/yarn.js', production: ['install', '--production'] },
  'yarn-4': {
    command: 'yarn',
    source: '@yarnpkg/cli-dist@4',
    bin: 'bin/yarn.js',
    production: ['workspaces', 'focus', '--production'],
  },
};
const PLACES = ['first clone', 'second clone', 'new worktree', 'no dev dependencies'];

const tools = new Scratch();
const npm = (...args) => execFileSync('npm', args, { cwd: tools.root, encoding: 'utf8' }).trim();

/** Installs the package managers, and gives the packed file. */
function installTools() {
  const others = Object.entries(PACKAGE_MANAGERS).filter(([, { source }]) => source);
  tools.write({ 'package.json': {} });
  npm(
    'install',
    '--ignore-scripts',
    '--no-bin-links',
    ...others.map(([name, { source }]) => `${name}@npm:${source}`),
  );
  for (const [name, { command, bin }] of others) {
    mkdirSync(tools.path(name));
    symlinkSync(tools.path(`node_modules/${name}/${bin}`), tools.path(`${name}/${command}`));
  }
  const manifest = JSON.parse(readFileSync(join(PROJECT_ROOT, 'package.json'), 'utf8'));
  copyPackage(tools.path('source'));
  tools.write({ 'source/package.json': { ...manifest, scripts: {} } });
  return tools.path(npm('pack', '--silent', './source'));
}

/** A clean environment, but for the way to the registry and caches that all rows share. */
function environment(packageManager) {
  const registry = npm('config', 'get', 'registry');
  const network = Object.entries(process.env).filter(([name]) => /_proxy$|^NODE_EXTRA_CA_CERTS$/i.test(name));
  const ofYarn4 = {
    YARN_NPM_REGISTRY_SERVER: registry,
    YARN_UNSAFE_HTTP_WHITELIST: new URL(registry).hostname,
    YARN_GLOBAL_FOLDER: tools.path('cache/yarn-4'),
    YARN_ENABLE_TELEMETRY: '0',
  };
  return {
    ...Object.fromEntries(network),
    ...(packageManager === 'yarn-4'
      ? ofYarn4
      : { YARN_REGISTRY: registry, YARN_CACHE_FOLDER: tools.path('cache/yarn') }),
    npm_config_registry: registry,
    npm_config_cache: tools.path('cache/npm'),
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
    XDG_DATA_HOME: tools.path('cache'),
    XDG_CACHE_HOME: tools.path('cache'),
  };
}

/** Gives, for each place, the error if there was one. */
function tryRow(repo, archive, name, packageManager) {
  const {
    packages,
    args = [],
    start,
    perClone,
    installsInWorktree,
    otherHook = PROJECTS[name] && assertOwnHookRuns,
  } = SETUPS[name];
  const { command, production } = PACKAGE_MANAGERS[packageManager];
  const { files, manifest } = PROJECTS[name] ?? {};
  const run = ([program, ...rest], cwd) => assertPassed(repo.run(program, rest, { cwd }));
  const install = (cwd) => {
    run([command, 'install'], cwd);
    if (perClone) run(perClone, cwd);
  };
  let ranBefore = true;
  const check = (cwd) => {
    assertAgentIsBlocked(repo, cwd);
    if (!ranBefore) return 'blocked, but the other hook is dead without specgate too';
    otherHook?.(repo, cwd);
  };
  const clone = (folder) => repo.git('clone', '--quiet', '.', folder);
  Object.assign(repo.env, environment(packageManager), {
    PATH: tools.path(packageManager) + delimiter + repo.env.PATH,
  });

  const steps = [
    () => {
      repo.git('init', '--quiet');
      if (start) run(start);
      repo.record({
        ...plan(),
        ...TESTS,
        ...files,
        ...(packageManager === 'yarn-4' && { '.yarnrc.yml': 'enableScripts: true\n' }),
        '.gitignore': 'node_modules\n.yarn\n.pnp.*\n',
        'package.json': {
          name: 'app',
          private: true,
          ...manifest,
          // Yarn 4 runs no prepare script, so husky's manual has such a project use postinstall.
          ...(packageManager === 'yarn-4' && name === 'husky' && { scripts: { postinstall: 'husky' } }),
          devDependencies: { specgate: `file:${archive}`, ...packages },
          pnpm: { onlyBuiltDependencies: Object.keys(packages ?? {}) },
        },
      });
      install('');
      if (PROJECTS[name]) {
        assertPassed(commitIn(repo, '', { 'app.js': '' }));
        ranBefore = existsSync(join(repo.home, 'own-hook'));
      }
      run([
        ...(command === 'npm' ? ['npm', 'exec', '--no', '--'] : [command]),
        'specgate',
        'init',
        '--yes',
        ...args,
      ]);
      repo.git('add', '-A');
      repo.git('commit', '-m', 'Add specgate');
      check('');
      install('');
      return check('');
    },
    () => {
      clone('../second');
      install('../second');
      return check('../second');
    },
    () => {
      repo.git('-C', '../second', 'worktree', 'add', '--quiet', '../linked');
      if (installsInWorktree) install('../linked');
      return check('../linked');
    },
    () => {
      clone('../production');
      // These projects' own prepare scripts fail without their manager, with or without specgate.
      if (manifest?.scripts) return 'n/a';
      run([command, ...production], '../production');
    },
  ];
  return steps.map((step) => {
    try {
      return step() ?? 'ok';
    } catch (error) {
      console.error(`${name}, ${packageManager}: ${error.stack}\n`);
      return 'FAILED';
    }
  });
}

function chosen(table) {
  const named = Object.keys(table).filter((name) => process.argv.includes(name));
  return named.length > 0 ? named : Object.keys(table);
}

const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);
try {
  const archive = installTools();
  printRow(['Hooks', 'Packages', ...PLACES]);
  printRow(Array(PLACES.length + 2).fill('---'));
  for (const name of chosen(SETUPS)) {
    for (const packageManager of chosen(PACKAGE_MANAGERS)) {
      const repo = new Scratch();
      const results = tryRow(repo, archive, name, packageManager);
      repo.remove();
      printRow([name, packageManager, ...results]);
      if (results.includes('FAILED')) process.exitCode = 1;
    }
  }
} finally {
  tools.remove();
}
