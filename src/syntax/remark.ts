import type { Nodes, RootContent } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

// Rules read inline markup from the source text. Of the inline constructs only comments matter here,
// and the code spans and escapes that can hide one.
const UNUSED_CONSTRUCTS = [
  'attention',
  'autolink',
  'characterReference',
  'definition',
  'hardBreakEscape',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
];

const processor = unified()
  .use(remarkParse)
  .data('micromarkExtensions', [{ disable: { null: UNUSED_CONSTRUCTS } }])
  .freeze();

/** Top-level nodes of a part of a document. Their offsets count from `base`. */
export interface ParsedPart {
  nodes: RootContent[];
  base: number;
}

export function parsePart(text: string, start: number, end: number): ParsedPart {
  return { nodes: processor.parse(text.slice(start, end)).children, base: start };
}

export function offsetsOf(node: Nodes, base: number): { start: number; end: number } {
  return { start: base + (node.position?.start.offset ?? 0), end: base + (node.position?.end.offset ?? 0) };
}
