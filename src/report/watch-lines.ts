import { printable } from '../core/escape.ts';
import { type Finding, isError, isGoalWarning } from '../core/finding.ts';
import { plural } from '../core/words.ts';
import { claimLines } from './claims.ts';
import { countsText } from './spec-table.ts';
import { plain } from './style.ts';
import { findingLine, summaryText } from './text.ts';
import {
  type CheckEvent,
  clock,
  specsReport,
  type VerdictsEvent,
  type VerifyResult,
  type WatchEvent,
} from './watch-event.ts';

export function shownFindings({ verdicts }: Pick<VerdictsEvent, 'verdicts'>): Finding[] {
  return verdicts.flatMap(({ findings }) => findings).filter(({ excused }) => excused !== 'baseline');
}

/**
 * Plain lines. Between its first and last line a round lists the findings of the specs that it rechecked.
 * With `repeats` it lists all findings, for a problem matcher, which forgets those of earlier rounds.
 */
export function watchLines(event: WatchEvent, time: Date, repeats = false): string {
  const stamp = `[${clock(time)}]`;
  if (event.kind === 'note') return `${stamp} ${printable(event.message)}`;
  if (event.kind === 'verify')
    return [`${stamp} Verify: ${event.state}`, ...event.output.map((line) => `  ${printable(line)}`)].join(
      '\n',
    );
  if (event.kind === 'failure') {
    const cause = event.message.split('\n').map(printable);
    return [`${stamp} Checking`, ...cause, `${stamp} Done: could not check`].join('\n');
  }
  const { verdicts, rechecked, removed, milliseconds } = event;
  const summary = summaryText(specsReport(verdicts), plain);
  return [
    `${stamp} Checking ${plural(rechecked.length, 'spec')}`,
    ...shownFindings({ verdicts: repeats ? verdicts : rechecked }).map((each) => findingLine(each, plain)),
    ...rechecked.map((spec) => `${spec.ok ? 'PASS' : 'FAIL'} ${printable(spec.path)} (${countsText(spec)})`),
    ...removed.map((path) => `GONE ${printable(path)}`),
    ...(event.isProofNew ? claimLines(event.proof, plain).map((line) => `Proof: ${line}`) : []),
    `${stamp} Done in ${Math.round(milliseconds)} ms: ${summary}`,
  ].join('\n');
}

/** One whole report on a line. */
export function watchJson(event: CheckEvent, time: Date, verify?: VerifyResult): string {
  const { verdicts, rechecked } = event.kind === 'failure' ? { verdicts: [], rechecked: [] } : event;
  return JSON.stringify({
    ...specsReport(verdicts),
    ...(event.kind === 'failure' && { ok: false, error: event.message }),
    guard: shownFindings({ verdicts }).filter(
      (finding) => finding.rule.startsWith('guard/') && isError(finding),
    ),
    goals: shownFindings({ verdicts }).filter(isGoalWarning),
    proof: event.kind === 'failure' ? [] : event.proof,
    rechecked: rechecked.map(({ path }) => path),
    verify,
    time: time.toISOString(),
  });
}
