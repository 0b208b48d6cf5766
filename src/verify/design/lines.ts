import type { CodeBlock, MarkdownDocument, Section } from '../../syntax/markdown/document.ts';
import { asWritten, entryLines } from '../../syntax/markdown/entries.ts';
import { withTables } from '../../syntax/markdown/tables.ts';
import type { Passage } from '../../syntax/passage.ts';
import { endOf, startingIn } from '../../syntax/passage.ts';

/** A line of a design that is not blank. */
export interface Line {
  number: number;
  /** Without its indentation, list mark, bold marks and backticks. */
  text: string;
  /** As written, but trimmed. */
  raw: string;
  indent: number;
  kind: 'heading' | 'item' | 'row' | 'text' | 'code';
  section: Section;
  fence?: CodeBlock;
  /** A table row's cells, each under its column's name in lower case. */
  cells?: Cell[];
}

export interface Cell {
  column: string;
  /** The column's name as written. */
  title: string;
  text: string;
  raw: string;
}

const LIST_MARK = /^(?:[-*+•]|\d{1,3}[.)])\s+/;
/** Longer lines are cut, so that no pattern can take long over one. */
const LONGEST_LINE = 2000;

export function bare(text: string): string {
  return text
    .replace(/\*\*|`/g, '')
    .replaceAll('\t', ' ')
    .trim();
}

export function designLines({ file, root, sections, codeBlocks }: MarkdownDocument): Line[] {
  return [root, ...sections].flatMap((section) => {
    const { body } = section;
    const toLine = (kind: Line['kind'], start: number, raw: string, indent: number, text = raw): Line => {
      const number = file.lineAt(start);
      return { number, text: bare(clean(text)), raw: clean(raw), indent, kind, section };
    };
    const heading = section.parent ? [toLine('heading', section.start, section.rawTitle, 0)] : [];
    // Header lines are dropped, since each row carries its column names.
    const prose = withTables(entryLines(body, { mark: LIST_MARK }))
      .filter((line) => !line.isHeader)
      .map((entry): Line => {
        const { start, text, indent, marker, cells, header } = entry;
        const line = toLine(marker ? 'item' : 'text', start, asWritten(entry, body), indent, text);
        if (!cells || !header) return line;
        return { ...line, kind: 'row', cells: cells.map((cell, column) => toCell(cell, header[column])) };
      });
    const code = startingIn(codeBlocks, body.start, endOf(body)).flatMap((fence) =>
      entryLines(fence)
        .map((entry) => toLine('code', entry.start, asWritten(entry, fence), entry.indent))
        .filter(({ raw }) => !/^(?:```|~~~)/.test(raw))
        .map((line) => ({ ...line, text: line.raw, fence })),
    );
    return [...heading, ...prose, ...code].sort((left, right) => left.number - right.number);
  });
}

function clean(text: string): string {
  return text.slice(0, LONGEST_LINE).replace(/[“”]/g, '"');
}

function toCell(cell: Passage, heading: Passage | undefined): Cell {
  const [raw = '', name = ''] = [cell, heading].map((each) => clean(each?.text ?? '').replaceAll('\\|', '|'));
  return { column: bare(name).toLowerCase(), title: bare(name), text: bare(raw), raw };
}

/** The cell under the first column whose name matches. A dash or an empty cell says nothing. */
export function cellOf(line: Line, column: RegExp): Cell | undefined {
  const cell = line.cells?.find((each) => column.test(each.column));
  return cell && !/^(?:[-–—]*|n\/a)$/i.test(cell.text) ? cell : undefined;
}

/** The titles of a section and of those that hold it, nearest first. */
export function titlesAround(section: Section): string[] {
  return section.parent ? [section.title, ...titlesAround(section.parent)] : [];
}
