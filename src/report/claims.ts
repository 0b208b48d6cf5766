import type { Claim, FeatureState, ProofState } from '../core/claim.ts';
import { claimCounts, claimsByState, PROOF_STATES } from '../core/claim.ts';
import { groupBy } from '../core/collections.ts';
import { printable } from '../core/escape.ts';
import type { Finding, Verdict } from '../core/finding.ts';
import { withFindings } from '../core/finding.ts';
import type { FeatureNode } from '../core/format.ts';
import { plural, quote, someOf } from '../core/words.ts';
import type { Colour, Paint } from './style.ts';
import { findingText } from './text.ts';
import { cutEnd, pad, widthOf } from './width.ts';

/** A feature whose tests were asked to run. */
export interface ClaimRow extends Claim {
  /** What the list says. */
  passes: boolean;
  testsPass: boolean;
  tests: { path: string; state: string; count?: number; skipped: string[]; detail?: string }[];
}

const LOOKS: Record<ProofState, { mark: string; colour: Colour }> = {
  failing: { mark: '✗', colour: 'red' },
  unproven: { mark: '?', colour: 'yellow' },
  stale: { mark: '~', colour: 'yellow' },
  proven: { mark: '✓', colour: 'green' },
};
const NAME_WIDTH = 48;

/** A line for each state that occurs, which names its features. */
export function claimLines(claims: readonly Claim[], paint: Paint): string[] {
  return claimsByState(claims).map(([state, own]) => {
    const count = paint(LOOKS[state].colour, `${own.length} ${PROOF_STATES[state]}`);
    return `${count}: ${printable(someOf(own.map(({ feature }) => feature)))}`;
  });
}

export type KnownFeature = Omit<FeatureNode, 'state'> & { state: FeatureState; finding?: Finding };

/** One list's features, with what is known of each that is marked as done. */
export function withProof(
  path: string,
  features: readonly FeatureNode[],
  claims: readonly Claim[],
): KnownFeature[] {
  // Names can repeat, but the claims are in the order of those features.
  const own = claims.filter(({ list }) => list === path).values();
  return features.map(({ state, ...feature }) => {
    if (state !== 'passing') return { ...feature, state };
    const claim: Claim | undefined = own.next().value;
    return { ...feature, state: claim?.state ?? 'unproven', finding: claim?.finding };
  });
}

/** The verdicts, with an error for each claim that is known to be false. */
export function withFalseClaims(verdicts: readonly Verdict[], claims: readonly Claim[]): Verdict[] {
  const byList = groupBy(
    claims.filter(({ state }) => state === 'failing'),
    ({ list }) => list,
  );
  return verdicts.map((verdict) => {
    const findings = byList.get(verdict.path)?.flatMap(({ finding }) => finding ?? []);
    return findings ? withFindings(verdict, [...findings, ...verdict.findings]) : verdict;
  });
}

export function claimsSummary(rows: readonly ClaimRow[]): string {
  return rows.length > 0
    ? `${plural(rows.length, 'feature')}: ${claimCounts(rows)}`
    : 'No feature is marked as done, so nothing was run.';
}

/** Claimed against actual, then why each claim is not proven. */
export function claimsTable(rows: readonly ClaimRow[], findings: readonly Finding[], paint: Paint): string {
  if (rows.length === 0) return claimsSummary(rows);
  const hasLists = new Set(rows.map(({ list }) => list)).size > 1;
  const cells = rows.map((row) => [
    paint(LOOKS[row.state].colour, LOOKS[row.state].mark),
    cutEnd(printable(hasLists ? `${row.list}#${row.feature}` : row.feature), NAME_WIDTH),
    row.passes ? 'done' : 'not done',
    paint(LOOKS[row.state].colour, PROOF_STATES[row.state]),
    printable(row.tests.map(testsText).join(', ')),
  ]);
  const table = [[' ', 'Feature', 'Claimed', 'Actual', 'Evidence'], ...cells];
  const widths = [0, 1, 2, 3].map((column) =>
    table.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  );
  const lines = table.map((row) =>
    row
      .map((cell, column) => pad(cell, widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  const skipped = [
    ...new Set(
      rows.filter((row) => row.testsPass).flatMap(({ tests }) => tests.flatMap((each) => each.skipped)),
    ),
  ];
  return [
    lines.join('\n'),
    ...findings.map((finding) => findingText(finding, paint)),
    ...(skipped.length > 0 ? [`Skipped: ${printable(someOf(skipped.map(quote), 20))}`] : []),
    claimsSummary(rows),
  ].join('\n\n');
}

function testsText({ path, state, count, skipped }: ClaimRow['tests'][number]): string {
  const counts = [
    state === 'passed' ? count && `${count} passed` : state.replace('-', ' '),
    skipped.length > 0 && `${skipped.length} skipped`,
  ].filter(Boolean);
  return counts.length > 0 ? `${path} (${counts.join(', ')})` : path;
}
