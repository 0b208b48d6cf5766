import { blankEmphasis } from '../../../syntax/markdown/inline.ts';
import { endOf, linesOf, type Passage, trimPassage } from '../../../syntax/passage.ts';

/** A stretch of content, with the label that it is the value of. A label with no value has empty text. */
export interface Entry {
  label?: Passage;
  value: Passage;
  /** Set on a table's first cell, which names its row and so is no content by itself. */
  namesRow?: boolean;
  /** Set on a header of two cells, which is a field only if no row gives that label a value. */
  isHeader?: boolean;
}

const LIST_MARKS = /^[\s>]*(?:(?:[-+*•]|\d{1,9}[.)])(?:\s+|$))?(?:\[[ xX]\](?:\s+|$))?/;
const BOLD_LABEL = /(\*\*|__)([^*_\n:：]{1,90})(?:[:：] ?\1|\1 ?[:：])/g;
const BARE_BOLD_LABEL = /^(\*\*|__)([^*_\n]{1,90})\1(?:\s+[-–—](?=\s|$)|$)/;
const PLAIN_LABEL = /^[^:：[\]<>{}]{1,90}(?::(?=\s|$)|：)/;
const NO_LABEL = /[[<{]|^\W*(?:TODO|FIXME|TBD)\b/;
const TABLE_RULE = /^(?=[^|]*\|)(?=[^-]*-)[\s|:-]+$/;

function part({ start, text }: Passage, from: number, to?: number): Passage {
  return trimPassage({ start: start + from, text: text.slice(from, to) });
}

/** What the lines say, without list marks and table headers, and with each label tied to its value. */
export function readEntries(body: Passage): Entry[] {
  const lines = linesOf(body);
  const entries: Entry[] = [];
  let header: Passage[] | undefined;
  let open: { entry: Entry; line: Passage } | undefined;
  for (const [index, line] of lines.entries()) {
    if (TABLE_RULE.test(line.text)) continue;
    const isHeader = TABLE_RULE.test(lines[index + 1]?.text ?? '');
    if (/^\s*\|/.test(line.text) || (line.text.includes('|') && (header || isHeader))) {
      const cells = cellsOf(line);
      if (isHeader) header = cells;
      else for (const entry of rowEntries(cells, header)) entries.push(entry);
      // People who want no header put the first field there.
      if (isHeader && cells.length === 2)
        entries.push({ label: cells[0], value: cells[1] as Passage, isHeader });
      open = undefined;
      continue;
    }
    header = undefined;
    const found = lineEntries(part(line, LIST_MARKS.exec(line.text)?.[0].length ?? 0));
    const [first] = found;
    if (open && first && !first.label && continues(open.entry, open.line, line)) {
      const start = open.entry.value.text === '' ? first.value.start : open.entry.value.start;
      open.entry.value = part(body, start - body.start, endOf(first.value) - body.start);
      open = { entry: open.entry, line };
      continue;
    }
    for (const entry of found) entries.push(entry);
    const last = found.at(-1);
    open = last?.label && { entry: last, line };
  }
  return entries;
}

/** A value may be wrapped, or stand below its label, but the next item of the same list is not part of it. */
function continues({ value }: Entry, above: Passage, line: Passage): boolean {
  const isItem = (each: Passage): boolean => /^[\s>]*(?:[-+*•]|\d+[.)])(?:\s|$)/.test(each.text);
  if (!/[^\s*_=-]/.test(line.text)) return false;
  if (value.text !== '') return !isItem(line) && line.start - endOf(above) === 1;
  return (
    !isItem(above) ||
    line.text.search(/\S/) > above.text.search(/\S/) ||
    (!isItem(line) && line.start - endOf(above) === 1)
  );
}

/** The labelled values in one line or heading, or else the line itself. */
export function lineEntries(line: Passage): Entry[] {
  const bold = [...line.text.matchAll(BOLD_LABEL)];
  if (bold[0] && !NO_LABEL.test(bold[0][0]) && !/[\p{L}\d]/u.test(line.text.slice(0, bold[0].index))) {
    return bold.map(({ index, 0: whole, 2: label = '' }, nth) => ({
      label: part(line, index + 2, index + 2 + label.length),
      value: part(line, index + whole.length, bold[nth + 1]?.index),
    }));
  }
  const label = PLAIN_LABEL.exec(blankEmphasis(line.text))?.[0] ?? BARE_BOLD_LABEL.exec(line.text)?.[0];
  // A sentence that happens to hold a colon, a bold placeholder or a note to the writer is no label.
  if (label === undefined || label.trim().split(/\s+/).length > 6 || NO_LABEL.test(label))
    return [{ value: line }];
  return [{ label: part(line, 0, label.length), value: part(line, label.length) }];
}

function cellsOf(row: Passage): Passage[] {
  const line = trimPassage(row);
  const bars = Array.from(line.text.matchAll(/(?<!\\)\|/g), (bar) => bar.index);
  const isFramed = line.text.startsWith('|');
  const edges = [
    ...(isFramed ? [] : [-1]),
    ...bars,
    ...(isFramed && line.text.endsWith('|') ? [] : [line.text.length]),
  ];
  return edges.slice(1).map((edge, index) => part(line, (edges[index] ?? 0) + 1, edge));
}

/** A table may name its fields down its first column or along its header, so each row is read both ways. */
function rowEntries(cells: readonly Passage[], header: readonly Passage[] = []): Entry[] {
  const [label, value] = cells;
  const byColumn = cells.map((cell, column) => ({
    label: header[column],
    value: cell,
    namesRow: column === 0 && value !== undefined,
  }));
  return label && value ? [{ label, value }, ...byColumn] : byColumn;
}
