import type { TextFile } from '../../core/text-file.ts';
import { plainFenceAt } from './fence.ts';
import type { ParsedPart } from './remark.ts';
import { parseBlocks } from './window.ts';

/** A stretch of a document that starts with no block open, so it parses on its own as it does within the whole. */
export interface Stretch {
  start: number;
  end: number;
  /** Absent when the stretch can hold no code, comment or heading past its first line, so parsing it can wait. */
  parsed?: ParsedPart;
}

/** The line end before an unindented line that closes every open block, unless it stands in a fence or in HTML. */
const FRESH_LINE = new RegExp(
  [
    '\\n(?=#{1,6}(?:[ \\t\\n]|$))',
    '\\n(?<=\\n\\n)(?=\\S)',
    '\\n(?=(?:`{3,}|~{3,})[\\w+#-]*\\n)',
    // After a paragraph, a second mark on a bullet's line may be mere text.
    '\\n(?=[-*+] (?![\\s>]|(?:[-*+]|\\d{1,9}[.)])(?:\\s|$)).)',
  ].join('|'),
  'g',
);

export const ATX_HEADING = /^(#{1,6})(?![^ \t\n])[^\n]*/;

const NEEDS_PARSER = new RegExp(
  [
    '```|~~~|<!--',
    // An HTML block or an indented heading.
    '(?:^|\\n)[ \\t>*+\\-\\d.)]*<|(?:^|\\n) {1,3}#',
    // After a quote, an indented line may be code.
    '(?:^|\\n)[ \\t*+\\-\\d.)]*>[^\\n]*\\n(?: {4}| {0,3}\\t)',
    // A setext underline.
    '[^\\n]\\n {0,3}(?:=+|-+)[ \\t]*(?:\\n|$)',
    // Indented code, which cannot follow a line of running text, or code right after a container's mark.
    '(?:^|\\n)(?:[ \\t>*+\\-\\d.)]*#[^\\n]*\\n|[^\\nA-Za-z]*\\n|(?<!\\n))(?: {4}| {0,3}\\t)',
    '(?:^|\\n)[ \\t>*+\\-\\d.)]*[>*+\\-.)](?: {4}| {0,3}\\t)',
  ].join('|'),
);

/** Leaves to the parser only the few lines around whatever can hide text or be a heading. */
export function splitForParsing(text: string, file: TextFile): Stretch[] {
  const cuts = [...Array.from(text.matchAll(FRESH_LINE), (match) => match.index + 1), text.length];
  const stretches: Stretch[] = [];
  let start = 0;
  let next = 0;
  const cutAt = (index: number): number => cuts[index] ?? text.length;
  while (start < text.length) {
    while (cutAt(next) <= start) next++;
    const lines = text.slice(start, cutAt(next));
    const fence = plainFenceAt(text, start);
    if (fence) {
      stretches.push({ start, ...fence });
      start = fence.end;
    } else if (NEEDS_PARSER.test(lines)) {
      // Guessing where the fence ends saves retries. A wrong guess does not change the result.
      let isInFence = togglesFence(lines);
      for (; cutAt(next) < text.length; next++) {
        const following = text.slice(cutAt(next), cutAt(next + 1));
        if (!isInFence && (ATX_HEADING.test(following) || !NEEDS_PARSER.test(following))) break;
        isInFence = isInFence !== togglesFence(following);
      }
      for (const stretch of parseBlocks(text, file, start, cutAt(next))) {
        stretches.push(stretch);
        start = stretch.end;
      }
    } else {
      const last = stretches.at(-1);
      if (last && !last.parsed && !ATX_HEADING.test(lines)) last.end = cutAt(next);
      else stretches.push({ start, end: cutAt(next) });
      start = cutAt(next);
    }
  }
  return stretches;
}

function togglesFence(lines: string): boolean {
  return (lines.match(/^[ \t]*(?:```|~~~)/gm)?.length ?? 0) % 2 === 1;
}
