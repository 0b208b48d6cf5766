import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import { generatedFiles } from '../../scripts/generated-files.js';
import { PICTURE, pictureOf } from '../../scripts/picture.js';
import { TextFile } from '../../src/core/text-file.ts';
import { parseMarkdown } from '../../src/syntax/markdown/document.ts';
import { checkerOf, checkFiles } from '../support/in-memory.js';
import { PROJECT_ROOT, scratchFolder } from '../support/repo.js';

const read = (path) => readFileSync(join(PROJECT_ROOT, path), 'utf8');
const pageOf = (path) => parseMarkdown(new TextFile(path, read(path)));
const firstJsonIn = (path) =>
  JSON.parse(pageOf(path).codeBlocks.find(({ language }) => language === 'json').code);
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(PROJECT_ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

test('the rule reference and the config schema are as `npm run generate` writes them', async () => {
  for (const [path, text] of Object.entries(await generatedFiles()))
    assert.ok(read(path) === text, `${path} is out of date`);
});

test('every link between pages leads to a file and a heading', () => {
  const anchorOf = ({ title }) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = PAGES.flatMap((page) =>
    [
      ...pageOf(page)
        .prose.replace(/`[^`]*`/g, '')
        .matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, file, anchor]) => {
      const target = file === '' ? page : join(dirname(page), file);
      const isThere =
        existsSync(join(PROJECT_ROOT, target)) &&
        (!anchor || pageOf(target).sections.map(anchorOf).includes(anchor));
      return isThere ? [] : [`${page}: ${link}`];
    }),
  );
  assert.deepEqual(broken, []);
});

test("the manual's index leads to every page", () => {
  const index = read('docs/README.md');
  const unlisted = PAGES.filter((page) => page !== 'README.md' && page !== 'docs/README.md').filter(
    (page) => !index.includes(`](${posix.relative('docs', page)})`),
  );
  assert.deepEqual(unlisted, []);
});

test("the manual's config and feature list suit both specgate and the published schemas", async () => {
  const fits = (name, value) =>
    new Ajv({ allowUnionTypes: true }).validate(JSON.parse(read(`schemas/${name}.schema.json`)), value);
  const [config, list] = [firstJsonIn('docs/config.md'), firstJsonIn('docs/features.md')];
  assert.deepEqual((await checkerOf({ 'specgate.config.json': config })).config.ignore, config.ignore);
  for (const each of [list, firstJsonIn('docs/start.md')])
    assert.deepEqual((await checkFiles({ 'features.json': each })).specs[0].findings, []);
  assert.deepEqual(
    [config, {}, { ignored: [] }, { rules: { 'ears/nothing': 'off' } }].map((each) => fits('config', each)),
    [true, true, false, false],
  );
  assert.deepEqual(
    [list, [{ ...list.features[0], passes: 'yes' }]].map((each) => fits('features', each)),
    [true, false],
  );
});

/** What differs from run to run: saved copies, commit ids, times and pids. */
const VARYING = /(?<=restored\/)[\w-]+|\b[\da-f]{7,10}\b|[\d-]+ [\d:]+ UTC|pid \d+/g;
const steady = (text) => text.replace(VARYING, '?');

test("the demo plays to its end, and prints what the README's picture and the guides show", (t) => {
  const { status, output } = scratchFolder(t).run(process.execPath, [
    join(PROJECT_ROOT, 'scripts', 'demo.js'),
  ]);
  assert.equal(status, 0, output);
  assert.equal(steady(read(PICTURE)), steady(pictureOf(output)), 'run: node scripts/picture.js');

  const examples = ['start', 'overnight', 'blocked', 'watch']
    .flatMap((name) => pageOf(`docs/${name}.md`).codeBlocks)
    // The demo has no terminal, so it is asked no question.
    .filter(({ language, code }) => language === 'console' && !code.includes('[y/N]'))
    .map(({ code }) => code.replace(/…\s*$/, ''));
  assert.notEqual(examples.length, 0);
  assert.deepEqual(
    examples.filter((example) => !steady(output).includes(steady(example))),
    [],
  );
});
