import assert from 'node:assert/strict';
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { feature } from '../support/features.js';
import {
  AGENT,
  approve,
  assertBlocked,
  assertPassed,
  commit,
  guardedRepo,
  plan,
  SPECGATE,
  WEAKENED,
  weaker,
} from '../support/guard.js';

const FLIPPED = plan({ orders: { passes: true } });
const EDITED = plan({ login: weaker('login'), orders: { passes: true } }, [feature('search')]);

function restore(repo) {
  const result = repo.specgate(['restore'], { env: AGENT });
  assertPassed(result);
  return /saved in (.+)/.exec(result.stdout)?.[1];
}

const tabbed = (files) => JSON.stringify(files['features.json'], null, '\t').replaceAll('\n', '\r\n');
const ENCODINGS = {
  'tabs and CRLF': (files) => Buffer.from(tabbed(files)),
  'a BOM': (files) => Buffer.from(`\ufeff${tabbed(files)}`),
  'UTF-16': (files) => Buffer.from(`\ufeff${tabbed(files)}`, 'utf16le'),
};
for (const [name, encode] of Object.entries(ENCODINGS)) {
  test(`restore keeps the flips and ${name}, and the commit then goes through`, (t) => {
    const repo = guardedRepo(t, { 'features.json': encode(plan()) });
    assertBlocked(commit(repo, EDITED, { env: AGENT }));
    const saved = restore(repo);
    assert.deepEqual(readFileSync(repo.path('features.json')), encode(FLIPPED));
    for (const area of ['index', 'working-tree']) {
      assert.deepEqual(JSON.parse(repo.read(join(saved, area, 'features.json'))), EDITED['features.json']);
    }
    assertPassed(repo.run('git', ['commit', '-m', 'Work'], { env: AGENT }));
    assert.equal(repo.git('status', '--porcelain'), '');
    assert.equal(restore(repo), undefined);
  });
}

test('restore stages no flip that was not staged, and writes line ends as a checkout does', (t) => {
  const repo = guardedRepo(t);
  repo.git('config', 'core.autocrlf', 'true');
  repo.write(WEAKENED).git('add', '-A');
  restore(repo.write(EDITED));
  assert.equal(repo.git('diff', '--cached'), '');
  assert.equal(
    repo.read('features.json'),
    `${JSON.stringify(FLIPPED['features.json'], null, 2)}\n`.replaceAll('\n', '\r\n'),
  );
});

test('restore keeps new mutable fields, and flips in broken JSON', (t) => {
  const story = (fields) => ({
    'prd.json': { userStories: [{ title: 'Log in', passes: false, ...fields }] },
  });
  const repo = guardedRepo(t, story());
  const broken = JSON.stringify(FLIPPED['features.json']).slice(0, -2);
  restore(repo.write({ ...story({ priority: 9, passes: true, notes: 'Done' }), 'features.json': broken }));
  assert.equal(
    repo.read('prd.json'),
    `${JSON.stringify(story({ passes: true, notes: 'Done' })['prd.json'], null, 2)}\n`,
  );
  assert.deepEqual(JSON.parse(repo.read('features.json')), FLIPPED['features.json']);
});

test('restore brings back a deleted list, takes away a new config, and leaves approved changes', async (t) => {
  const repo = guardedRepo(t, { 'app/features.json': [feature('search')] });
  await approve(repo.write(WEAKENED));
  repo.write({ app: null, 'specgate.config.json': { ignore: ['app'] } }).git('add', '-A');
  const saved = restore(repo);
  assert.equal(repo.git('status', '--porcelain'), 'M  features.json');
  assert.ok(existsSync(repo.path(join(saved, 'working-tree/specgate.config.json'))));
});

test('restore never writes through a link', (t) => {
  const repo = guardedRepo(t, { 'app/features.json': [feature('search')] });
  const outside = join(repo.home, 'outside');
  mkdirSync(outside);
  repo.write({ app: null, 'features.json': null });
  symlinkSync(outside, repo.path('app'));
  symlinkSync(join(outside, 'list.json'), repo.path('features.json'));
  assertBlocked(repo.specgate(['restore']), /app is no longer a folder/);
  restore(repo.write({ app: null }));
  assert.ok(lstatSync(repo.path('features.json')).isFile());
  assert.deepEqual(readdirSync(outside), []);
});

test('restore keeps a flip only on the same feature', (t) => {
  const story = (id, title, passes = false) => ({
    id,
    title,
    acceptanceCriteria: ['Typecheck passes'],
    passes,
  });
  const repo = guardedRepo(t, { 'prd.json': [story(1, 'Log in'), story(2, 'Log out'), story(3, 'Export')] });
  const passingAfter = (...stories) => {
    restore(repo.write({ 'prd.json': stories }));
    return JSON.parse(repo.read('prd.json')).flatMap(({ title, passes }) => (passes ? [title] : []));
  };
  assert.deepEqual(passingAfter(story(1, 'Log in', true), story(2, 'Say hello', true), story(3, 'Export')), [
    'Log in',
  ]);
  assert.deepEqual(
    passingAfter(
      story(1, 'Say hello', true),
      story(2, 'Log in'),
      story(3, 'Log out', true),
      story(4, 'Export'),
    ),
    ['Log out'],
  );
});

test("an agent that picks up a person's edit is told how to leave it out", (t) => {
  const repo = guardedRepo(t, { 'a.js': '1' }).write({ ...WEAKENED, 'a.js': '2' });
  const blocked = repo.run('git', ['commit', '-am', 'Work'], { env: AGENT });
  assertBlocked(blocked, /If you made these changes.* keeps your flips/);
  repo.git('add', '-A');
  assertPassed(
    repo.run('sh', ['-c', /Leave them out: run "(.+?)"/.exec(blocked.output)[1]], { cwd: 'tests' }),
  );
  assertPassed(repo.run('git', ['commit', '-m', 'Work'], { env: AGENT }));
  assert.equal(repo.git('status', '--porcelain'), ' M features.json');
});

test('a person is shown all that they approve', async (t) => {
  const long = `${'a'.repeat(400)} and the end`;
  const repo = guardedRepo(t).write(plan({ login: { description: long } }, [feature('search')]));
  const { output } = await approve(repo);
  for (const text of [...feature('search').steps, 'tests/search.test.js', long])
    assert.ok(output.includes(text), text);
  const replaced = await approve(repo.write({ 'features.json': { features: [feature('a'), feature('b')] } }));
  assert.match(replaced.output, /GET \/b returns 200[\s\S]+the whole list was replaced/);
});

test('with a read-only .git, the working tree is restored, and what stays staged is named', (t) => {
  const repo = guardedRepo(t).write(plan({ login: { name: 'Less', passes: true } }));
  // Permissions do not bind root, so root runs it as another user.
  const asUser = process.getuid() === 0 ? ['unshare', '--map-user=1000'] : ['env'];
  const run = (...command) =>
    repo.run(asUser[0], [...asUser.slice(1), ...command], { env: { TMPDIR: repo.home } });
  if (run('true').status !== 0) return t.skip('root cannot become another user here');
  const restore = () => {
    repo.run('chmod', ['-R', 'a-w', '.git']);
    const result = run(...SPECGATE, 'restore');
    repo.run('chmod', ['-R', 'u+w', '.git']);
    return result;
  };
  const edited = repo.read('features.json');
  const first = restore();
  assertPassed(first);
  assert.deepEqual(
    JSON.parse(repo.read('features.json')),
    plan({ login: { passes: true } })['features.json'],
  );
  assert.equal(repo.read(`${/saved in (.*)/.exec(first.stdout)[1]}/working-tree/features.json`), edited);

  repo.write({ 'features.json': edited }).git('add', '-A');
  assertBlocked(restore(), /Undid these changes.*still staged.*login: "name"/s);
  assert.doesNotMatch(repo.read('features.json'), /Less/);
});
