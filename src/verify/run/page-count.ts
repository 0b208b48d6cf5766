import { isNode } from '../contract/contract.ts';
import type { Departure } from './diagnose.ts';

const NAMES = {
  total: /^total(?:items|count|results|elements|docs|records)?$/,
  size: /^(?:limit|(?:items)?perpage|pagesize)$/,
  pages: /^(?:totalpages|pages|pagecount)$/,
};

/** A reply that gives its total, its page size and its number of pages must agree with itself. */
export function pageCountDepartures(body: unknown): Departure[] {
  return [body, ...Object.values(isNode(body) ? body : {})].filter(isNode).flatMap((holder) => {
    const [total, size, pages] = Object.values(NAMES).map((pattern) =>
      Object.entries(holder).find(
        ([name, value]) =>
          pattern.test(name.replaceAll('_', '').toLowerCase()) && Number.isInteger(value) && value >= 0,
      ),
    );
    if (!total?.[1] || !size?.[1] || !pages || pages[1] === Math.ceil(total[1] / size[1])) return [];
    const actual = `${pages[1]} for ${total[1]} items in pages of ${size[1]}`;
    return [
      {
        cause: 'body' as const,
        expected: `"${pages[0]}" to be "${total[0]}" over "${size[0]}", rounded up`,
        actual,
      },
    ];
  });
}
