import { blank, endOf, linesOf, type Passage, trimPassage } from '../passage.ts';

/** A list item, heading, table row or paragraph, without its list mark. Wrapped lines keep their `\n`. */
export interface Entry extends Passage {
  marker?: Passage;
  /** In columns, a tab counting four. */
  indent: number;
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

/** A passage's lines, with each wrapped line joined to the one that it continues. It needs no parser. */
export function entriesOf(passage: Passage, dialect: Dialect = {}): Entry[] {
  const { mark = LIST_MARK, continues = (_open, line) => !line.marker, entersQuotes } = dialect;
  const text = entersQuotes ? passage.text.replace(QUOTE_MARKS, (marks) => blank(marks)) : passage.text;
  const entries: Entry[] = [];
  let open: Entry | undefined;
  let nextLine = -1;
  for (const line of linesOf({ start: passage.start, text })) {
    const content = trimPassage(line);
    const margin = passage.text.slice(line.start - passage.start, content.start - passage.start);
    const standsAlone = isDivider(content) || HEADING_OR_ROW.test(content.text);
    const entry = toEntry(content, margin, standsAlone ? undefined : mark.exec(content.text)?.[0]);
    if (open && line.start === nextLine && !standsAlone && continues(open, entry)) {
      if (open.text === '') open.start = content.start;
      open.text = text.slice(open.start - passage.start, endOf(line) - passage.start);
    } else {
      entries.push(entry);
      open = standsAlone ? undefined : entry;
    }
    nextLine = passage.start + text.indexOf('\n', endOf(line) - passage.start) + 1;
  }
  return entries;
}

/** A rule or a conflict marker. */
export function isDivider({ text }: Passage): boolean {
  return DIVIDER.test(text);
}

/** The dialect in which the lines that match continue nothing. */
export function openedBy(pattern: RegExp): Dialect {
  return { continues: (_open, line) => !line.marker && !pattern.test(line.text) };
}

function toEntry({ start, text }: Passage, margin: string, mark = ''): Entry {
  const indent = margin === '' ? 0 : margin.replace(/> ?/g, '').replaceAll('\t', '    ').length;
  const words = trimPassage({ start: start + mark.length, text: text.slice(mark.length) });
  const entry: Entry = { start: words.start, text: words.text, indent };
  if (mark) entry.marker = { start, text: mark };
  return entry;
}
