import type { CodeBlock, MarkdownDocument, Section } from '../../syntax/markdown/document.ts';
import { linesOf } from '../../syntax/passage.ts';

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
const TABLE_RULE = /^[|:\s-]*-[|:\s-]*$/;
/** No notation needs more, and the patterns that read a line then need no care about its length. */
const LONGEST_LINE = 2000;

export function bare(text: string): string {
  return text
    .replace(/\*\*|`/g, '')
    .replaceAll('\t', ' ')
    .trim();
}

export function designLines(document: MarkdownDocument): Line[] {
  const { file, root, sections, codeBlocks } = document;
  const lines: Line[] = [];
  let nextFence = 0;
  for (const section of [root, ...sections]) {
    const own: Line[] = [];
    const add = (start: number, written: string, kind: Line['kind'], fence?: CodeBlock): void => {
      const raw = written.trim().slice(0, LONGEST_LINE).replace(/[“”]/g, '"');
      const isItem = kind === 'text' && LIST_MARK.test(raw);
      const text = fence ? raw : bare(isItem ? raw.replace(LIST_MARK, '') : raw);
      const indent = written.length - written.trimStart().length;
      own.push({
        number: file.lineAt(start),
        text,
        raw,
        indent,
        kind: isItem ? 'item' : kind,
        section,
        fence,
      });
    };
    if (section !== root) add(section.start, section.rawTitle, 'heading');
    for (const { start, text } of linesOf(section.body)) add(start, text, 'text');
    const bodyEnd = section.body.start + section.body.text.length;
    for (let fence = codeBlocks[nextFence]; fence && fence.start < bodyEnd; fence = codeBlocks[++nextFence]) {
      const code = linesOf(fence).filter(({ text }) => !/^\s*(?:```|~~~)/.test(text));
      for (const { start, text } of code) add(start, text, 'code', fence);
    }
    for (const line of withTables(own.sort((left, right) => left.number - right.number))) lines.push(line);
  }
  return lines;
}

/** Header and rule lines are dropped, since each row carries its column names. */
function withTables(lines: readonly Line[]): Line[] {
  const isRule = (line?: Line): boolean =>
    !!line && !line.fence && line.raw.includes('|') && TABLE_RULE.test(line.raw);
  let titles: string[] | undefined;
  return lines.flatMap((line, index): Line[] => {
    if (isRule(line)) return [];
    if (line.fence || !line.raw.includes('|')) titles = undefined;
    else if (isRule(lines[index + 1])) {
      titles = splitRow(line.raw).map(bare);
      return [];
    }
    if (!titles) return [line];
    const cells = splitRow(line.raw).map((raw, column) => {
      const title = titles?.[column] ?? '';
      return { column: title.toLowerCase(), title, text: bare(raw), raw };
    });
    return [{ ...line, kind: 'row', cells }];
  });
}

function splitRow(row: string): string[] {
  const inner = row.replace(/^\|/, '').replace(/(?<!\\)\|$/, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.replaceAll('\\|', '|').trim());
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
