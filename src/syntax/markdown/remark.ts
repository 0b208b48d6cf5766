import { LRUCache } from 'lru-cache';
import type { Nodes, RootContent } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

// Rules read inline markup from the source text, and remark takes quadratic time over marks that never close.
const UNUSED_CONSTRUCTS = [
  'attention',
  'autolink',
  'characterEscape',
  'characterReference',
  'codeText',
  'definition',
  'hardBreakEscape',
  'htmlText',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
];

const processor = unified()
  .use(remarkParse)
  .data('micromarkExtensions', [{ disable: { null: UNUSED_CONSTRUCTS } }])
  .freeze();

/** A save changes few sections, so a watcher or an editor parses few. Sizes are rough counts of bytes. */
const recentParses = new LRUCache<string, RootContent[]>({
  maxSize: 8_000_000,
  sizeCalculation: (nodes, source) => 4 * source.length + 400 * countNodes(nodes) + 200,
});

function countNodes(nodes: readonly Nodes[]): number {
  return nodes.reduce((count, node) => count + 1 + ('children' in node ? countNodes(node.children) : 0), 0);
}

/** Top-level nodes of a part of a document. Their offsets count from `base`. Other documents may share them. */
export interface ParsedPart {
  nodes: readonly RootContent[];
  base: number;
}

export function parsePart(text: string, start: number, end: number): ParsedPart {
  let nodes = recentParses.get(text.slice(start, end));
  if (!nodes) {
    // A slice would keep its whole file in memory.
    const source = structuredClone(text.slice(start, end));
    nodes = processor.parse(source).children;
    recentParses.set(source, nodes);
  }
  return { nodes, base: start };
}

export function offsetsOf(node: Nodes, base: number): { start: number; end: number } {
  return { start: base + (node.position?.start.offset ?? 0), end: base + (node.position?.end.offset ?? 0) };
}
