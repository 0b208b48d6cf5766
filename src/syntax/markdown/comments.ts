import { groupBy, partitionPoint } from '../../core/collections.ts';
import type { Passage } from '../passage.ts';

/**
 * The comments in one block. In HTML, one that is never closed runs to the end. In running text it is no
 * comment, and neither is one that is escaped or stands in a code span.
 */
export function* commentsIn({ start, text }: Passage, isHtml: boolean): Iterable<Passage> {
  if (!text.includes('<!--')) return;
  const runs = groupBy(isHtml ? [] : text.matchAll(/`+/g), (run) => run[0].length);
  const token = isHtml ? /<!--/g : /\\[\\`<]|`+|<!--/g;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const { 0: found, index } = match;
    if (found.startsWith('`')) {
      const sameLength = runs.get(found.length) ?? [];
      const closer = sameLength[partitionPoint(sameLength, (run) => run.index <= index)];
      if (closer) token.lastIndex = closer.index + found.length;
    } else if (found === '<!--') {
      // The dashes may be shared, as in <!-->.
      const close = text.indexOf('-->', index + 2);
      if (close < 0 && !isHtml) return;
      token.lastIndex = close < 0 ? text.length : close + 3;
      yield { start: start + index, text: text.slice(index, token.lastIndex) };
    }
  }
}
