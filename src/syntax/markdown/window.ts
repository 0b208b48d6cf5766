import type { RootContent } from 'mdast';
import { UnreadableFile } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { TextFile } from '../../core/text-file.ts';
import { offsetsOf, type ParsedPart, parsePart } from './remark.ts';

interface ParsedStretch {
  start: number;
  end: number;
  parsed: ParsedPart;
}

const WINDOW_LINES = 100;
const OWN_MARK = /^ *(?:>|[-*+]|\d{1,9}[.)])/;
const LIST_MARK = /^[ \t>]*(?:[-*+]|\d{1,9}[.)])(?:[ \t]|$)/;

/**
 * Parses from `start` until the blocks reach `until`. The parser's time grows faster than its input, so it
 * gets a window at a time. No later line can change any block of a window but the last, which starts the next.
 */
export function parseBlocks(text: string, file: TextFile, start: number, until: number): ParsedStretch[] {
  const stretches: ParsedStretch[] = [];
  // The length of the last window, if it held no finished block.
  let lineCount = 0;
  for (let from = start; from < until; ) {
    const firstLine = file.lineAt(from);
    const limit = firstLine + LIMITS.markdownBlockLines;
    let lastLine =
      lineCount > 0 ? firstLine + 2 * lineCount : Math.min(firstLine + WINDOW_LINES, file.lineAt(until));
    // Most blocks start on an unindented line, so a window that ends on one seldom has to grow.
    while (lastLine < limit && /\s/.test(text.charAt(file.lineStart(lastLine)))) lastLine++;
    lastLine = Math.min(lastLine, limit);
    const end = Math.min(file.lineEnd(lastLine) + 1, text.length);
    const parsed = parsePart(text, from, end);
    const stretch = end === text.length ? { start: from, end, parsed } : finishedBlocks(text, file, parsed);
    if (stretch) {
      stretches.push(stretch);
      [from, lineCount] = [stretch.end, 0];
    } else if (lastLine < limit) {
      lineCount = lastLine - firstLine + 1;
    } else {
      const message = `Found a paragraph, list item or code block past the limit of ${LIMITS.markdownBlockLines} lines.`;
      throw new UnreadableFile(file.path, message, firstLine);
    }
  }
  return stretches;
}

/** All before the last block or top-level item from which parsing can start afresh. Undefined if that is nothing. */
function finishedBlocks(
  text: string,
  file: TextFile,
  { nodes, base }: ParsedPart,
): ParsedStretch | undefined {
  const blocks = nodes.flatMap((node): RootContent[] => (node.type === 'list' ? node.children : [node]));
  const lineOf = (node: RootContent): number => file.lineAt(offsetsOf(node, base).start);
  const index = blocks.findLastIndex((node, at) => {
    const line = text.slice(file.lineStart(lineOf(node)), file.lineEnd(lineOf(node)));
    return readsTheSameAlone(node, line, blocks[at - 1]);
  });
  const restart = blocks[index];
  if (!restart || file.lineStart(lineOf(restart)) <= base) return undefined;
  return {
    start: base,
    end: file.lineStart(lineOf(restart)),
    parsed: { nodes: blocks.slice(0, index), base },
  };
}

function readsTheSameAlone(node: RootContent, line: string, previous: RootContent | undefined): boolean {
  // Where indented code ends depends on what came before it.
  if (node.type === 'code' && /^(?: {4}| *\t)/.test(line)) return false;
  // Right after a paragraph or indented code, a list mark such as `2.` is mere text. At the start, it is not.
  if (previous?.type !== 'paragraph' && previous?.type !== 'code') return true;
  const isContainer = node.type === 'listItem' || node.type === 'blockquote';
  return !LIST_MARK.test(isContainer ? line.replace(OWN_MARK, '') : line);
}
