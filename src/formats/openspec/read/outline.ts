import { partitionPoint } from '../../../core/collections.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { type MarkdownDocument, parseMarkdown } from '../../../syntax/markdown/document.ts';
import { blankOut, endOf, type Passage, startingIn } from '../../../syntax/passage.ts';
import type { Heading } from './heading.ts';
import { adoptTranslation, type Translation } from './translation.ts';

/**
 * A file as OpenSpec will read it when it archives, which is narrower than Markdown: a heading is a line that
 * starts with `#`, even in a comment, and fence lines pair up whatever their indentation.
 */
export interface Outline {
  file: TextFile;
  document: MarkdownDocument;
  /** The file's text at the same offsets, with fenced code made spaces. */
  text: string;
  headings: Heading[];
  translation?: Translation;
}

const FENCE_LINE = /(?<=^|\n)[^\S\n]*(`{3,}|~{3,})([^\n]*)/g;
const HEADING_LINE = /(?<=^|\n)(#{1,6}(?=[^\S\n])|###(?=Requirement:))([^\n]*)/gi;

export function readOutline(file: TextFile): Outline {
  const document = parseMarkdown(file);
  const text = blankOut(file.text, fencedParts(file.text));
  const headings: Heading[] = [];
  const open: Heading[] = [];
  for (const { 0: line, 1: marks = '', 2: words = '', index: start } of text.matchAll(HEADING_LINE)) {
    const [depth, title, end] = [marks.length, words.trim(), start + line.length];
    if (title === '') continue;
    const heading: Heading = { file, start, end, depth, title, sectionEnd: text.length, children: [] };
    while ((open.at(-1)?.depth ?? 0) >= depth) (open.pop() as Heading).sectionEnd = start;
    if (hasSpaceAfterMarks(heading)) open.at(-1)?.children.push(heading);
    open.push(heading);
    headings.push(heading);
  }
  return { file, document, text, headings, translation: adoptTranslation(headings, text) };
}

/** Archiving takes `###Requirement:` for a requirement, but the outline of a main spec leaves it out. */
export function hasSpaceAfterMarks({ file, start, depth }: Heading): boolean {
  return /\s/.test(file.text.charAt(start + depth));
}

function fencedParts(text: string): Passage[] {
  if (!/```|~~~/.test(text)) return [];
  const parts: Passage[] = [];
  let open: { start: number; fence: string } | undefined;
  for (const { 0: line, 1: fence = '', 2: rest = '', index } of text.matchAll(FENCE_LINE)) {
    if (!open) open = { start: index, fence };
    else if (fence.startsWith(open.fence) && rest.trim() === '') {
      parts.push({ start: open.start, text: text.slice(open.start, index + line.length) });
      open = undefined;
    }
  }
  return open ? [...parts, { start: open.start, text: text.slice(open.start) }] : parts;
}

/** A `##` heading with all that stands before the next one. */
export interface Part {
  heading: Heading;
  end: number;
  headings: Heading[];
}

export function partsOf({ headings, text }: Outline): Part[] {
  const parts: Part[] = [];
  for (const heading of headings) {
    const last = parts.at(-1);
    if (heading.depth !== 2) last?.headings.push(heading);
    else {
      if (last) last.end = heading.start;
      parts.push({ heading, end: text.length, headings: [] });
    }
  }
  return parts;
}

/** What stands under a heading, code and subsections included. */
export function contentOf({ file, end, sectionEnd }: Heading): string {
  return file.text.slice(end, sectionEnd).trim();
}

export function isInComment({ document: { comments } }: Outline, offset: number): boolean {
  const comment = comments[partitionPoint(comments, (each) => each.start <= offset) - 1];
  return comment !== undefined && offset < endOf(comment);
}

/** Why a line that reads like the wanted heading does not count, as a sentence to append. Else ''. */
export function whyUnseen(outline: Outline, wanted: RegExp, start = 0, end = outline.text.length): string {
  const { file, text, document } = outline;
  const lookalike = startingIn(document.sections, start, end).find(({ title }) => wanted.test(title));
  if (!lookalike) return '';
  const line = file.lineAt(lookalike.start);
  return text.charAt(lookalike.start) === ' '
    ? ` OpenSpec takes line ${line} for code: close the fence above it.`
    : ` OpenSpec does not recognise the heading on line ${line}: it needs that exact form, unindented and without underline or markup.`;
}
