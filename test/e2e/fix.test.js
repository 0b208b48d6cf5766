import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { replaceFile } from '../../src/engine/write.ts';
import { requirement as openSpecRequirement, specOf } from '../../src/formats/openspec/rules/examples.ts';
import { requirement } from '../support/ears.js';
import { feature, featureList } from '../support/features.js';
import { scratchRepo } from '../support/repo.js';

const FILE = '.specs/oven/requirements.md';
const BAD = requirement(1, 'if the 🍞 is hot, the system should stop');
const GOOD = requirement(1, 'IF the 🍞 is hot, THEN THE System SHALL stop');

test('fix keeps encoding, byte-order mark, line ends and mode', (t) => {
  const encodings = {
    plain: (text) => Buffer.from(text.trimEnd()),
    marked: (text) => Buffer.from(`\ufeff${text.replaceAll('\n\n', '\r\n\n')}`),
    little: (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    big: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  };
  const specs = Object.entries(encodings).map(([name, encode]) => [`.specs/${name}/requirements.md`, encode]);
  const repo = scratchRepo(t, Object.fromEntries(specs.map(([path, encode]) => [path, encode(BAD)])));
  for (const [path] of specs) chmodSync(repo.path(path), 0o660);

  const result = repo.specgate(['fix']);
  assert.equal(result.status, 0, result.output);
  assert.match(result.stdout, /Mended 12 findings in 4 files/);
  for (const [path, encode] of specs) {
    assert.deepEqual(readFileSync(repo.path(path)), encode(GOOD));
    assert.equal(statSync(repo.path(path)).mode & 0o777, 0o660);
  }
  assert.deepEqual(readdirSync(repo.path('.specs/big')), ['requirements.md']);
});

test('--dry-run writes nothing, and prints a diff that git can apply', (t) => {
  const files = (text) => ({
    [FILE]: text,
    '.specs/b/requirements.md': `\ufeff${text.replaceAll('\n', '\r\n').replaceAll('\r\n\r\n', '\r\n')}`,
  });
  const repo = scratchRepo(t, files(BAD));
  const { stdout } = repo.specgate(['fix', '--dry-run']);
  assert.equal(repo.read(FILE), BAD);
  assert.equal(repo.run('git', ['apply'], { input: stdout }).status, 0, stdout);
  for (const [path, text] of Object.entries(files(GOOD))) assert.equal(repo.read(path), text);
});

test('fix leaves a sentence alone where a rewrite could change its meaning', (t) => {
  const doubtful = {
    [FILE]: requirement(
      1,
      'The system administrator must approve',
      'IF hot and THE Oven will burn THEN THE Fan runs',
    ),
    ...specOf(
      ['Cooks who must wait see a clock.', 'A must-have is the clock.', 'The oven must beep.']
        .map((statement, index) => openSpecRequirement(`Case ${index}`, statement))
        .join('\n'),
    ),
  };
  const repo = scratchRepo(t, doubtful);
  assert.equal(repo.specgate(['fix']).status, 1);
  for (const [path, text] of Object.entries(doubtful))
    assert.equal(repo.read(path), text.replace('oven must', 'oven MUST'));
});

test('fix leaves a feature list alone, and exits 1 while errors remain', (t) => {
  const repo = scratchRepo(t, { [FILE]: BAD, ...featureList(feature('a', { steps: ['It should work'] })) });
  const list = repo.read('features.json');
  assert.equal(repo.specgate(['fix']).status, 1);
  assert.deepEqual([repo.read('features.json'), repo.read(FILE)], [list, GOOD]);
});

test('fix refuses a link and bytes that do not decode, and still mends the rest', (t) => {
  const latin = Buffer.from(BAD.replace('🍞', 'café'), 'latin1');
  const repo = scratchRepo(t, {
    [FILE]: BAD,
    'notes.md': BAD,
    '.specs/latin/requirements.md': latin,
    '.specs/link/.keep': '',
  });
  symlinkSync('../../notes.md', repo.path('.specs/link/requirements.md'));

  const result = repo.specgate(['fix']);
  assert.equal(result.status, 2);
  assert.match(result.stderr, /latin\/requirements.md was not rewritten. It is not valid UTF-8/);
  assert.match(result.stderr, /link\/requirements.md was not rewritten. It is reached through a link/);
  assert.deepEqual(readFileSync(repo.path('.specs/latin/requirements.md')), latin);
  assert.ok(lstatSync(repo.path('.specs/link/requirements.md')).isSymbolicLink());
  assert.deepEqual([repo.read('notes.md'), repo.read(FILE)], [BAD, GOOD]);
});

test('a file that was saved after it was read is not replaced', (t) => {
  const repo = scratchRepo(t, { [FILE]: 'saved since' });
  assert.throws(() => replaceFile(repo.root, FILE, Buffer.from(BAD), Buffer.from(GOOD)), /changed since/);
  assert.equal(repo.read(FILE), 'saved since');
});
