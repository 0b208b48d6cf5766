import { claimCounts } from '../core/claim.ts';
import { printable } from '../core/escape.ts';
import type { Finding } from '../core/finding.ts';
import type { DaemonState, StagedState, Status } from '../core/status.ts';
import { plural } from '../core/words.ts';
import { labelled, progressRows, type Screen, specRows, totalOf } from './spec-table.ts';
import type { Paint } from './style.ts';
import { summaryText } from './text.ts';
import { cutEnd, widthOf } from './width.ts';

/** The shell's prompt takes a line too. */
const PROMPT_ROWS = 1;
const RESULTS_SHOWN = 2;
const LEAST_SPEC_ROWS = 4;

export function statusText(status: Status, { rows, columns }: Screen, paint: Paint): string {
  const { specs, proof, guard, goals, baseline, staged, hooks, daemon, verified } = status;
  const section = (label: string, lines: readonly string[]): string[] =>
    lines.map((line, index) => labelled(index === 0 ? label : '', line, paint));
  const facts = [
    ...progressRows(specs, proof, paint).map((line) => cutEnd(line, columns)),
    ...section('Guard', guardLines(guard, paint)),
    ...section(
      'Goals',
      goals[0]
        ? [paint('yellow', `${plural(goals.length, 'edit')} of tests or specs to look at`), placed(goals[0])]
        : [],
    ),
    ...section('Baseline', baselineLines(baseline)),
    ...section('Verified', verifiedLines(verified, paint)),
    ...section('Staged', staged ? stagedLines(staged, paint) : []),
    ...section('Hooks', staged ? hookLines(hooks, paint) : ['none, as this is not a git repository']),
    ...section('Daemon', staged ? daemonLines(daemon, paint) : []),
  ];
  if (specs.length === 0) return ['Found no specs. To start one, run: specgate new', '', ...facts].join('\n');

  // A command to copy must stay whole, so long facts wrap instead of being cut.
  const factRows = facts.reduce((sum, line) => sum + Math.max(1, Math.ceil(widthOf(line) / columns)), 0);
  const room = Math.max(LEAST_SPEC_ROWS, rows - factRows - PROMPT_ROWS - 2);
  const table = specRows(specs, { rows: room, columns }, paint);
  if (specs.length > room) table.push(`${table.pop()}${paint('dim', ' (see --all)')}`);
  return [summaryText(status, paint), ...table, '', ...facts].join('\n');
}

/** For a shell prompt. It holds no user's text, which a prompt might expand. */
export function statusLine({ specs, proof, guard, staged, hooks }: Status): string {
  const failing = specs.filter((spec) => !spec.ok).length;
  const tallies = (['features', 'tasks'] as const).flatMap((kind) => {
    const { done, total } = totalOf(specs, kind);
    const known = kind === 'features' && proof.length > 0 ? ` (${claimCounts(proof)})` : '';
    return total > 0 ? [`${done}/${total} ${kind}${known}`] : [];
  });
  const all = plural(specs.length, 'spec');
  return [
    failing > 0 ? `✗ ${failing} of ${all} failing` : specs.length > 0 ? `✓ ${all}` : 'no specs',
    ...tallies,
    ...(guard.length > 0 ? [plural(guard.length, 'guarded edit')] : []),
    ...(staged && !staged.ok ? ['commit blocked'] : []),
    ...(staged && !hooks.active ? ['hooks off'] : []),
  ].join(' · ');
}

function guardLines(guard: readonly Finding[], paint: Paint): string[] {
  const summary = paint('red', `${plural(guard.length, 'edit')} would need a person's approval`);
  return guard[0] ? [summary, placed(guard[0])] : [];
}

function baselineLines({ left, mended }: Status['baseline']): string[] {
  if (left + mended === 0) return [];
  const advice = mended > 0 ? '; to drop those: specgate baseline --prune' : '';
  return [`${plural(left, 'entry', 'entries')} left, ${mended} mended${advice}`];
}

function verifiedLines(results: Status['verified'], paint: Paint): string[] {
  const lines = results.slice(0, RESULTS_SHOWN).map(({ name, passed, at, outdated }) => {
    const outcome = passed ? paint('green', 'passed') : paint('red', 'failed');
    const when = `${at.slice(0, 16).replace('T', ' ')} UTC`;
    return `${cutEnd(printable(name), 24)} ${outcome}, ${when}${outdated ? paint('yellow', ', out of date') : ''}`;
  });
  const failing = results.slice(RESULTS_SHOWN).filter(({ passed }) => !passed).length;
  return results.length > RESULTS_SHOWN
    ? [...lines, `and ${results.length - RESULTS_SHOWN} earlier, of which ${failing} failed`]
    : lines;
}

function stagedLines({ files, ok, findings, error, flipsToProve }: StagedState, paint: Paint): string[] {
  if (error !== undefined)
    return [paint('red', 'the commit would be blocked'), ...error.split('\n').map(printable)];
  if (files === 0) return ['nothing'];
  if (ok && flipsToProve)
    return [`${plural(files, 'file')}; the commit will run tests to prove ${plural(flipsToProve, 'flip')}`];
  if (ok) return [`${plural(files, 'file')}; ${paint('green', 'the commit would pass')}`];
  const blocked = paint('red', `the commit would be blocked by ${plural(findings.length, 'error')}`);
  return [
    `${plural(files, 'file')}; ${blocked}`,
    findings[0]?.rule === 'guard/untested-flip' ? placed(findings[0]) : 'see: specgate check --staged',
  ];
}

function hookLines({ active, problems, warnings }: Status['hooks'], paint: Paint): string[] {
  const state = active ? paint('green', 'active') : paint('red', 'not active');
  const [first] = [...problems, ...warnings];
  return first ? [`${state}: ${printable(first.message)}`, `run: ${printable(first.fix)}`] : [state];
}

function daemonLines(daemon: DaemonState, paint: Paint): string[] {
  if (daemon.running)
    return [
      `${paint('green', 'running')} (pid ${daemon.pid})`,
      ...(daemon.note ? [printable(daemon.note)] : []),
    ];
  const start = 'specgate watch --detach';
  return daemon.reason
    ? [`${paint('yellow', 'not running')}: ${printable(daemon.reason)}`, `run: ${start}`]
    : [`not running; to start it: ${start}`];
}

function placed({ file, line, message }: Finding): string {
  return printable(`${file}:${line}: ${message}`);
}
