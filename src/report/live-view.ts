import type { Claim } from '../core/claim.ts';
import { printable } from '../core/escape.ts';
import { type Finding, isError, type Verdict } from '../core/finding.ts';
import { nameOf } from '../core/paths.ts';
import { plural } from '../core/words.ts';
import { labelled, progressRows, type Screen, specRows } from './spec-table.ts';
import type { Paint } from './style.ts';
import { SEVERITY_COLOURS, summaryText } from './text.ts';
import { clock, specsReport, type VerifyResult, type WatchEvent } from './watch-event.ts';
import { shownFindings } from './watch-lines.ts';
import { cutEnd, cutStart } from './width.ts';

export interface LiveState {
  /** The most recently checked first. */
  verdicts: Verdict[];
  proof?: Claim[];
  /** The time and extent of the last check, or how far the first has come. */
  activity: string;
  failure?: string;
  note?: string;
  verify?: VerifyResult;
}

const VERIFY_ROWS = 4;
const VERIFY_COLOURS = { running: 'cyan', passed: 'green', failed: 'red', 'not run': 'yellow' } as const;

export function nextState(state: LiveState, event: WatchEvent, time: Date): LiveState {
  if (event.kind === 'note') return { ...state, note: event.message };
  if (event.kind === 'verify') return { ...state, verify: event };
  const when = `last check ${clock(time)}`;
  if (event.kind === 'failure') return { ...state, activity: when, failure: event.message };
  const ranks = new Map(
    [...event.rechecked, ...state.verdicts].map(({ path }, rank) => [path, rank] as const).reverse(),
  );
  const rankOf = ({ path }: Verdict): number => ranks.get(path) ?? 0;
  return {
    verdicts: event.verdicts.toSorted((left, right) => rankOf(left) - rankOf(right)),
    activity: `${when}, ${plural(event.rechecked.length, 'spec')} in ${Math.round(event.milliseconds)} ms`,
    proof: event.proof,
    note: state.note,
    verify: state.verify,
  };
}

/** Never more lines than the screen has rows, and none wider than it. */
export function liveView(state: LiveState, screen: Screen, paint: Paint): string[] {
  const head = `${paint('bold', 'specgate watch')} ${paint('dim', `· ${state.activity} · Ctrl-C quits`)}`;
  const notes = [
    ...(state.note === undefined ? [] : [paint('yellow', printable(state.note))]),
    ...(state.verify ? verifyRows(state.verify, paint) : []),
  ];
  const room = { ...screen, rows: screen.rows - 1 - notes.length };
  return [head, ...notes, ...body(state, room, paint)]
    .slice(0, screen.rows)
    .map((line) => cutEnd(line, screen.columns));
}

function verifyRows({ state, output }: VerifyResult, paint: Paint): string[] {
  const shown = state === 'passed' ? [] : output.slice(-VERIFY_ROWS).map((line) => `  ${printable(line)}`);
  return [labelled('Verify', paint(VERIFY_COLOURS[state], state), paint), ...shown];
}

function body(
  { verdicts, failure, proof = [] }: LiveState,
  { rows, columns }: Screen,
  paint: Paint,
): string[] {
  if (failure !== undefined) {
    const cause = failure.split('\n').flatMap((line) => wrap(printable(line), columns));
    return ['', paint('red', 'Cannot check. Mend this and save:'), ...cause];
  }
  if (verdicts.length === 0) return ['', 'No specs yet.'];
  const top = [summaryText(specsReport(verdicts), paint), ...progressRows(verdicts, proof, paint), ''];
  const findings = verdicts.flatMap((verdict) => {
    const own = shownFindings({ verdicts: [verdict] }).filter(({ severity }) => severity !== 'info');
    return [...own.filter(isError), ...own.filter((finding) => !isError(finding))];
  });
  const room = rows - top.length;
  const details = findings.slice(0, room).flatMap((finding) => findingRows(finding, columns, paint));
  // Each half may have the room that the other does not need.
  const wanted = details.length > 0 ? details.length + 2 : 0;
  const table = specRows(verdicts, { rows: Math.max(Math.ceil(room / 2), room - wanted), columns }, paint);
  const heading = paint('bold', `Newest findings (${findings.length} in all)`);
  return [...top, ...table, ...(details.length > 0 ? ['', heading, ...details] : [])];
}

function findingRows(finding: Finding, columns: number, paint: Paint): string[] {
  const { file, line, column, severity, rule, message, fix } = finding;
  const tail = ` ${paint(SEVERITY_COLOURS[severity], severity)} ${paint('dim', `[${rule}]`)}`;
  const room = Math.max(nameOf(file).length, columns - ` ${severity} [${rule}]`.length);
  return [
    cutStart(printable(`${file}:${line}:${column}`), room) + tail,
    `  ${printable(message)}`,
    ...(fix === undefined ? [] : [`  ${paint('green', 'fix:')} ${printable(fix)}`]),
  ];
}

function wrap(text: string, columns: number): string[] {
  return text.match(new RegExp(`.{1,${Math.max(1, columns)}}`, 'gu')) ?? [''];
}
