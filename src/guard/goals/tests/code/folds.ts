import { groupBy, partitionPoint } from '../../../../core/collections.ts';
import type { Span } from './tree.ts';

/** Thrown where a rule needs the inside of a folded test. The comparison then starts again with whole files. */
export class NeedsWholeFiles extends Error {}

/** A statement in all seven languages. Its first letter stands for the whole body. */
const STAND_IN = 'x();';
/** What opens or closes a string that may hold lines with any indentation. */
const LONG_QUOTE = /`|"""|'''/g;

/**
 * In each of two texts, the bodies of the tests that the other has letter for letter. They are found by
 * indentation alone, so the parser has to confirm each.
 */
export function commonBodies(texts: [string, string], heading: RegExp): [Span[], Span[]] {
  const [olds, news] = texts.map((text) => groupBy(bodiesIn(text, heading), ({ test }) => test));
  const common = (own: typeof olds, other: typeof olds): Span[] =>
    [...(own ?? [])]
      .flatMap(([test, bodies]) => (other?.get(test)?.length === bodies.length ? bodies : []))
      .sort((a, b) => a.start - b.start);
  return [common(olds, news), common(news, olds)];
}

function bodiesIn(text: string, heading: RegExp): (Span & { test: string })[] {
  const bodies: (Span & { test: string })[] = [];
  let scanned = 0;
  for (const { 0: written, index } of text.matchAll(new RegExp(`^[ \\t]*(?:${heading.source})$`, 'gm'))) {
    if (index < scanned) continue;
    const body = indentedFrom(text, index + written.length, written.search(/\S/), written.endsWith('{'));
    scanned = body?.end ?? index;
    if (body && body.end - body.start > STAND_IN.length)
      bodies.push({ ...body, test: text.slice(index, body.end) });
  }
  return bodies;
}

/** The lines after an offset, up to one that is indented by `depth` or less, or to the brace at that depth. */
function indentedFrom(text: string, offset: number, depth: number, hasBraces: boolean): Span | undefined {
  const lines = /\s*\n([ \t]*)(\S.*)/y;
  lines.lastIndex = offset;
  let body: Span | undefined;
  let openQuote: string | undefined;
  for (let line = lines.exec(text); line; line = lines.exec(text)) {
    const [, indent = '', content = ''] = line;
    const isEnd = hasBraces ? indent.length === depth && content.startsWith('}') : indent.length <= depth;
    if (isEnd && !openQuote) break;
    for (const quote of content.match(LONG_QUOTE) ?? [])
      openQuote = openQuote === quote ? undefined : (openQuote ?? quote);
    body = { start: body?.start ?? lines.lastIndex - content.length, end: lines.lastIndex };
  }
  return body;
}

export interface Folded {
  text: string;
  /** Where an offset in this text lies in the file. */
  offsetOf(offset: number): number;
}

/** The text from an offset on, with a stand-in for each fold. */
export function folded(whole: string, from: number, folds: readonly Span[]): Folded {
  let [text, rest] = ['', from];
  const cuts = folds.map(({ start, end }) => {
    text += whole.slice(rest, start) + STAND_IN;
    rest = end;
    return { after: text.length, end };
  });
  return {
    text: text + whole.slice(rest),
    offsetOf(offset) {
      const cut = cuts[partitionPoint(cuts, ({ after }) => after - STAND_IN.length < offset) - 1];
      return cut ? cut.end + Math.max(0, offset - cut.after) : from + offset;
    },
  };
}
