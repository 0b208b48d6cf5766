import { collapseSpace } from '../../core/words.ts';
import { blank } from '../passage.ts';

/** The same length of text with each code span filled, so that what it quotes is not read as wording. */
export function maskCodeSpans(text: string, filler = 'x'): string {
  if (!text.includes('`')) return text;
  if (!text.includes('``')) return text.replace(/`[^`]*`/g, (span) => filler.repeat(span.length));
  const runs = [...text.matchAll(/`+/g)];
  const nextOfLength = new Map<number, number>();
  const closers: (number | undefined)[] = [];
  for (let index = runs.length - 1; index >= 0; index--) {
    const length = runs[index]?.[0].length ?? 0;
    closers[index] = nextOfLength.get(length);
    nextOfLength.set(length, index);
  }
  let masked = '';
  for (const [index, opener] of runs.entries()) {
    const closer = runs[closers[index] ?? -1];
    if (!closer || opener.index < masked.length) continue;
    const length = closer.index + closer[0].length - opener.index;
    masked += text.slice(masked.length, opener.index) + filler.repeat(length);
  }
  return masked + text.slice(masked.length);
}

// The pattern starts with the mark and only then looks behind, so that the search skips plain text quickly.
const EMPHASIS_MARKS =
  /[*_](?:(?<![\p{L}\d*_].)[*_]{0,2}(?=[^\s*_])|(?<=[^\s*_].)[*_]{0,2}(?![\p{L}\d*_])|(?<=\*)\*)/gu;

/** The same length of text with spaces in place of bold and italic marks. */
export function blankEmphasis(text: string): string {
  return /[*_]/.test(text) ? text.replace(EMPHASIS_MARKS, (marks) => ' '.repeat(marks.length)) : text;
}

/** A heading or label as it reads: on one line, without emphasis marks or backticks. */
export function plainText(text: string): string {
  return collapseSpace(/[*_`]/.test(text) ? text.replace(EMPHASIS_MARKS, '').replaceAll('`', '') : text);
}

const STRUCK = /~~(?=[^\s~])(?:[^~\n]|~(?!~)|\n(?![ \t]*\n)){1,2000}~~|<(del|s|strike)>[^<]{0,2000}<\/\1>/g;

/** The same length of text with spaces in place of what is struck out. */
export function blankStruck(text: string): string {
  return text.includes('~~') || text.includes('</') ? text.replace(STRUCK, blank) : text;
}

const QUOTATION =
  /(?<![A-Za-z\d])(?:"[^"]{1,400}"|“[^“”]{1,400}”|「[^「」]{1,400}」|['‘][^'‘’]{1,200}['’](?![A-Za-z]))/g;

/** The same length of text with only the words that its author states: no emphasis marks, code, quotations or struck text. */
export function statedWords(text: string): string {
  return blankEmphasis(
    blankStruck(maskCodeSpans(text)).replace(QUOTATION, (quotation) => 'x'.repeat(quotation.length)),
  );
}
