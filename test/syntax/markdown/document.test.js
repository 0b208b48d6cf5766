import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { TextFile } from '../../../src/core/text-file.ts';
import { parseMarkdown } from '../../../src/syntax/markdown/document.ts';
import { blankEmphasis, maskCodeSpans, plainText } from '../../../src/syntax/markdown/inline.ts';
import { splitForParsing } from '../../../src/syntax/markdown/split.ts';
import { blocksOfWholeParse, describeMarkdown, wholeParse } from '../../support/markdown.js';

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

test('list items keep wrapped lines, markers and nested items', () => {
  const document = parse('# A\r\n1) first\r\nwrapped\r\n   - inner\r\n2) second\r\n');
  const [first, inner, second] = document.blocks(document.sections[0]);
  assert.deepEqual([first.marker.text, first.text, inner.text], ['1)', 'first\nwrapped', 'inner']);
  assert.equal(document.file.lineAt(second.start), 5);
});

test('nesting past the limit is refused at its line', () => {
  for (const marks of ['> ', '- * ', '1. ', ' \t']) {
    const text = `# A\n${marks.repeat(10_000)}- `;
    assert.throws(() => parse(text), { line: 2, message: /nested past the limit/ });
  }
  assert.equal(parse(`# A\n${'- '.repeat(100)}`).sections.length, 1);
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
    '2. ',
    '* ',
    ' - ',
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
      '```',
      '```ts',
      '````',
      '``` ',
      '~~~',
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
      '2. two',
      '- item',
      '<b>',
    ],
  );
  const lines = fc.array(
    fc.tuple(prefix, content).map((parts) => parts.join('')),
    { maxLength: 14 },
  );
  fc.assert(
    fc.property(lines, fc.integer({ min: 0, max: 19 }), (parts, roll) => {
      // Now and then a document long enough to need several windows.
      const text = roll === 10 ? `${parts.join('\n')}\n`.repeat(25) : parts.join('\n');
      assert.deepEqual(
        describeMarkdown(parse(text)),
        describeMarkdown(parse(text, wholeParse), blocksOfWholeParse),
      );
    }),
    {
      seed: 1,
      numRuns: Number(process.env.PROPERTY_RUNS ?? 2000),
      examples: [[['a', '===', '> ', '    b', '> 2. two'], 10]],
    },
  );
});

test('comments in running text are those that remark finds with all its inline parsing', () => {
  const remark = unified().use(remarkParse);
  const pieces = fc.constantFrom('<!--', '-->', '<!-->', '`', '``', '\\', ' ', 'a', '\nb');
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 12 }), (parts) => {
      const text = `a ${parts.join('')}`;
      const expected = remark.parse(text).children[0].children.filter((node) => node.type === 'html');
      assert.deepEqual(
        parse(text).comments.map((comment) => comment.start),
        expected.map((node) => node.position.start.offset),
      );
    }),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 1000) },
  );
});

test('a list longer than one window keeps every item and its code', () => {
  const items = Array.from({ length: 140 }, (_item, index) => `${index + 1}. item\n\n           code\n\n`);
  const text = `# A\n${items.join('')}`;
  const document = parse(text);
  assert.equal(document.codeBlocks.length, 140);
  assert.deepEqual(
    document.blocks(document.sections[0]).map((block) => block.marker.text),
    items.map((_item, index) => `${index + 1}.`),
  );
});

test('a long line of marks that never close is read, and too many lines are refused', () => {
  for (const unit of ['`', '` ``', '<!--', '<a ', '<?', '[', '\\']) {
    const document = parse(`# A\nx <!-- c --> ${unit.repeat(100_000 / unit.length)}\n## B\n`);
    assert.deepEqual([document.sections.length, document.comments.length], [2, 1]);
  }
  assert.throws(() => parse('- a\n'.repeat(50_001)), { message: /more lines/ });
  assert.throws(() => parse(`${'- '.repeat(60)}a\n`.repeat(1000)), { message: /more lines/ });
  assert.throws(() => parse(`# A\n\n\`\`\`\n${'a\n'.repeat(6000)}`), {
    line: 3,
    message: /limit of 5000 lines/,
  });
});

test('plain fences are read without the parser', () => {
  const text = '# A\nAs follows:\n```ts\n# a\n\n    b\n```\n- c\n~~~~\n~~~\n~~~~\n';
  const parsed = splitForParsing(text, new TextFile('a.md', text)).flatMap(
    (each) => each.parsed?.nodes ?? [],
  );
  assert.deepEqual(
    parsed.map((node) => node.value),
    ['# a\n\n    b', '~~~'],
  );
});
