import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  assertJudges,
  commitFiles,
  installedRepo,
  PACKAGE_JSON,
  pathWithoutNode,
  writeScript,
} from '../support/install.js';
import { copyPackage } from '../support/package.js';
import { BIN, scratchRepo } from '../support/repo.js';

/** A copy of the package whose hooks say which copy they are, and fail. */
function namedCopy(folder, name) {
  const copy = copyPackage(folder);
  rmSync(join(copy, 'hooks/run.sh'));
  appendFileSync(join(copy, 'hooks/run.sh'), `echo "ran ${name}"; exit 1\n`);
  return join(copy, 'bin/specgate.js');
}

test('the hooks prefer node_modules, then PATH, then where init ran, and else fail with a message', (t) => {
  const repo = scratchRepo(t).record();
  const first = namedCopy(join(repo.home, "init's copy"), 'init');
  assert.equal(repo.run(process.execPath, [first, 'init', '--yes']).status, 0);
  mkdirSync(join(repo.home, 'bin'));
  symlinkSync(
    namedCopy(join(repo.home, 'lib/node_modules/specgate'), 'global'),
    join(repo.home, 'bin/specgate'),
  );
  namedCopy(repo.path('node_modules/specgate'), 'local');
  const commit = () =>
    commitFiles(repo, { 'a.txt': 'a' }, { env: { PATH: `${repo.home}/bin:${repo.env.PATH}` } });

  for (const [name, folder] of [
    ['local', 'node_modules'],
    ['global', '../bin'],
    ['init', "../init's copy"],
  ]) {
    assert.match(commit().output, new RegExp(`ran ${name}`));
    repo.write({ [folder]: null });
  }
  const nowhere = commit();
  assert.notEqual(nowhere.status, 0);
  assert.match(nowhere.stderr, /specgate: not found in node_modules, on PATH or where init ran/);
});

test('a shim on PATH serves a clone where init never ran, and is not asked again', (t) => {
  const repo = installedRepo(t, PACKAGE_JSON).write({ '.git/specgate': null });
  writeScript(repo, '../shims/specgate', `#!/bin/sh\necho "$1" >> "$HOME/asked"\nexec node '${BIN}' "$@"\n`);
  const env = { PATH: `${repo.home}/shims:${repo.env.PATH}` };
  assertJudges(repo, { env });
  repo.write({ '../asked': '' });
  assertJudges(repo, { env });
  assert.equal(repo.read('../asked'), '');
});

test("a client without Node on its PATH is judged with init's Node", (t) => {
  const repo = installedRepo(t, PACKAGE_JSON);
  assertJudges(repo, { env: { PATH: pathWithoutNode(repo) } });
});

test('a submodule finds the package through its own git dir', (t) => {
  const repo = scratchRepo(t).record();
  repo.git('init', '--quiet', `--separate-git-dir=${repo.path('.git/inner')}`, 'inner');
  assert.equal(repo.specgate(['init', '--yes'], { cwd: 'inner' }).status, 0);
  assertJudges(repo, { cwd: 'inner' });
});
