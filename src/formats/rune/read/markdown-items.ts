import { plainText } from '../../../syntax/markdown/inline.ts';
import { endOf, linesOf, type Passage } from '../../../syntax/passage.ts';
import { type Item, indentOf } from './written.ts';

const BULLET = /^(?:[-*+•–]|\d{1,3}[.)])\s+(?:\[[ xX]\] )?/;
const CAPTION = /^(?:#{1,6} |[*_]{1,2}[^`*_]{1,60}[*_]{1,2}:?$|[^`:]{1,60}:$)/;
const KEYWORD = /^[*_`]{0,2}(?:WHEN|OTHERWISE)\b/;

/** The bullets of a field, or its lines if it has none. A paragraph before or after the bullets is no entry. */
export function readBullets(body: Passage): Item[] {
  const unquoted = body.text.replace(/^ {0,3}>/gm, (mark) => ' '.repeat(mark.length));
  const lines = linesOf({ start: body.start, text: unquoted });
  const hasBullets = lines.some((line) => BULLET.test(line.text.trimStart()));
  const items: Item[] = [];
  const open: { item: Item; indent: number }[] = [];
  let group: string | undefined;
  for (const line of lines) {
    const [content, indent, last] = [line.text.trimStart(), indentOf(line.text), open.at(-1)];
    const bullet = BULLET.exec(content)?.[0] ?? '';
    const isAdjacent =
      last !== undefined &&
      !unquoted.slice(last.item.end - body.start, line.start - body.start - 1).includes('\n');
    if (
      bullet === '' &&
      CAPTION.test(content) &&
      !KEYWORD.test(content) &&
      (!isAdjacent || /^[#*_]/.test(content))
    ) {
      group = plainText(content);
      open.length = 0;
    } else if (
      bullet !== '' ||
      (!hasBullets &&
        (!last || indent <= last.indent) &&
        (isAdjacent || !last || /[`(]|^[A-Z]{2}/.test(content)))
    ) {
      while ((open.at(-1)?.indent ?? -2) + 2 > indent) open.pop();
      const text = content.slice(bullet.length);
      const item = {
        start: endOf(line) - text.length,
        end: endOf(line),
        text,
        parent: open.at(-1)?.item,
        group,
      };
      items.push(item);
      open.push({ item, indent });
    } else if (last && (isAdjacent || indent > last.indent)) {
      last.item.text += ` ${content}`;
      last.item.end = endOf(line);
    } else if (last && hasBullets) break;
  }
  return items;
}

/** The lines of a fenced block as entries, each under the comment above it. */
export function readCodeLines(block: Passage): Item[] {
  const items: Item[] = [];
  let [group, base]: [string?, number?] = [];
  for (const line of linesOf(block)) {
    const [text, last] = [line.text.trimStart().replace(/^- /, ''), items.at(-1)];
    if (/^(?:```|~~~)/.test(text)) continue;
    base ??= indentOf(line.text);
    if (/^(?:#|\/\/)/.test(text)) group = text;
    else if (last && (indentOf(line.text) > base || /^[)\]}]/.test(text))) {
      Object.assign(last, { text: `${last.text} ${text}`, end: endOf(line) });
    } else items.push({ start: endOf(line) - text.length, end: endOf(line), text, group });
  }
  return items;
}
