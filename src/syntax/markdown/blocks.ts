import type { Nodes } from 'mdast';
import { blank, type Passage, trimPassage } from '../passage.ts';
import { offsetsOf } from './remark.ts';

/** A paragraph, or a list item with its first paragraph as its text. Wrapped lines keep their `\n`. */
export interface Block extends Passage {
  kind: 'paragraph' | 'item';
  /** A list item's mark as written: `-`, `3.` or `3)`. A checkbox is part of the text. */
  marker?: Passage;
  /** What else a list item holds: nested items and further paragraphs. */
  children: Block[];
}

export function toBlocks(nodes: readonly Nodes[], base: number, prose: string): Block[] {
  return nodes.flatMap((node): Block[] => {
    const { start, end } = offsetsOf(node, base);
    switch (node.type) {
      case 'list':
      case 'blockquote':
        return toBlocks(node.children, base, prose);
      case 'listItem': {
        const mark = /^(?:\d+[.)]|.)/.exec(prose.slice(start, start + 11))?.[0] ?? '';
        const children = toBlocks(node.children, base, prose);
        const lead = children[0]?.kind === 'paragraph' ? children.shift() : undefined;
        const own = lead ?? { start: start + mark.length, text: '' };
        return [{ ...own, kind: 'item', marker: { start, text: mark }, children }];
      }
      case 'heading':
      case 'html':
      case 'paragraph': {
        const withoutQuoteMarks = prose.slice(start, end).replace(/\n[ \t]*>[ \t>]*/g, blank);
        const passage = trimPassage({ start, text: withoutQuoteMarks });
        return passage.text === '' ? [] : [{ ...passage, kind: 'paragraph', children: [] }];
      }
      default:
        return [];
    }
  });
}

/** The blocks and all that they hold, in document order. */
export function flattenBlocks(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => [block, ...flattenBlocks(block.children)]);
}
