import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { allRules } from '../../src/formats/registry.ts';
import { Cache } from '../../src/state/cache.ts';
import { verdictsIn } from '../support/daemon.js';
import { checkFiles } from '../support/in-memory.js';
import { copyPackage } from '../support/package.js';
import { BIN, scratchFolder, scratchRepo } from '../support/repo.js';

const EXAMPLES = (await allRules()).flatMap(({ examples }) => [examples.bad, examples.good]);
const CONFIGS = [
  {},
  { profiles: { ears: 'kiro' } },
  { rules: { 'features/no-tests': 'off' } },
  { ignore: ['.specs'] },
];
const EVERY_FORMAT = Object.assign({}, ...EXAMPLES.filter((_files, index) => index % 2 === 0), {
  'specgate.config.json': {},
});

const pathAt = (files, index) => Object.keys(files)[index % Object.keys(files).length];
const without = (files, path) => Object.fromEntries(Object.entries(files).filter(([each]) => each !== path));
const isSpecFile = (path) => path !== undefined && !path.startsWith('specgate.');
const onOneFile = (change) =>
  fc.tuple(fc.nat(), fc.nat()).map(([index, salt]) => (files) => {
    const path = pathAt(files, index);
    return isSpecFile(path) ? change(files, path, salt) : files;
  });

/** Each is a function from a repository's files to the next ones. */
const step = fc.oneof(
  fc.constantFrom(...EXAMPLES).map((example) => (files) => ({ ...files, ...example })),
  fc.constantFrom(...CONFIGS).map((config) => (files) => ({ ...files, 'specgate.config.json': config })),
  onOneFile(without),
  onOneFile((files, path) => ({ ...files, [path]: '' })),
  onOneFile((files, path, salt) => ({
    ...files,
    [path]: files[path]
      .split('\n')
      .toSpliced(salt % 12, 1)
      .join('\n'),
  })),
  onOneFile((files, path) => ({
    ...without(files, path),
    [path.replace(/[^/]*\/(?=[^/]*$)/, 'renamed/')]: files[path],
  })),
);

test('after any edits, creations, deletions and renames, cached verdicts equal fresh ones', async (t) => {
  const cache = new Cache(scratchFolder(t).path('cache'));
  let hits = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30 }), async (steps) => {
      let files = {};
      for (const next of steps) {
        files = next(files);
        const cached = await checkFiles(files, cache);
        hits += cached.specs.filter((spec) => spec.cached).length;
        assert.deepEqual(
          JSON.stringify(verdictsIn(cached)),
          JSON.stringify(verdictsIn(await checkFiles(files))),
        );
      }
    }),
    { seed: 3, numRuns: Number(process.env.PROPERTY_RUNS ?? 40) },
  );
  assert.ok(hits > 100, `only ${hits} verdicts came from the cache`);
});

test('the same holds on disk and in the index', (t) => {
  const repo = scratchRepo(t, EVERY_FORMAT).record();
  let files = EVERY_FORMAT;
  for (const [index, next] of fc.sample(step, { seed: 5, numRuns: 12 }).entries()) {
    const gone = Object.fromEntries(Object.keys(files).map((path) => [path, null]));
    files = next(files);
    repo.write({ ...gone, ...files });
    if (index % 2 === 0) repo.git('add', '-A');
    const scope = index % 3 === 0 ? ['--staged'] : [];
    assert.deepEqual(verdictsIn(repo.check(scope)), verdictsIn(repo.check([...scope, '--no-cache'])));
  }
});

test('damaged entries and a cache that cannot be written change no verdict', (t) => {
  const repo = scratchRepo(t, EVERY_FORMAT);
  const expected = verdictsIn(repo.check());
  const folder = repo.path('.git/specgate/cache');
  const damages = [
    (text) => text.slice(0, text.length >> 1),
    (text) => text.replaceAll('"error"', '"info!"'),
    () => '\0\xff{',
  ];
  for (const damage of damages) {
    for (const name of readdirSync(folder))
      writeFileSync(join(folder, name), damage(readFileSync(join(folder, name), 'utf8')));
    assert.deepEqual(verdictsIn(repo.check()), expected);
  }
  // Root may write anywhere, so a file in the folder's place stands in for a read-only disk.
  repo.write({ '.git/specgate/cache': null }).write({ '.git/specgate/cache': '' });
  assert.deepEqual(verdictsIn(repo.check()), expected);
});

test('eight processes at once agree', async (t) => {
  const repo = scratchRepo(t, EVERY_FORMAT);
  const run = () =>
    promisify(execFile)(process.execPath, [BIN, 'check', '--format', 'json'], {
      cwd: repo.root,
      env: repo.env,
    }).catch((failure) => failure);
  const results = await Promise.all(Array.from({ length: 8 }, run));
  const expected = verdictsIn(repo.check(['--no-cache']));
  for (const { stdout } of results) assert.deepEqual(verdictsIn(JSON.parse(stdout)), expected);
  assert.deepEqual(verdictsIn(repo.check()), expected);
});

test('another build uses none of the entries', (t) => {
  const repo = scratchRepo(t, { 'features.json': [{ passes: false }] });
  const copy = copyPackage(join(repo.home, 'other'));
  const id = readFileSync(join(copy, 'dist', 'build-id'), 'utf8');
  for (const name of readdirSync(join(copy, 'dist')).filter((each) => each.endsWith('.js'))) {
    writeFileSync(
      join(copy, 'dist', name),
      readFileSync(join(copy, 'dist', name), 'utf8').replace(id, 'other'),
    );
  }
  const isCachedFor = (bin) =>
    JSON.parse(repo.run(process.execPath, [bin, 'check', '--format', 'json']).stdout).specs[0].cached;
  assert.deepEqual([BIN, BIN, join(copy, 'bin', 'specgate.js')].map(isCachedFor), [false, true, false]);
});

test('saving again and again does not grow the cache', (t) => {
  const folder = scratchFolder(t).path('cache');
  const cache = new Cache(folder);
  for (let version = 0; version < 100; version++) cache.add('spec', { version });
  assert.deepEqual(
    [...cache.values('spec')].map(({ version }) => version),
    [99, 98, 97],
  );
  assert.deepEqual(
    readdirSync(folder).map((name) => statSync(join(folder, name)).size < 500),
    [true],
  );
});
