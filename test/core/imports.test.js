import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { test } from 'node:test';
import { PROJECT_ROOT } from '../support/repo.js';

const PURE = ['core', 'syntax'];
const ENGINE = [...PURE, 'formats', 'git', 'snapshot', 'config', 'engine'];

/** What each folder of src/ may import besides itself. */
const ALLOWED = {
  core: [],
  syntax: ['core'],
  formats: PURE,
  git: ['core'],
  snapshot: ['core', 'git'],
  config: [...PURE, 'formats'],
  engine: ENGINE,
  report: ['core'],
  guard: ENGINE,
  verify: ENGINE,
  install: [...ENGINE, 'guard', 'report'],
  daemon: [...ENGINE, 'guard', 'report', 'verify'],
  lsp: [...ENGINE, 'guard', 'report', 'daemon'],
  cli: [...ENGINE, 'guard', 'report', 'verify', 'install', 'daemon', 'lsp'],
};

const SOURCE = join(PROJECT_ROOT, 'src');
const imports = readdirSync(SOURCE, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) => {
    const from = file.split(sep).join('/');
    const names = readFileSync(join(SOURCE, file), 'utf8').matchAll(
      /(?:^import [^;]*?from |\bimport\()'([^']+)'/gm,
    );
    return [...names].map(([, name]) => ({
      from,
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

test('only src/git imports simple-git', () => {
  assert.deepEqual(
    offenders(({ from, to }) => to === 'package:simple-git' && layerOf(from) !== 'git'),
    [],
  );
});

test('rules and reporters do no I/O', () => {
  const isPure = (from) => [...PURE, 'formats', 'report'].includes(layerOf(from));
  assert.deepEqual(
    offenders(({ from, to }) => isPure(from) && /^package:node:(?:fs|child_process|net|http)/.test(to)),
    [],
  );
});
