import { entryLines } from '../../../syntax/markdown/entries.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';
import { endOf, type Passage } from '../../../syntax/passage.ts';
import type { Item } from './written.ts';

const BULLET = /^(?:[-*+•–]|\d{1,3}[.)])\s+(?:\[[ xX]\] )?/;
const CAPTION = /^(?:#{1,6} |[*_]{1,2}[^`*_]{1,60}[*_]{1,2}:?$|[^`:]{1,60}:$)/;
const KEYWORD = /^[*_`]{0,2}(?:WHEN|OTHERWISE)\b/;
const CODE_OR_KEYWORD = /[`(]|^[A-Z]{2}/;

/** The bullets of a field, or its lines if it has none. A paragraph before or after the bullets is left out. */
export function readBullets(body: Passage): Item[] {
  const unquoted = body.text.replace(/^ {0,3}>/gm, (mark) => ' '.repeat(mark.length));
  const lines = entryLines({ start: body.start, text: unquoted }, { mark: BULLET });
  const hasBullets = lines.some((line) => line.marker);
  const items: Item[] = [];
  const open: { item: Item; indent: number }[] = [];
  let group: string | undefined;
  for (const line of lines) {
    const { start, text, marker, indent } = line;
    const last = open.at(-1);
    const isAdjacent = last && !/\n.*\n/.test(unquoted.slice(last.item.end - body.start, start - body.start));
    const isCaption = !marker && CAPTION.test(text) && !KEYWORD.test(text);
    const standsForBullet = !last || (indent <= last.indent && (isAdjacent || CODE_OR_KEYWORD.test(text)));
    if (isCaption && (!isAdjacent || /^[#*_]/.test(text))) {
      group = plainText(text);
      open.length = 0;
    } else if (marker || (!hasBullets && standsForBullet)) {
      while ((open.at(-1)?.indent ?? -2) + 2 > indent) open.pop();
      const item = { start, end: endOf(line), text, parent: open.at(-1)?.item, group };
      items.push(item);
      open.push({ item, indent });
    } else if (last && (isAdjacent || indent > last.indent)) {
      last.item.text += ` ${text}`;
      last.item.end = endOf(line);
    } else if (last && hasBullets) break;
  }
  return items;
}

/** The lines of a fenced block as entries, each under the comment above it. */
export function readCodeLines(block: Passage): Item[] {
  const items: Item[] = [];
  let [group, base]: [string?, number?] = [];
  for (const line of entryLines(block, { mark: /^- / })) {
    const { start, text, indent } = line;
    const last = items.at(-1);
    if (/^(?:```|~~~)/.test(text)) continue;
    base ??= indent;
    if (/^(?:#|\/\/)/.test(text)) group = text;
    else if (last && (indent > base || /^[)\]}]/.test(text))) {
      Object.assign(last, { text: `${last.text} ${text}`, end: endOf(line) });
    } else items.push({ start, end: endOf(line), text, group });
  }
  return items;
}
