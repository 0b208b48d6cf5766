import type { Claim } from '../read/claim.ts';
import { isLower } from './claims.ts';

/** `100 * time.Millisecond` is 100 of a unit. */
export interface Amount {
  size: number;
  unit: string;
}

function amountIn(key: string): Amount {
  const factors = key.replace(/^- /, '-').split(/ \* | (?=\/ )/);
  const sizeOf = (factor: string): number =>
    factor.startsWith('/ ') ? 1 / Number(factor.slice(2)) : Number(factor);
  const numbers = factors.map(sizeOf).filter((factor) => !Number.isNaN(factor));
  return {
    size: numbers.reduce((all, factor) => all * factor, 1),
    unit: factors.filter((factor) => Number.isNaN(sizeOf(factor))).join(),
  };
}

/** Of the amounts that a bound may have, the one that lets most through. */
function loosestOf(claim: Claim): Amount {
  if (claim.number !== undefined) return { size: claim.number, unit: '' };
  const amounts = (claim.bounds ?? []).map(amountIn).sort((a, b) => a.size - b.size);
  const loosest = amounts.at(isLower(claim) ? 0 : -1);
  return loosest && amounts.every(({ unit }) => unit === loosest.unit) ? loosest : amountIn(claim.expected);
}

/** By how much a bound has risen. Undefined where the two cannot be compared. */
export function riseOf(old: Claim, now: Claim): number | undefined {
  const margin = now.expected.startsWith(`${old.expected} `) ? now.expected.slice(old.expected.length) : '';
  if (/^ [-+] [\d.]+$/.test(margin)) return Number(margin.replaceAll(' ', ''));
  const pairs: [Amount, Amount][] = [
    [loosestOf(old), loosestOf(now)],
    [amountIn(old.expected), amountIn(now.expected)],
  ];
  const [was, is] = pairs.find(([one, other]) => one.unit === other.unit) ?? [];
  return was && is && is.size - was.size;
}
