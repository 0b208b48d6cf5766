import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import picomatch from 'picomatch';
import { CONFIG_FILE, DEFAULT_CONFIG } from '../../src/core/config.ts';
import { telltaleOf } from '../../src/core/globs.ts';
import { claimedSpec } from '../../src/engine/discover.ts';
import { LOCATORS } from '../../src/formats/registry.ts';
import { GUARD_RULES } from '../../src/guard/judge/rules.ts';
import { feature } from '../support/features.js';
import {
  AGENT,
  assertBlocked,
  assertPassed,
  commit,
  countNodeStarts,
  guardedRepo,
  installHooks,
  plan,
} from '../support/guard.js';
import { checkerOf } from '../support/in-memory.js';
import { scratchRepo } from '../support/repo.js';

const BAD_LIST = [feature('search', { steps: [] })];

/** Gives a function that tells whether the shell hands a commit of these files alone to Node. */
function probe(t) {
  const repo = installHooks(scratchRepo(t));
  mkdirSync(join(repo.home, 'bin'));
  writeFileSync(join(repo.home, 'bin/node'), '#!/bin/sh\nexit 7\n', { mode: 0o755 });
  const env = { PATH: join(repo.home, 'bin') + delimiter + repo.env.PATH };
  return (files) => {
    repo.write({ ...files, '.git/index': null }).git('add', '--', ...Object.keys(files));
    return repo.run('sh', ['-e', '.git/hooks/pre-commit'], { env }).status === 7;
  };
}

for (const locator of LOCATORS) {
  test(`the shell passes over no file that a ${locator.id} example reads`, async (t) => {
    const startsNode = probe(t);
    const seen = new Set();
    for (const { examples } of (await locator.open()).rules) {
      for (const files of [examples.bad, examples.good].filter((each) => !each[CONFIG_FILE])) {
        const checker = await checkerOf(files);
        const specs = (await checker.checkAll(checker.discover([locator]))).filter(({ verdict }) => verdict);
        for (const [path, text] of Object.entries(files)) {
          const isOwn = specs.some(({ spec }) => spec.path === claimedSpec(locator, path, DEFAULT_CONFIG));
          // A path is enough to judge by, unless the format also looks at the text.
          const key = locator.confirm && path.endsWith('.md') ? path + text : path;
          if (!isOwn || seen.has(key)) continue;
          seen.add(key);
          const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
          for (const each of [{ [path]: text }, { [`pâck age/${path}`]: utf16 }, { [`a"b/${path}`]: text }]) {
            assert.ok(startsNode(each), Object.keys(each)[0]);
          }
        }
      }
    }
    assert.ok(seen.size > 0);
  });
}

test('the shell passes over no guarded file', (t) => {
  const startsNode = probe(t);
  const paths = GUARD_RULES.filter(({ id }) => !id.endsWith('-test')).flatMap(({ examples }) =>
    Object.keys(examples.bad),
  );
  for (const path of new Set([
    ...paths,
    'specgate.baseline.json',
    'a/prd.json',
    'feature_list.json',
    'hooks/commit-msg',
  ])) {
    assert.ok(startsNode({ [path]: 'x' }), path);
  }
  assert.ok(
    !startsNode({
      'README.md': '# Tests\n\n**Signature:** none\n',
      'src/é *.js': 'x',
      'test/specs/a.js': 'x',
    }),
  );
});

test('an unrelated commit starts no Node, while a deletion, an emptying and a type change do', (t) => {
  const repo = guardedRepo(t, plan({ login: { passes: true } }));
  const starts = countNodeStarts(repo);
  for (const args of [
    ['-m', 'Work'],
    ['--no-verify', '-m', 'Work'],
  ]) {
    assertPassed(commit(repo, { 'README.md': `# Shop ${args}\n`, 'src/a.js': 'x' }, { args, env: AGENT }));
  }
  assert.equal(starts(), 0);
  assertBlocked(commit(repo, { 'tests/login.test.js': '' }), /is empty/);
  assertBlocked(commit(repo, { 'tests/login.test.js': null }), /is missing/);
  symlinkSync('nowhere', repo.path('tests/login.test.js'));
  assertBlocked(commit(repo, {}), /is missing/);
});

test('configured places count, and the note of them is dropped when the config changes', (t) => {
  const repo = guardedRepo(t, { [CONFIG_FILE]: { paths: { features: ['plans/*.json'] } } });
  const starts = countNodeStarts(repo);
  assertPassed(commit(repo, { 'a.js': '1' }));
  assertPassed(commit(repo, { 'a.js': '2' }));
  assert.equal(starts(), 1);
  assertBlocked(commit(repo, { 'plans/q1.json': BAD_LIST }), /features\/no-steps/);

  const templates = { adr: { path: 'docs/decisions/*.md', requiredSections: ['Decision'] } };
  repo.record({ plans: null, [CONFIG_FILE]: { paths: { features: ['**/goals.json'] }, templates } });
  assertBlocked(commit(repo, { 'goals.json': BAD_LIST }), /features\/no-steps/);
  assertBlocked(
    commit(repo, { 'goals.json': null, 'docs/decisions/1.md': '# One\n\nText.\n' }),
    /document\//,
  );
  starts();
  assertPassed(commit(repo, { docs: null, 'a.js': '3' }));
  assert.equal(starts(), 0);
});

test('every path that a glob names holds its telltale', () => {
  const joined = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 5 });
  const globs = joined(
    'a',
    'b/',
    '/',
    './',
    '*',
    '**/',
    '/**',
    '?',
    '+',
    '{a,b}',
    '[ab]',
    '!(a)',
    '@(a|b)',
    '|',
    '.',
    '\\.',
  );
  const paths = ['a', 'b', 'aa', 'ab', 'a.a', '.a', 'a+', 'b/a', 'b/b/a', 'a/b/aa', 'b/.a'];
  fc.assert(
    fc.property(globs, (glob) => {
      fc.pre(!glob.startsWith('/') && glob !== './');
      const matches = picomatch(glob.replace(/\/$/, ''), { dot: true, nonegate: true });
      for (const path of paths.filter((each) => matches(each)))
        assert.ok(telltaleOf(glob) === '/' || path.includes(telltaleOf(glob)), path);
    }),
    { seed: 3, numRuns: 3000 },
  );
});
