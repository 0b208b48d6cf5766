import assert from 'node:assert/strict';
import { appendFileSync, cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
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

/** With specgate installed as a development dependency, and its hooks under husky. */
export function withSpecgate(content) {
  const repo = repoOf(content);
  mkdirSync(repo.path('node_modules/.bin'), { recursive: true });
  symlinkSync(PROJECT_ROOT, repo.path('node_modules/specgate'));
  symlinkSync('../specgate/bin/specgate.js', repo.path('node_modules/.bin/specgate'));
  const { status, output } = repo.specgate(['init', '--yes', '--husky']);
  assert.equal(status, 0, output);
  assert.equal(repo.git('config', 'core.hooksPath'), '.husky/_');
  return repo.record();
}

/** As in a project that has no package.json. */
export function withPlainHooks(content) {
  const repo = repoOf(content).record({ 'package.json': null });
  assert.equal(repo.specgate(['init', '--yes']).status, 0);
  return repo;
}

export function withHusky(content, preCommit, files = {}) {
  const repo = repoOf(content);
  symlinkSync(MODULES, repo.path('node_modules'));
  repo.run(process.execPath, [join(MODULES, 'husky/bin.js')]);
  return repo.record({ '.husky/pre-commit': `${preCommit}\n`, ...files });
}

export function withPeerHook(content, specId) {
  const tasks = `export default { 'openspec/**/*.md': () => 'openspec validate ${specId} --type spec' };\n`;
  return withHusky(content, 'lint-staged', { '.lintstagedrc.mjs': tasks });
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
