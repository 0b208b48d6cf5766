import { partitionPoint } from '../core/collections.ts';

/** Text that stands at an offset of its file. Index `i` of `text` is offset `start + i`. */
export interface Passage {
  start: number;
  text: string;
}

export function endOf(passage: Passage): number {
  return passage.start + passage.text.length;
}

export function trimPassage({ start, text }: Passage): Passage {
  const trimmed = text.trimStart();
  return { start: start + text.length - trimmed.length, text: trimmed.trimEnd() };
}

/** A part of a passage, trimmed. `from` and `to` count from the passage's start. */
export function slicePassage({ start, text }: Passage, from: number, to?: number): Passage {
  return trimPassage({ start: start + from, text: text.slice(from, to) });
}

/** The lines that are not blank, with their indentation. */
export function linesOf(passage: Passage): Passage[] {
  const lines: Passage[] = [];
  let start = passage.start;
  for (const line of passage.text.split('\n')) {
    const text = line.trimEnd();
    if (text !== '') lines.push({ start, text });
    start += line.length + 1;
  }
  return lines;
}

/** Those of the parts, which are in document order, that start within a stretch. */
export function startingIn<Part extends { start: number }>(
  parts: readonly Part[],
  start: number,
  end: number,
): Part[] {
  const firstFrom = (offset: number): number => partitionPoint(parts, (part) => part.start < offset);
  return parts.slice(firstFrom(start), firstFrom(end));
}

/** Spaces in place of everything but line ends, so that offsets hold. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (run) => ' '.repeat(run.length));
}

/** A whole text with some passages of it, which must not overlap, made spaces. */
export function blankOut(text: string, hidden: readonly Passage[]): string {
  let shown = '';
  for (const passage of hidden.toSorted((left, right) => left.start - right.start)) {
    shown += text.slice(shown.length, passage.start) + blank(passage.text);
  }
  return shown + text.slice(shown.length);
}
