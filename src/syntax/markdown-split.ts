import { offsetsOf, type ParsedPart, parsePart } from './remark.ts';

/**
 * A stretch of a document that starts at a top-level heading. Such a heading closes every open block,
 * so each stretch parses on its own exactly as it does within the whole.
 */
export interface Stretch {
  start: number;
  end: number;
  /** Absent when the stretch can hold no code, comment or further heading, so parsing it can wait. */
  parsed?: ParsedPart;
}

const HEADING_LINE = /(?<=^|\n)#{1,6}(?=[ \t\n]|$)/g;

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

export function splitAtHeadings(text: string): Stretch[] {
  const cuts = [...new Set([0, ...Array.from(text.matchAll(HEADING_LINE), (match) => match.index)])];
  const stretches: Stretch[] = [];
  for (let first = 0; first < cuts.length; ) {
    const start = cuts[first] ?? 0;
    let span = 1;
    let stretch: Stretch | undefined = { start, end: cuts[first + 1] ?? text.length };
    if (NEEDS_PARSER.test(text.slice(start, stretch.end))) {
      stretch = parseUpTo(text, start, cuts[first + 1]);
      // What looked like a heading was inside a fence or comment. Doubling keeps the retries linear.
      while (!stretch) {
        span *= 2;
        stretch = parseUpTo(text, start, cuts[first + span]);
      }
    }
    stretches.push(stretch);
    first += span;
  }
  return stretches;
}

/** Undefined when the parser says that no heading starts at `cut`. */
function parseUpTo(text: string, start: number, cut: number | undefined): Stretch | undefined {
  if (cut === undefined) return { start, end: text.length, parsed: parsePart(text, start, text.length) };
  const parsed = parsePart(text, start, cut + 1);
  const last = parsed.nodes.pop();
  const isHeading = last?.type === 'heading' && offsetsOf(last, start).start === cut;
  return isHeading ? { start, end: cut, parsed } : undefined;
}
