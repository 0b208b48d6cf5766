import type { Code } from 'mdast';
import type { ParsedPart } from './remark.ts';

/** An unindented fence with at most a language: nearly all the code in real specs. */
const PLAIN_FENCE = /(`{3,}|~{3,})([\w+#-]*)[ \t]*\n/y;
const FENCE_LINE = /\n {0,3}(`{3,}|~{3,})[ \t]*(?=\n|$)/g;

/** The code block that a plain fence opens, where no other block is open. Anything less plain is the parser's. */
export function plainFenceAt(text: string, start: number): { end: number; parsed: ParsedPart } | undefined {
  PLAIN_FENCE.lastIndex = start;
  const [opening, marks = '', language] = PLAIN_FENCE.exec(text) ?? [];
  if (!opening) return undefined;
  FENCE_LINE.lastIndex = start + opening.length - 1;
  let closing = FENCE_LINE.exec(text);
  while (closing && !closing[1]?.startsWith(marks)) closing = FENCE_LINE.exec(text);
  if (!closing) return undefined;
  const end = FENCE_LINE.lastIndex;
  // Only offsets are read.
  const point = (offset: number) => ({ line: 1, column: 1, offset });
  const node: Code = {
    type: 'code',
    lang: language,
    value: text.slice(start + opening.length, closing.index),
    position: { start: point(0), end: point(end - start) },
  };
  return { end: Math.min(end + 1, text.length), parsed: { nodes: [node], base: start } };
}
