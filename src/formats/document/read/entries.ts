import { entryLines, type Entry as Line } from '../../../syntax/markdown/entries.ts';
import { blankEmphasis } from '../../../syntax/markdown/inline.ts';
import type { TableLine } from '../../../syntax/markdown/tables.ts';
import { withTables } from '../../../syntax/markdown/tables.ts';
import { endOf, type Passage, slicePassage } from '../../../syntax/passage.ts';

/** A stretch of content, with the label that it is the value of. A label with no value has empty text. */
export interface Entry {
  label?: Passage;
  value: Passage;
  /** Set on a table's first cell, which names its row and so is no content by itself. */
  namesRow?: boolean;
  /** Set on a header of two cells, which is a field only if no row gives that label a value. */
  isHeader?: boolean;
}

const DIALECT = { mark: /^(?:[-+*•]|\d{1,9}[.)])(?=\s|$)/, entersQuotes: true };
const CHECKBOX = /^\[[ xX]\](?=\s|$)/;
const BOLD_LABEL = /(\*\*|__)([^*_\n:：]{1,90})(?:[:：] ?\1|\1 ?[:：])/g;
const BARE_BOLD_LABEL = /^(\*\*|__)([^*_\n]{1,90})\1(?:\s+[-–—](?=\s|$)|$)/;
const PLAIN_LABEL = /^[^:：[\]<>{}]{1,90}(?::(?=\s|$)|：)/;
const NO_LABEL = /[[<{]|^\W*(?:TODO|FIXME|TBD)\b/;

/** What the lines say, without list marks and table headers, and with each label tied to its value. */
export function readEntries(body: Passage): Entry[] {
  const entries: Entry[] = [];
  let open: { entry: Entry; line: Line } | undefined;
  for (const line of withTables(entryLines(body, DIALECT))) {
    if (line.cells) {
      for (const entry of rowEntries(line.cells, line)) entries.push(entry);
      open = undefined;
      continue;
    }
    const found = lineEntries(slicePassage(line, CHECKBOX.exec(line.text)?.[0].length ?? 0));
    const [first] = found;
    if (open && first && !first.label && continues(open.entry, open.line, line)) {
      const start = open.entry.value.text === '' ? first.value.start : open.entry.value.start;
      open.entry.value = slicePassage(body, start - body.start, endOf(first.value) - body.start);
      open.line = line;
      continue;
    }
    for (const entry of found) entries.push(entry);
    const last = found.at(-1);
    open = last?.label && { entry: last, line };
  }
  return entries;
}

/** A value may be wrapped, or stand below its label, but the next item of the same list is not part of it. */
function continues({ value }: Entry, above: Line, line: Line): boolean {
  if (!/[^\s*_=-]/.test(line.text)) return false;
  const isWrapped = !line.marker && !line.followsGap;
  return isWrapped || (value.text === '' && (!above.marker || line.indent > above.indent));
}

/** The labelled values in one line or heading, or else the line itself. */
export function lineEntries(line: Passage): Entry[] {
  const bold = [...line.text.matchAll(BOLD_LABEL)];
  if (bold[0] && !NO_LABEL.test(bold[0][0]) && !/[\p{L}\d]/u.test(line.text.slice(0, bold[0].index))) {
    return bold.map(({ index, 0: whole, 2: label = '' }, nth) => ({
      label: slicePassage(line, index + 2, index + 2 + label.length),
      value: slicePassage(line, index + whole.length, bold[nth + 1]?.index),
    }));
  }
  const label = PLAIN_LABEL.exec(blankEmphasis(line.text))?.[0] ?? BARE_BOLD_LABEL.exec(line.text)?.[0];
  // A sentence that happens to hold a colon, a bold placeholder or a note to the writer is no label.
  if (label === undefined || label.trim().split(/\s+/).length > 6 || NO_LABEL.test(label))
    return [{ value: line }];
  return [{ label: slicePassage(line, 0, label.length), value: slicePassage(line, label.length) }];
}

/** A table may name its fields down its first column or along its header, so each row is read both ways. */
function rowEntries(written: readonly Passage[], row: TableLine): Entry[] {
  const { header = [], isHeader, text } = row;
  // "Job Title |" has no opening bar, so its last bar is the start of an empty value.
  const cells = /^[^|].*\|$/.test(text) ? [...written, { start: endOf(row), text: '' }] : written;
  const [label, value] = cells;
  // People who want no header put the first field there.
  if (isHeader) return value && cells.length === 2 ? [{ label, value, isHeader }] : [];
  const byColumn = cells.map((cell, column) => ({
    label: header[column],
    value: cell,
    namesRow: column === 0 && value !== undefined,
  }));
  return label && value ? [{ label, value }, ...byColumn] : byColumn;
}
