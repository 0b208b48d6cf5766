import type { Nodes } from 'mdast';
import { blank, type Passage, trimPassage } from '../passage.ts';
import { type Entry, entryLines, startOfEntry } from './entries.ts';
import { offsetsOf } from './remark.ts';

/** A paragraph, or a list item with its first paragraph as its text. Wrapped lines keep their `\n`. */
export type Block = Pick<Entry, 'start' | 'text' | 'marker'>;

/** The start of a word, a link, a code span or emphasis, none of which opens a block. */
const PLAIN_WORDS = /^(?:[\p{L}["(]|\d+(?![\d.)])|\d+\.\d|``?[^`]|[*_]{1,3}[\p{L}\d])/u;
const CODE_INDENT = 4;

/** Whether `entriesOf` surely reads the passage as remark-parse does: it holds only paragraphs and plain lists. */
export function isPlainList(passage: Passage): boolean {
  if (/[^\S \n]/.test(passage.text)) return false;
  // The column at which the text of each open item starts.
  let columns: number[] = [];
  return entryLines(passage).every((line, index) => {
    const { marker, indent } = line;
    const isBelowText = index > 0 && !line.followsGap;
    if (!PLAIN_WORDS.test(line.text)) return false;
    if (!marker && isBelowText) return true;
    const holders = columns.filter((column) => column <= indent);
    // Only a list that starts at 1 can interrupt a paragraph.
    const mayBeText =
      isBelowText && holders.length === columns.length && /^(?!1\D)\d/.test(marker?.text ?? '');
    const width = line.start - startOfEntry(line);
    columns = marker ? [...holders, indent + width] : holders;
    const isCode = indent - (holders.at(-1) ?? 0) >= CODE_INDENT;
    return !mayBeText && !isCode && (!marker || width === marker.text.length + 1);
  });
}

/** The blocks of remark-parse's nodes at any depth, in document order. */
export function toBlocks(nodes: readonly Nodes[], base: number, prose: string): Block[] {
  return nodes.flatMap((node): Block[] => {
    const { start, end } = offsetsOf(node, base);
    if (node.type === 'list' || node.type === 'blockquote') return toBlocks(node.children, base, prose);
    if (node.type === 'listItem') {
      const mark = /^(?:\d+[.)]|.)/.exec(prose.slice(start, start + 11))?.[0] ?? '';
      const inner = toBlocks(node.children, base, prose);
      const lead = inner[0]?.marker ? undefined : inner.shift();
      return [{ start: start + mark.length, text: '', ...lead, marker: { start, text: mark } }, ...inner];
    }
    if (node.type === 'code' || node.type === 'thematicBreak') return [];
    const passage = trimPassage({ start, text: prose.slice(start, end).replace(/\n[ \t]*>[ \t>]*/g, blank) });
    return passage.text === '' ? [] : [passage];
  });
}
