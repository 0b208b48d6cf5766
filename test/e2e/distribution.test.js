import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { statusOf } from '../support/daemon.js';
import { assertJudges, commitFiles, requirements, SPEC, writeScript } from '../support/install.js';
import { copyPackage } from '../support/package.js';
import { BIN, PROJECT_ROOT, scratchRepo } from '../support/repo.js';

function mustRun(repo, program, args, options) {
  const result = repo.run(program, args, options);
  assert.equal(result.status, 0, result.output);
  return result.stdout.trim();
}

function _linkPackages(folder, names) {
  mkdirSync(folder, { recursive: true });
  for (const name of names) symlinkSync(join(PROJECT_ROOT, 'node_modules', name), join(folder, name));
}

test("this repository's own hooks format what is staged, and then judge it", (t) => {
  const repo = scratchRepo(t);
  copyPackage(repo.root);
  for (const part of ['.husky', 'biome.json', '.gitignore', 'scripts', 'src'])
    cpSync(join(PROJECT_ROOT, part), repo.path(part), { recursive: true });
  mustRun(repo.record(), process.execPath, ['scripts/prepare.js']);
  assert.equal(statusOf(repo).hooks.active, true);
  assert.equal(commitFiles(repo, { 'a.js': 'export const a="b"' }).status, 0);
  assert.equal(repo.git('show', 'HEAD:a.js'), "export const a = 'b';");
  assertJudges(repo);

  repo.write({ 'a.js': 'export const = ;\n' }).git('add', 'a.js');
  repo.write({ 'a.js': 'export const = ;\n// unstaged\n' });
  assert.notEqual(repo.run('git', ['commit', '-m', 'Change']).status, 0);
  assert.equal(repo.read('a.js'), 'export const = ;\n// unstaged\n');
});

test('as a lint-staged task it judges what is staged, and leaves unstaged work alone', (t) => {
  const repo = scratchRepo(t, {
    'package.json': { 'lint-staged': { '*.{md,rune}': 'specgate check --staged' } },
  });
  repo.record({ [SPEC]: requirements(), 'notes.txt': 'old' });
  writeScript(repo, '../bin/specgate', `#!/bin/sh\nexec node '${BIN}' "$@"\n`);
  const [, documented] = /```sh\n(patch=[^`]+)```/.exec(
    readFileSync(join(PROJECT_ROOT, 'docs/hooks.md'), 'utf8'),
  );
  writeScript(repo, '.git/hooks/pre-commit', `#!/bin/sh\n${documented}`);
  repo.env.PATH = [join(repo.home, 'bin'), join(PROJECT_ROOT, 'node_modules/.bin'), repo.env.PATH].join(
    delimiter,
  );

  repo.write({ [SPEC]: requirements('should') }).git('add', SPEC);
  repo.write({ [SPEC]: `${requirements('should')}\nUnstaged\n`, 'notes.txt': 'new' });
  const blocked = repo.run('git', ['commit', '-m', 'Change']);
  assert.notEqual(blocked.status, 0);
  assert.match(blocked.output, /requirements\.md:9:\d+: error/);
  assert.equal(repo.read('notes.txt'), 'new');
  assert.match(repo.read(SPEC), /Unstaged/);
  assert.equal(
    commitFiles(repo, { [SPEC]: requirements('SHALL', 'log in'), 'README.md': '# App\n' }).status,
    0,
  );
});
