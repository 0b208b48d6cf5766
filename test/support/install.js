import assert from 'node:assert/strict';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { remember } from '../../src/core/collections.ts';
import { scratchFolder, scratchRepo } from './repo.js';

export const SPEC = '.specs/login/requirements.md';
export const PACKAGE_JSON = { 'package.json': { name: 'app', private: true } };
/** A project that uses husky. */
export const HUSKY = { 'package.json': { name: 'app', private: true, scripts: { prepare: 'husky' } } };

/** A strict EARS spec, which fails with any modal but SHALL. */
export function requirements(modal = 'SHALL', response = 'create a session') {
  return `# Requirements

### Requirement 1: Log in

**Objective:** As a member, I want to log in, so that I can see my orders

#### Acceptance Criteria

1. WHEN a member submits the right password THE System ${modal} ${response}
`;
}

export function init(repo, args = [], options = {}) {
  const result = repo.specgate(['init', '--yes', ...args], options);
  assert.equal(result.status, 0, result.output);
  return result;
}

const originals = new Map();

/** A repository with the hooks installed and everything committed. Tests that ask for the same share one `init`. */
export function installedRepo(t, files = {}, args = []) {
  const original = remember(originals, JSON.stringify([files, args]), () => {
    const first = scratchRepo({ after: (remove) => process.once('beforeExit', remove) }, files);
    init(first, args);
    return first.record();
  });
  const repo = scratchFolder(t);
  cpSync(original.home, repo.home, { recursive: true, verbatimSymlinks: true });
  repo.git('update-index', '--refresh');
  return repo;
}

export function writeScript(repo, file, text) {
  repo.write({ [file]: text });
  chmodSync(repo.path(file), 0o755);
}

export function commitFiles(repo, files, { cwd = '', env } = {}) {
  repo.write(Object.fromEntries(Object.entries(files).map(([file, text]) => [join(cwd, file), text])));
  assert.equal(repo.run('git', ['add', '--', ...Object.keys(files)], { cwd }).status, 0);
  return repo.run('git', ['commit', '-m', 'Change'], { cwd, env });
}

let edits = 0;

/** The main job: a bad spec is blocked for its fault, and the mended one goes through. */
export function assertJudges(repo, options) {
  const response = `create session ${++edits}`;
  const blocked = commitFiles(repo, { [SPEC]: requirements('should', response) }, options);
  assert.notEqual(blocked.status, 0, blocked.output);
  assert.match(blocked.output, /requirements\.md:9:\d+: error/);
  const passed = commitFiles(repo, { [SPEC]: requirements('SHALL', response) }, options);
  assert.equal(passed.status, 0, passed.output);
}

/** Every file and its bytes, without git's own but for the hooks and the config. */
export function contents(repo, folder = '') {
  const entries = readdirSync(repo.path(folder), { withFileTypes: true });
  return Object.assign(
    {},
    ...entries.map((entry) => {
      const path = join(folder, entry.name);
      if (folder.endsWith('.git') && !['hooks', 'config'].includes(entry.name)) return {};
      return entry.isDirectory()
        ? { [path]: 'folder', ...contents(repo, path) }
        : { [path]: readFileSync(repo.path(path), 'latin1') };
    }),
  );
}

/** A PATH with git and the shell's tools, but no Node. */
export function pathWithoutNode(repo) {
  const folder = join(repo.home, 'tools');
  mkdirSync(folder);
  for (const tool of ['git', 'sh', 'env', 'basename', 'dirname', 'mkdir']) {
    const found = repo.env.PATH.split(delimiter).find((each) => existsSync(join(each, tool)));
    symlinkSync(join(found, tool), join(folder, tool));
  }
  return folder;
}
