import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { TextFile } from '../../src/core/text-file.ts';
import { blankEmphasis, maskCodeSpans, plainText } from '../../src/syntax/inline.ts';
import { parseMarkdown } from '../../src/syntax/markdown.ts';
import { describeMarkdown, wholeParse } from '../support/markdown.js';

const parse = (text, split) => parseMarkdown(new TextFile('a.md', text), split);

test('fences, comments and front matter are not content', () => {
  const text =
    '---\ntitle: x\n---\n# A\n```sh\n# not a heading\n```\n<!--\n## nor this\n-->\nkept <!-- gone --> `<!-- kept -->`\n';
  const document = parse(text);
  assert.deepEqual(
    document.sections.map((section) => section.title),
    ['A'],
  );
  assert.equal(document.prose.length, text.length);
  assert.equal(document.prose.replace(/\s+/g, ' '), ' # A kept `<!-- kept -->` ');
  assert.equal(document.codeBlocks[0].language, 'sh');
});

test('setext headings, markup and no-break spaces give plain titles', () => {
  const { root } = parse('Top\n===\n##\u00a0**Bold** `name` ##\n### Deep\n## Next\n');
  assert.deepEqual(
    root.children[0].children.map((section) => section.title),
    ['Bold name', 'Next'],
  );
});

test('list items keep wrapped lines, markers and nesting', () => {
  const document = parse('# A\r\n1) first\r\nwrapped\r\n   - inner\r\n2) second\r\n');
  const [first, second] = document.blocks(document.sections[0]);
  assert.deepEqual(
    [first.marker.text, first.text, first.children[0].text],
    ['1)', 'first\nwrapped', 'inner'],
  );
  assert.equal(document.file.lineAt(second.start), 5);
});

test('nesting past the limit is refused at its line', () => {
  assert.throws(() => parse(`# A\n${'> '.repeat(10_000)}x`), { line: 2, message: /nested past the limit/ });
});

test('inline helpers keep offsets', () => {
  assert.equal(maskCodeSpans('a ``b ` c`` d `e'), 'a xxxxxxxxx d `e');
  assert.equal(blankEmphasis('**WHEN** a_b * c'), '  WHEN   a_b * c');
  assert.equal(plainText('**Objective:** _snake_case_'), 'Objective: snake_case');
});

test('parsing by sections gives what one whole parse gives', () => {
  const prefix = fc.constantFrom(
    '',
    '',
    '',
    '',
    '',
    '',
    ' ',
    '  ',
    '    ',
    '\t',
    '- ',
    '1. ',
    '> ',
    '  - ',
    '-     ',
    '>\t',
  );
  const content = fc.constantFrom(
    ...[
      '',
      '',
      '',
      'text',
      'text',
      'more text',
      '# One',
      '## Two',
      '###',
      '#tag',
      '```',
      '~~~js',
      '---',
      '===',
      '***',
      '-',
    ],
    ...[
      '<!--',
      '-->',
      'a <!-- b --> c',
      '<div>',
      '<pre>',
      '</pre>',
      '`code`',
      '[a]: b',
      '1.1 WHEN x',
      '| a |',
      '語',
    ],
  );
  const lines = fc.array(
    fc.tuple(prefix, content).map((parts) => parts.join('')),
    { maxLength: 14 },
  );
  fc.assert(
    fc.property(lines, (parts) => {
      const text = parts.join('\n');
      assert.deepEqual(describeMarkdown(parse(text)), describeMarkdown(parse(text, wholeParse)));
    }),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 2000) },
  );
});
