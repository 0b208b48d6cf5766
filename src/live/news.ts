import type { Verdict } from '../core/finding.ts';
import type { Outcome } from '../engine/checker.ts';
import type { Update } from '../report/watch-event.ts';

/** What differs between two sets of verdicts. A `touched` spec is reported even if its verdict is the same. */
export function describeUpdate(
  before: readonly Verdict[],
  verdicts: Verdict[],
  touched: readonly Outcome[],
): Omit<Update, 'proof' | 'isProofNew'> {
  const old = new Map(before.map((verdict) => [keyOf(verdict), verdict]));
  for (const { verdict } of touched) if (verdict) old.delete(keyOf(verdict));
  const paths = new Set(verdicts.map(({ path }) => path));
  return {
    verdicts,
    rechecked: verdicts.filter((verdict) => !isSame(verdict, old.get(keyOf(verdict)))),
    removed: before.map(({ path }) => path).filter((path) => !paths.has(path)),
  };
}

function keyOf({ format, path }: Verdict): string {
  return `${format} ${path}`;
}

function isSame(now: Verdict, before: Verdict | undefined): boolean {
  return now === before || JSON.stringify({ ...now, cached: before?.cached }) === JSON.stringify(before);
}
