import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { TextFile } from '../../../src/core/text-file.ts';
import { isPlainList } from '../../../src/syntax/markdown/blocks.ts';
import { parseMarkdown } from '../../../src/syntax/markdown/document.ts';
import { entryLines } from '../../../src/syntax/markdown/entries.ts';
import { withTables } from '../../../src/syntax/markdown/tables.ts';
import { blocksOfWholeParse, describeBlocks } from '../../support/markdown.js';

const RUNS = { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 1500) };
const joined = (...parts) => fc.tuple(...parts).map((each) => each.join(''));
const mostly = (usual, rare) =>
  fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...usual) },
    { weight: 1, arbitrary: fc.constantFrom(...rare) },
  );

test('paragraphs and list items are those that remark-parse finds', () => {
  const line = joined(
    mostly(['', '', '', '', '', ' ', '  ', '  ', '   ', '    '], ['     ', '      ', '        ', '\t', '> ']),
    mostly(
      ['', '', '- ', '- ', '* ', '+ ', '1. ', '2. ', '1) ', '10. '],
      ['-', '-  ', '-     ', '- - ', '01. ', '• '],
    ),
    mostly(
      ['word', 'two words', '**bold**', '[x] task', '`code`', '1.1 WHEN', '404 found', '語', '[a]: b'],
      ['', '---', '===', '* *', '# title', '| a |', '```', '<div>', '<!-- c -->', '2.'],
    ),
    mostly(['\n', '\n', '\n\n'], ['  \n', '\n \n', '\n\n\n']),
  );
  let quick = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 2, maxLength: 8 }), (lines) => {
      const document = parseMarkdown(new TextFile('a.md', `# A\n${lines.join('')}`));
      const [section] = document.sections;
      if (isPlainList(section.body)) quick++;
      assert.deepEqual(
        describeBlocks(document.blocks(section)),
        describeBlocks(blocksOfWholeParse(document, section)),
      );
    }),
    RUNS,
  );
  assert.ok(quick > RUNS.numRuns / 10, `only ${quick} cases took the quick path`);
});

const rowsOf = (text) =>
  withTables(entryLines({ start: 0, text }))
    .filter((line) => line.header)
    .map(({ cells, header }) => ({
      header: header.map((cell) => cell.text),
      cells: cells.map((cell) => cell.text),
    }));

test('table rows and cells are those that the GFM extension finds', () => {
  const remark = unified()
    .use(remarkParse)
    .data('micromarkExtensions', [gfmTable()])
    .data('fromMarkdownExtensions', [gfmTableFromMarkdown()]);
  const words = ['a', 'two words', '**b**', '`c`', 'd \\| e', '`f \\| g`', 'h\\\\', 'i\\\\\\|', '語'];
  const row = (cell, count) =>
    fc
      .tuple(fc.array(cell, count), fc.constantFrom('|', ' | '), fc.boolean(), fc.boolean())
      .map(([cells, bar, left, right]) => {
        const isFramed = cells.length === 1 || cells.includes('');
        return `${left || isFramed ? '| ' : ''}${cells.join(bar)}${right || isFramed ? bar : ''}\n`;
      });
  const table = fc.integer({ min: 1, max: 4 }).chain((columns) => {
    const count = { minLength: columns, maxLength: columns };
    const rows = fc.array(row(fc.constantFrom('', ...words), { minLength: 1, maxLength: 5 }), {
      maxLength: 4,
    });
    return joined(
      fc.constantFrom('', 'Words above\n', '# Title\n'),
      row(fc.constantFrom(...words), count),
      row(fc.constantFrom('---', ':-', '--:', ':-:'), count),
      rows.map((each) => each.join('')),
      fc.constantFrom(
        '\n',
        '\nthis | that\n\n',
        '- this | that\n\n',
        '## this | that\n\n',
        '> this | that\n\n',
      ),
    );
  });
  fc.assert(
    fc.property(fc.array(table, { minLength: 1, maxLength: 2 }), (tables) => {
      const text = tables.join('');
      const source = ({ children }) =>
        children.length === 0
          ? ''
          : text.slice(children[0].position.start.offset, children.at(-1).position.end.offset);
      const expected = remark
        .parse(text)
        .children.filter((node) => node.type === 'table')
        .map((node) => node.children.map((each) => each.children.map(source)))
        .flatMap((rows) => rows.map((cells) => ({ header: rows[0], cells })));
      assert.deepEqual(rowsOf(text), expected);
    }),
    { ...RUNS, numRuns: (RUNS.numRuns / 3) | 0 },
  );
});

test('a table is read despite a short rule and a blank line, and ends at a line without a bar', () => {
  assert.deepEqual(
    rowsOf('| a | b |\n|---|\n| c | d |\n\n| e | f |\nwords\ng | h').map((row) => row.cells.join()),
    ['a,b', 'c,d', 'e,f'],
  );
});
