import { blank, endOf, linesOf, type Passage, slicePassage, trimPassage } from '../passage.ts';

/** A list item, heading, table row or paragraph, without its list mark. Wrapped lines keep their `\n`. */
export interface Entry extends Passage {
  marker?: Passage;
  /** In columns, a tab counting four. */
  indent: number;
  /** Whether a blank line stands right above it. */
  followsGap: boolean;
}

/** Where a format reads lines otherwise than Markdown does. */
export interface Dialect {
  /** What opens an item. */
  mark?: RegExp;
  /** Whether a line is the wrapped rest of the entry right above it. */
  continues?: (open: Entry, line: Entry) => boolean;
  /** Reads what a block quote holds as if it stood outside. */
  entersQuotes?: boolean;
}

const LIST_MARK = /^(?:[-*+]|\d{1,9}[.)])(?=\s|\[|$)/;
const DIVIDER = /^(?:[-*_][-*_ ]{2,}$|={3,}$|[<|>]{7}(?: |$))/;
const HEADING_OR_ROW = /^(?:#{1,6}\s|\|)/;
const QUOTE_MARKS = /^(?!>{7}(?: |$))[ \t]*>[ \t>]*/gm;

/** Each line that is not blank as an entry of its own. */
export function entryLines(passage: Passage, { mark = LIST_MARK, entersQuotes }: Dialect = {}): Entry[] {
  const text = entersQuotes ? withoutQuoteMarks(passage.text) : passage.text;
  let nextLine = passage.start;
  return linesOf({ start: passage.start, text }).map((line) => {
    const content = trimPassage(line);
    const margin = passage.text.slice(line.start - passage.start, content.start - passage.start);
    const indent = margin === '' ? 0 : margin.replace(/> ?/g, '').replaceAll('\t', '    ').length;
    const followsGap = line.start > nextLine;
    nextLine = passage.start + text.indexOf('\n', endOf(line) - passage.start) + 1;
    const written = mark.exec(content.text)?.[0];
    const marker = written && !isDivider(content) ? { start: content.start, text: written } : undefined;
    const words = marker ? slicePassage(content, marker.text.length) : content;
    return { start: words.start, text: words.text, marker, indent, followsGap };
  });
}

/** A passage's lines, with each wrapped line joined to the one that it continues. */
export function entriesOf(passage: Passage, dialect: Dialect = {}): Entry[] {
  const { continues = (_open, line) => !line.marker, entersQuotes } = dialect;
  const text = entersQuotes ? withoutQuoteMarks(passage.text) : passage.text;
  const entries: Entry[] = [];
  let open: Entry | undefined;
  for (const line of entryLines(passage, dialect)) {
    const standsAlone = !line.marker && (isDivider(line) || HEADING_OR_ROW.test(line.text));
    if (open && !line.followsGap && !standsAlone && continues(open, line)) {
      if (open.text === '') open.start = startOfEntry(line);
      open.text = text.slice(open.start - passage.start, endOf(line) - passage.start);
    } else {
      entries.push(line);
      open = standsAlone ? undefined : line;
    }
  }
  return entries;
}

function withoutQuoteMarks(text: string): string {
  return text.includes('>') ? text.replace(QUOTE_MARKS, (marks) => blank(marks)) : text;
}

export function startOfEntry({ marker, start }: Entry): number {
  return marker?.start ?? start;
}

/** An entry of the passage with its list mark. */
export function asWritten(entry: Entry, { start, text }: Passage): string {
  return text.slice(startOfEntry(entry) - start, endOf(entry) - start);
}

/** A rule or a conflict marker. */
export function isDivider({ text }: Passage): boolean {
  return DIVIDER.test(text);
}

/** The dialect in which the lines that match continue nothing. */
export function openedBy(pattern: RegExp): Dialect {
  return { continues: (_open, line) => !line.marker && !pattern.test(line.text) };
}
