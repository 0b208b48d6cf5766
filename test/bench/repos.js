import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { copyPackage } from '../support/package.js';
import { BIN, PROJECT_ROOT, Scratch } from '../support/repo.js';
import { processOf } from './measure.js';

const MODULES = join(PROJECT_ROOT, 'node_modules');
export const SPECGATE = [process.execPath, BIN];
export const OPENSPEC = [process.execPath, join(MODULES, '@fission-ai/openspec/bin/openspec.js')];

const cleanups = [];
/** Stands in for a test's context, for the helpers that clean up after one. */
export const context = { after: (cleanup) => cleanups.push(cleanup) };

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

/** `content` is a folder to copy, or path to text. */
export function repoOf(content) {
  const repo = new Scratch();
  context.after(() => repo.remove());
  Object.assign(repo.env, { OPENSPEC_TELEMETRY: '0', DO_NOT_TRACK: '1' });
  if (typeof content === 'string') {
    cpSync(content, repo.root, { recursive: true });
    repo.run('chmod', ['-R', 'u+w', '.']);
  } else repo.write(content);
  repo.git('init', '--quiet');
  repo.git('config', 'gc.auto', '0');
  return repo.record({
    'package.json': { private: true },
    '.gitignore': 'node_modules\n',
    'src/app.js': '// app\n',
    'README.md': '# App\n',
  });
}

/** With specgate as a development dependency, and the hooks that `init` writes with these options. */
export function withSpecgate(content, ...options) {
  const repo = repoOf(content);
  mkdirSync(repo.path('node_modules/.bin'), { recursive: true });
  symlinkSync(PROJECT_ROOT, repo.path('node_modules/specgate'));
  symlinkSync('../specgate/bin/specgate.js', repo.path('node_modules/.bin/specgate'));
  const { status, output } = repo.specgate(['init', '--yes', ...options]);
  assert.equal(status, 0, output);
  return repo.record();
}

let lefthookFolder;

/** It is no devDependency, because its install script would write hooks into this repository. */
function installLefthook() {
  const folder = mkdtempSync(join(tmpdir(), 'specgate-lefthook-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--prefix', folder, 'lefthook@2']);
  return join(folder, 'node_modules', `lefthook-${process.platform}-${process.arch}`, 'bin');
}

/** lefthook's own binary is on PATH, and it starts OpenSpec with no launcher in between. */
export function withLefthook(content, specId) {
  const repo = repoOf(content);
  lefthookFolder ??= installLefthook();
  repo.env.PATH = lefthookFolder + delimiter + repo.env.PATH;
  const run = `'${OPENSPEC.join("' '")}' validate ${specId} --type spec`;
  repo.record({
    'lefthook.json': { 'pre-commit': { commands: { specs: { glob: 'openspec/**/*.md', run } } } },
  });
  const { status, output } = repo.run('lefthook', ['install']);
  assert.equal(status, 0, output);
  return repo;
}

export function withLintStaged(content, specId) {
  const repo = repoOf(content);
  symlinkSync(MODULES, repo.path('node_modules'));
  repo.run(process.execPath, [join(MODULES, 'husky/bin.js')]);
  const tasks = `export default { 'openspec/**/*.md': () => 'openspec validate ${specId} --type spec' };\n`;
  return repo.record({ '.husky/pre-commit': 'lint-staged\n', '.lintstagedrc.mjs': tasks });
}

let edits = 0;

/** Makes a file's content one that no cache has seen. */
export function edit(repo, path) {
  appendFileSync(repo.path(path), `\nRevision ${++edits}.\n`);
}

export function emptyCache(repo) {
  rmSync(repo.path('.git/specgate/cache'), { recursive: true, force: true });
}

/** A `git commit` of whatever `change` does. */
export function commitOf(repo, change) {
  const prepare = async () => {
    await change(repo);
    repo.git('add', '-A');
  };
  return processOf(repo, ['git', 'commit', '--quiet', '-m', 'Edit'], { prepare });
}

/** Real specs have faults, so a verdict of either kind is a finished run. */
export function commandOf(repo, words, prepare) {
  return processOf(repo, words, { statuses: [0, 1], prepare: () => prepare?.(repo) });
}

export const bareNode = (repo) => commandOf(repo, [process.execPath, '-e', '0']);

/** Claude Code's call of the hook, before or after a tool. */
export function agentHookOf(repo, event, tool_name, tool_input) {
  const payload = { session_id: 'bench', cwd: repo.root, hook_event_name: event, tool_name, tool_input };
  return processOf(repo, [...SPECGATE, 'agent-hook', 'claude'], { input: JSON.stringify(payload) });
}

/** What `npm install` of the packed file puts on the disk. */
export function installedMegabytes() {
  const repo = repoOf({});
  // Without scripts, since npm would rebuild the bundle.
  const source = copyPackage(join(repo.home, 'source'));
  for (const part of ['docs', 'schemas', 'templates'])
    cpSync(join(PROJECT_ROOT, part), join(source, part), { recursive: true });
  repo.write({
    '../source/package.json': { ...JSON.parse(repo.read('../source/package.json')), scripts: {} },
  });
  const npm = (...args) =>
    execFileSync('npm', [...args, '--silent'], { cwd: repo.root, encoding: 'utf8' }).trim();
  npm('install', `./${npm('pack', source)}`);
  return Number.parseInt(repo.run('du', ['-sk', 'node_modules']).stdout, 10) / 1024;
}
