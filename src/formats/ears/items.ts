import { blank, endOf, linesOf, type Passage } from '../../syntax/passage.ts';
import { hasShall, looksLikeEars, opensWithKeyword } from './keywords.ts';

/**
 * A paragraph or list item, without its mark. Read line by line, because specs number their criteria in
 * ways that Markdown does not take for lists (`2.1 WHEN …`), and because it is many times quicker.
 */
export interface Entry extends Passage {
  isItem: boolean;
  /** As written: `3` or `2.1`. */
  number?: string;
  indent: number;
  /** What is nested in an item, at any depth. */
  details: Entry[];
}

const MARK =
  /^(?:[-*+•](?:\s+|$)|(\d{1,9})(?:\\?[.)](?:\s+|$|(?=[A-Z*]))|[．、）]\s*)|\((\d{1,3})\)\s+)?(?:\[[ xX~-]\]\s+)?(?:(?:\*\*)?(?:AC[- ]?(\d{1,9}(?:\.\d{1,9}){0,4})|(\d{1,9}(?:\.\d{1,9}){1,4}))[.):]?(?:\*\*)?:?\s+(?![a-z]))?/;
const RULE_OR_CONFLICT = /^(?:[-*_][-*_ ]{2,}$|={7}$|[<|]{7}(?: |$))/;
const LABEL =
  /^(?:\*\*|__)[^*\n]{1,200}?(?:[:：](?:\*\*|__)|(?:\*\*|__)(?:[:：]|$))|^Acceptance Criteria:?$/i;

export function entriesOf(body: Passage): Entry[] {
  const text = body.text.replace(/^>{7}(?: .*)?$|^[ \t]*>[ \t>]*/gm, (marks) => blank(marks));
  const entries: Entry[] = [];
  let open: Entry | undefined;
  let isComplete = false;

  for (const line of linesOf({ start: body.start, text })) {
    const entry = toEntry(line, body);
    if (!entry) {
      open = undefined;
      continue;
    }
    const follows = open && !text.slice(endOf(open) - body.start, line.start - 1 - body.start).includes('\n');
    if (open && follows && continues(open, entry, isComplete)) {
      open.text = text.slice(open.start - body.start, endOf(line) - body.start);
      isComplete ||= hasShall(entry.text);
      continue;
    }
    const top = entries.at(-1);
    (top && isDetail(top, entry) ? top.details : entries).push(entry);
    open = entry;
    isComplete = hasShall(entry.text);
  }
  return entries;
}

function toEntry(line: Passage, body: Passage): Entry | undefined {
  const content = line.text.trimStart();
  if (RULE_OR_CONFLICT.test(content)) return undefined;
  const start = endOf(line) - content.length;
  const margin = body.text.slice(line.start - body.start, start - body.start);
  const indent = margin.replace(/> ?/g, '').replaceAll('\t', '    ').length;
  if (content.startsWith('|')) {
    const cell = content.split('|').find(looksLikeCriterionCell)?.trim();
    if (cell === undefined) return undefined;
    return { start: start + content.indexOf(cell), text: cell, isItem: true, indent, details: [] };
  }
  const [mark = '', ...numbers] = MARK.exec(content) ?? [];
  const text = content.slice(mark.length);
  const number = numbers.findLast(Boolean);
  return { start: start + mark.length, text, isItem: mark !== '', number, indent, details: [] };
}

function looksLikeCriterionCell(cell: string): boolean {
  return looksLikeEars(cell.trim());
}

/** Whether a line is the wrapped rest of the entry before it. */
function continues(open: Entry, line: Entry, isComplete: boolean): boolean {
  if (line.isItem) {
    // A wrapped line may start with the "404." that ends a sentence, or the "20)" that ends a bracket.
    const isStrayNumber = line.number !== undefined && /^(?!1$)\d+$/.test(line.number);
    return isStrayNumber && open.isItem && line.indent >= open.indent + 2 && !looksLikeEars(line.text);
  }
  if (open.isItem && line.indent > open.indent) return true;
  if (LABEL.test(line.text) && !opensWithKeyword(line.text)) return false;
  if (open.isItem) return true;
  const isAfterLabel = open.text.length < 210 && LABEL.exec(open.text)?.[0] === open.text;
  return !isAfterLabel && !(isComplete && opensWithKeyword(line.text));
}

function isDetail(top: Entry, entry: Entry): boolean {
  if (!top.isItem) return false;
  if (entry.indent >= top.indent + 2) return true;
  const isBullet = entry.isItem && entry.number === undefined;
  return top.number !== undefined && isBullet && !opensWithKeyword(entry.text);
}

/** The bold label that opens an entry, such as `**Objective:**`. */
export function labelOf(entry: Passage): string | undefined {
  return LABEL.exec(entry.text)?.[0];
}
