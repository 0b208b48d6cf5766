import { type Passage, slicePassage } from '../passage.ts';
import type { Entry } from './entries.ts';

export interface TableLine extends Entry {
  /** Set on a table's row. */
  cells?: Passage[];
  /** The cells of its table's header. A stray row that starts with a bar has none. */
  header?: Passage[];
  isHeader?: boolean;
}

const HEADER_RULE = /^(?=[^|]*\|)(?=[^-]*-)[\s|:-]+$/;
const HEADING_OR_QUOTE = /^(?:#{1,6}\s|>)/;

/** Whether it is the `|---|` line under a header. */
export function isHeaderRule(line: Passage | undefined): boolean {
  return line !== undefined && HEADER_RULE.test(line.text);
}

export function startsWithBar({ marker, text }: Entry): boolean {
  return !marker && text.startsWith('|');
}

/** The cells of a row, trimmed. The outer bars are optional, and `\|` divides nothing. */
export function cellsOf(row: Passage): Passage[] {
  const bars = [...row.text.matchAll(/\\[\\|]|\|/g)].flatMap((bar) => (bar[0] === '|' ? [bar.index] : []));
  if (bars[0] !== 0) bars.unshift(-1);
  if (bars.at(-1) !== row.text.length - 1) bars.push(row.text.length);
  return bars.slice(1).map((bar, index) => slicePassage(row, (bars[index] ?? 0) + 1, bar));
}

/** The lines with each row cut into cells, and without the rules under headers. */
export function withTables(lines: readonly Entry[]): TableLine[] {
  let header: Passage[] | undefined;
  return lines.flatMap((line, index): TableLine[] => {
    if (isHeaderRule(line)) return [];
    const hasBar = line.text.includes('|');
    const isHeader = hasBar && isHeaderRule(lines[index + 1]);
    // Markdown ends a table at a blank line, but a row that starts with a bar is still meant as part of it.
    const isNewBlock = line.marker || line.followsGap || HEADING_OR_QUOTE.test(line.text);
    const isRow = startsWithBar(line) || (header && hasBar && !isNewBlock);
    const cells = isHeader || isRow ? cellsOf(line) : undefined;
    if (isHeader || !isRow) header = cells;
    return [cells ? { ...line, cells, header, isHeader } : line];
  });
}
