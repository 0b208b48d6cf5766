import { endOf, linesOf, type Passage, trimPassage } from './passage.ts';

/** A list item, heading, table row or paragraph, without its list mark. Wrapped lines keep their `\n`. */
export interface Entry extends Passage {
  marker?: Passage;
}

const LIST_MARK = /^(?:[-*+]|\d{1,9}[.)])(?=\s|\[|$)/;
const STANDS_ALONE = /^(?:#{1,6}\s|\||[-=_*]{3,}$)/;

/**
 * A passage's lines, with each wrapped line joined to the one that it continues. It says nothing of nesting,
 * and so needs no parser. `opensEntry` names further lines that continue nothing.
 */
export function entriesOf(passage: Passage, opensEntry?: RegExp): Entry[] {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  let nextLine = -1;
  for (const line of linesOf(passage)) {
    const { start, text } = trimPassage(line);
    const mark = LIST_MARK.exec(text)?.[0];
    const standsAlone = STANDS_ALONE.test(text);
    if (open && line.start === nextLine && !mark && !standsAlone && !opensEntry?.test(text)) {
      open.text = passage.text.slice(open.start - passage.start, endOf(line) - passage.start);
    } else {
      const words = trimPassage({ start: start + (mark?.length ?? 0), text: text.slice(mark?.length) });
      const entry = mark ? { ...words, marker: { start, text: mark } } : words;
      entries.push(entry);
      open = standsAlone ? undefined : entry;
    }
    nextLine = passage.start + passage.text.indexOf('\n', endOf(line) - passage.start) + 1;
  }
  return entries;
}
