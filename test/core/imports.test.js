import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { test } from 'node:test';
import { PROJECT_ROOT } from '../support/repo.js';

const PURE = ['core', 'syntax', 'english'];
const ENGINE = [...PURE, 'formats', 'git', 'state', 'snapshot', 'config', 'engine'];
const SERVICES = [
  'process',
  'report',
  'terminal',
  'guard',
  'proof',
  'trace',
  'verify',
  'install',
  'live',
  'log',
];

/** What each folder of src/ may import besides itself. */
const ALLOWED = {
  core: [],
  syntax: ['core'],
  english: ['core', 'syntax'],
  formats: PURE,
  process: ['core'],
  git: ['core'],
  state: ['core', 'git', 'formats', 'process'],
  snapshot: ['core', 'git'],
  config: [...PURE, 'formats'],
  engine: ENGINE,
  report: ['core'],
  guard: [...ENGINE, 'process', 'trace'],
  proof: [...ENGINE, 'process'],
  trace: ENGINE,
  verify: [...ENGINE, 'process', 'proof', 'trace'],
  install: [...ENGINE, 'process', 'guard'],
  live: [...ENGINE, 'guard', 'proof', 'report'],
  log: [...ENGINE, 'guard', 'proof', 'report'],
  terminal: ['core', 'report', 'guard'],
  frontends: [...ENGINE, ...SERVICES],
};

const SOURCE = join(PROJECT_ROOT, 'src');
const imports = readdirSync(SOURCE, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) => {
    const from = file.split(sep).join('/');
    const names = readFileSync(join(SOURCE, file), 'utf8').matchAll(
      /(^import [^;]*?from |\bimport\()'([^']+)'/gm,
    );
    return [...names].map(([, how, name]) => ({
      from,
      isLazy: how === 'import(',
      to: name.startsWith('.') ? posix.join(posix.dirname(from), name) : `package:${name}`,
    }));
  });

const layerOf = (path) => path.split('/')[0];
const offenders = (isOffence) => imports.filter(isOffence).map(({ from, to }) => `${from} -> ${to}`);

test('imports point one way', () => {
  const crossesWrongly = ({ from, to }) =>
    !to.startsWith('package:') &&
    to.includes('/') &&
    ![layerOf(from), ...ALLOWED[layerOf(from)]].includes(layerOf(to));
  assert.deepEqual(offenders(crossesWrongly), []);
});

test('no format imports another', () => {
  const formatOf = (path) => /^formats\/([^/]+)\//.exec(path)?.[1];
  assert.deepEqual(
    offenders(({ from, to }) => formatOf(from) && formatOf(to) && formatOf(from) !== formatOf(to)),
    [],
  );
});

test('only the command line starts another front end', () => {
  const frontEndOf = (path) => /^frontends\/([^/]+)\//.exec(path)?.[1];
  assert.deepEqual(
    offenders(({ from, to }) => frontEndOf(to) && ![frontEndOf(to), 'cli'].includes(frontEndOf(from))),
    [],
  );
});

test('no file imports itself by way of others, but for a format that loads its second half', () => {
  const kept = imports.filter(({ from, isLazy }) => !(isLazy && /^formats\/\w+\/discover/.test(from)));
  const done = new Set();
  const visit = (file, trail) => {
    assert.ok(!trail.includes(file), [...trail.slice(trail.indexOf(file)), file].join(' -> '));
    if (done.has(file)) return;
    for (const { from, to } of kept) if (from === file) visit(to, [...trail, file]);
    done.add(file);
  };
  for (const { from } of kept) visit(from, []);
});

test('every format has the same shape', () => {
  const parts = ['discover.ts', 'format.ts', 'read', 'rules', 'starter.ts'];
  for (const name of readdirSync(join(SOURCE, 'formats')).filter((each) => each !== 'registry.ts')) {
    // Without a report.ts, a format gets the common Markdown layout.
    const found = readdirSync(join(SOURCE, 'formats', name)).filter((each) => each !== 'report.ts');
    assert.deepEqual(found.sort(), parts, name);
  }
});

test('only src/git imports simple-git', () => {
  assert.deepEqual(
    offenders(({ from, to }) => to === 'package:simple-git' && layerOf(from) !== 'git'),
    [],
  );
});

test('rules and reporters do no I/O', () => {
  // The grammars are specgate's own code, though they come as files.
  const isPure = (from) =>
    [...PURE, 'formats', 'report'].includes(layerOf(from)) && from !== 'syntax/grammar.ts';
  assert.deepEqual(
    offenders(({ from, to }) => isPure(from) && /^package:node:(?:fs|child_process|net|http)/.test(to)),
    [],
  );
});
