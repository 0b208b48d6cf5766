import type { Place, TextFile } from '../../../core/text-file.ts';
import { blank } from '../../../syntax/passage.ts';

/** Whole lines of a file. `end` is the offset after the last line's end. */
export interface Lines {
  start: number;
  end: number;
}

export const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const HEADING = /^ {0,3}(#{1,6})\s/;
const FENCE = /^\s*(?:```|~~~)/;
const OPENS_BLOCK = /^\s*(?:[-*+]\s|\d[\d.]*[.)]?\s|[|>]|---|<!--|\*\*)/;

/** The lines of the heading or item at a place, with all that stands under it. */
export function blockAt({ file, start, end = start }: Place): Lines {
  const first = file.lineAt(start);
  const opener = file.lineText(first);
  const depth = HEADING.exec(opener)?.[1]?.length;
  let last = file.lineAt(Math.max(start, end - 1));
  let isInCode = false;
  for (let line = last + 1; file.lineStart(line) < file.text.length; line++) {
    const text = file.lineText(line);
    if (text.trim() === '') continue;
    const isWrapped = line === last + 1 && !OPENS_BLOCK.test(text);
    const isInside = depth !== undefined || isWrapped || indentOf(text) > indentOf(opener);
    const ownDepth = HEADING.exec(text)?.[1]?.length ?? Infinity;
    if (!isInCode && (!isInside || ownDepth <= (depth ?? 6))) break;
    if (FENCE.test(text)) isInCode = !isInCode;
    last = line;
  }
  return { start: file.lineStart(first), end: file.lineStart(last + 1) };
}

export function isHeading(line: string): boolean {
  return HEADING.test(line);
}

function indentOf(line: string): number {
  return line.slice(0, line.search(/\S|$/)).replaceAll('\t', '    ').length;
}

/** With spaces in place of comments. */
export function textOf(file: TextFile, { start, end }: Lines): string {
  return file.text.slice(start, end).replace(COMMENT, (comment) => blank(comment));
}
