import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { CannotCheck } from '../../src/core/errors.ts';
import { BlobReader } from '../../src/git/blobs.ts';
import { CatFile } from '../../src/git/cat-file.ts';

for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) delete process.env[name];

function catFileIn(t) {
  const cwd = mkdtempSync(join(tmpdir(), 'specgate-'));
  const catFile = new CatFile(cwd);
  t.after(() => catFile.close().then(() => rmSync(cwd, { recursive: true })));
  return { catFile, git: (args, input) => execFileSync('git', args, { cwd, input }).toString().trim() };
}

test('one process answers request after request, whatever the blobs hold', async (t) => {
  const { catFile, git } = catFileIn(t);
  git(['init', '--quiet']);
  const reader = new BlobReader((input) => catFile.ask(input));
  for (const text of ['', 'a missing\n', 'long\n'.repeat(100_000)]) {
    const id = git(['hash-object', '-w', '--stdin'], text);
    const [blob, absent] = await Promise.all([reader.read(id), reader.read('0'.repeat(40))]);
    assert.deepEqual([blob.toString(), absent], [text, undefined]);
  }
});

test('a git that fails is an error with its reason, each time', async (t) => {
  const { catFile } = catFileIn(t);
  const isExplained = (error) =>
    error instanceof CannotCheck && /^git cat-file failed: \D/.test(error.message);
  await assert.rejects(catFile.ask('HEAD\n'), isExplained);
  await assert.rejects(catFile.ask('HEAD\n'), isExplained);
});
