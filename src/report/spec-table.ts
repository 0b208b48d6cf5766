import type { Claim } from '../core/claim.ts';
import { printable } from '../core/escape.ts';
import { countSeverity, type Tally, type Verdict } from '../core/finding.ts';
import { plural } from '../core/words.ts';
import { claimLines } from './claims.ts';
import type { Colour, Paint } from './style.ts';
import { cutStart, pad, widthOf } from './width.ts';

export interface Screen {
  rows: number;
  columns: number;
}

interface State {
  mark: string;
  colour: Colour;
  label: string;
}

/** In the order in which specs are listed. Marks differ too, for output without colour. */
const STATES = {
  failing: { mark: '✗', colour: 'red', label: 'failing' },
  warned: { mark: '!', colour: 'yellow', label: 'with warnings' },
  passing: { mark: '✓', colour: 'green', label: 'passing' },
} satisfies Record<string, State>;

const BAR_CELLS = { row: 8, total: 20 };
const LEAST_PATH_WIDTH = 16;
const LABEL_WIDTH = 10;

function stateOf({ ok, findings }: Verdict): State {
  if (!ok) return STATES.failing;
  return countSeverity(findings, 'warning') > 0 ? STATES.warned : STATES.passing;
}

/** Such as `2 errors, 1 warning`, or `passed`. */
export function countsText({ findings }: Pick<Verdict, 'findings'>): string {
  const counts = (['error', 'warning'] as const)
    .filter((severity) => countSeverity(findings, severity) > 0)
    .map((severity) => plural(countSeverity(findings, severity), severity));
  if (counts.length > 0) return counts.join(', ');
  const notChecked = findings.filter((finding) => finding.notChecked).length;
  return notChecked > 0 ? `${notChecked} not checked` : 'passed';
}

/** A line a spec, failing ones first. Those that do not fit are counted on the last line. */
export function specRows(verdicts: readonly Verdict[], { rows, columns }: Screen, paint: Paint): string[] {
  const states = Object.values(STATES);
  const sorted = states.flatMap((state) => verdicts.filter((verdict) => stateOf(verdict) === state));
  const shown = sorted.length <= rows ? sorted : sorted.slice(0, Math.max(0, rows - 1));
  const cells = shown.map((verdict) => {
    const tally = verdict.progress?.features ?? verdict.progress?.tasks;
    const progress = tally?.total ? bar(tally, BAR_CELLS.row, paint) : '';
    return { state: stateOf(verdict), path: printable(verdict.path), counts: countsText(verdict), progress };
  });
  const widest = (key: 'path' | 'counts' | 'progress'): number =>
    cells.reduce((most, cell) => Math.max(most, widthOf(cell[key])), 0);
  const countsWidth = widest('counts');
  const room = Math.max(LEAST_PATH_WIDTH, columns - countsWidth - widest('progress') - '✓     '.length);
  const pathWidth = Math.min(widest('path'), room);
  const lines = cells.map(({ state, path, counts, progress }) => {
    const name = pad(cutStart(path, pathWidth), pathWidth);
    return `${paint(state.colour, state.mark)} ${name}  ${pad(counts, countsWidth)}  ${progress}`.trimEnd();
  });
  const hidden = sorted.slice(shown.length);
  const rest = states.flatMap((state) => {
    const count = hidden.filter((verdict) => stateOf(verdict) === state).length;
    return count > 0 ? [paint(state.colour, `${count} ${state.label}`)] : [];
  });
  return hidden.length > 0 ? [...lines, `… and ${rest.join(', ')}`] : lines;
}

export function totalOf(verdicts: readonly Verdict[], kind: 'features' | 'tasks'): Tally {
  const sum = (key: keyof Tally): number =>
    verdicts.reduce((count, { progress }) => count + (progress?.[kind]?.[key] ?? 0), 0);
  return { done: sum('done'), total: sum('total') };
}

/** The bars for all features and all tasks, what is proven, and the features to work on next. */
export function progressRows(verdicts: readonly Verdict[], claims: readonly Claim[], paint: Paint): string[] {
  const barRow = (label: string, tally: Tally): string[] =>
    tally.total > 0 ? [labelled(label, bar(tally, BAR_CELLS.total, paint), paint)] : [];
  const ready = verdicts.flatMap(({ progress }) => progress?.ready ?? []).slice(0, 5);
  return [
    ...barRow('Features', totalOf(verdicts, 'features')),
    ...claimLines(claims, paint).map((line, index) => labelled(index === 0 ? 'Proof' : '', line, paint)),
    ...(ready.length > 0 ? [labelled('Ready', printable(ready.join(' · ')), paint)] : []),
    ...barRow('Tasks', totalOf(verdicts, 'tasks')),
  ];
}

export function labelled(label: string, text: string, paint: Paint): string {
  return `${paint('bold', label.padEnd(LABEL_WIDTH))}${text}`;
}

/** Rounded down, so that a bar is full only when all is done. */
function bar({ done, total }: Tally, cells: number, paint: Paint): string {
  const filled = Math.floor((cells * done) / total);
  return `${paint('green', '█'.repeat(filled))}${paint('dim', '░'.repeat(cells - filled))} ${done}/${total}`;
}
