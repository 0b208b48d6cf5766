import { groupBy } from '../core/collections.ts';
import { printable } from '../core/escape.ts';
import type { Verdict } from '../core/finding.ts';
import {
  countSeverity,
  type Finding,
  isError,
  isSpec,
  type Report,
  type Severity,
  toReport,
} from '../core/finding.ts';
import { plural } from '../core/words.ts';
import type { Colour, Paint } from './style.ts';
import { widthOf } from './width.ts';

export const SEVERITY_COLOURS: Record<Severity, Colour> = { error: 'red', warning: 'yellow', info: 'cyan' };

/** How many findings of each severity are shown, in this order. */
const MOST_SHOWN: Record<Severity, number> = { error: 25, warning: 10, info: 5 };

export function textReport(report: Report, paint: Paint, showsAll = false): string {
  return [...findingBlocks(report, paint, showsAll), summaryText(report, paint)].join('\n');
}

/** What a hook prints when the specs pass. It has no summary: the guard has yet to speak, and may block. */
export function warningsText(verdicts: readonly Verdict[], paint: Paint): string {
  const warned = verdicts.map((verdict) => ({
    ...verdict,
    findings: verdict.findings.filter(({ severity }) => severity === 'warning'),
  }));
  return findingBlocks(toReport(warned), paint).join('\n').trimEnd();
}

/** The findings that are worth reading now, errors first, and a line on the rest. */
export function findingBlocks({ specs }: Report, paint: Paint, showsAll = false): string[] {
  const old: Finding[] = [];
  const current: Finding[] = [];
  for (const { ok, findings } of specs) {
    // Under --strict, an old warning may be why a spec fails.
    const hidesOld = !showsAll && (ok || findings.some(isError));
    for (const finding of findings.filter(({ excused }) => excused !== 'baseline'))
      (hidesOld && finding.old ? old : current).push(finding);
  }
  const shown = new Set(
    Object.entries(MOST_SHOWN).flatMap(([severity, most]) => {
      const own = current.filter((finding) => finding.severity === severity);
      return showsAll ? own : someOfEachRule(own, most);
    }),
  );
  const rest = current.filter((finding) => !shown.has(finding));
  const oldWarnings = countSeverity(old, 'warning');
  const notes = [
    ...(rest.length > 0 ? [`${rest.length} more (${countsByRule(rest)})`] : []),
    ...(oldWarnings > 0 ? [`${plural(oldWarnings, 'warning')} from before this change`] : []),
  ];
  return [
    ...Array.from(shown, (finding) => findingText(finding, paint)),
    ...(notes.length > 0 ? [`Not shown: ${notes.join(' and ')}. To see all, run: specgate check --all`] : []),
  ].map((block) => `${block}\n`);
}

/** Takes from each rule in turn, so that a common fault hides no rare one. The order is kept. */
function someOfEachRule(findings: readonly Finding[], most: number): Finding[] {
  const turns = [...groupBy(findings, ({ rule }) => rule).values()]
    .flatMap((own) => own.slice(0, most).map((finding, turn) => ({ finding, turn })))
    .sort((left, right) => left.turn - right.turn);
  const chosen = new Set(turns.slice(0, most).map(({ finding }) => finding));
  return findings.filter((finding) => chosen.has(finding));
}

function countsByRule(findings: readonly Finding[]): string {
  const groups = [...groupBy(findings, ({ rule }) => rule)].sort(
    ([, left], [, right]) => right.length - left.length,
  );
  const counts = groups.slice(0, 3).map(([rule, { length }]) => `${length} ${rule}`);
  return [...counts, ...(groups.length > 3 ? ['…'] : [])].join(', ');
}

/** `file:line:column: severity message [rule]`, which editors and problem matchers read. */
export function findingLine(finding: Finding, paint: Paint): string {
  // GitHub Actions obeys a log line that starts with two colons.
  const file = printable(finding.file).replace(/^(?=\s*::)/, './');
  const place = paint('bold', `${file}:${finding.line}:${finding.column}:`);
  const severity = paint(SEVERITY_COLOURS[finding.severity], finding.severity);
  const excuse = finding.excused === 'inherited' ? ' It does not block this commit.' : '';
  return `${place} ${severity} ${printable(finding.message)}${excuse} ${paint('dim', `[${finding.rule}]`)}`;
}

export function findingText(finding: Finding, paint: Paint): string {
  return [
    findingLine(finding, paint),
    ...(finding.details ?? []).map((line) => `  ${printable(line)}`),
    ...(finding.notChecked ? [] : excerptLines(finding, paint)),
    ...(finding.fix === undefined ? [] : [`  ${paint('green', 'fix:')} ${printable(finding.fix)}`]),
  ].join('\n');
}

function excerptLines(finding: Finding, paint: Paint): string[] {
  const { excerpt, line, column, endLine, endColumn } = finding;
  if (!excerpt) return [];
  const show = (from: number, to?: number): string =>
    printable(excerpt.text.slice(from, to)).replaceAll('\t', '  ');
  const start = column - excerpt.column;
  const marked = show(start, endLine === line ? endColumn - excerpt.column : undefined);
  const marks = paint(SEVERITY_COLOURS[finding.severity], '^'.repeat(Math.max(1, widthOf(marked))));
  return [
    `  ${paint('dim', `${line} |`)} ${show(0)}`,
    `  ${paint('dim', `${' '.repeat(String(line).length)} |`)} ${' '.repeat(widthOf(show(0, start)))}${marks}`,
  ];
}

export function summaryText(report: Report, paint: Paint): string {
  const findings = report.specs.flatMap((spec) => spec.findings);
  const own = report.specs.filter(isSpec);
  const failed = own.filter((spec) => !spec.ok).length;
  const othersFailed = report.specs.filter((each) => !each.ok).length - failed;
  const notChecked = findings.filter((finding) => finding.notChecked).length;
  const known = findings.filter((finding) => finding.excused === 'baseline').length;
  const counts = [
    plural(countSeverity(findings, 'error'), 'error'),
    plural(countSeverity(findings, 'warning'), 'warning'),
    ...(notChecked > 0 ? [`${notChecked} not checked`] : []),
    ...(known > 0 ? [`${known} in the baseline`] : []),
  ];
  if (report.specs.length === 0) return 'No spec was checked.';
  const specs = plural(own.length, 'spec');
  const results = [
    own.length > 0 &&
      (failed > 0 ? paint('red', `${failed} of ${specs} failed`) : paint('green', `${specs} passed`)),
    othersFailed > 0 && paint('red', `${plural(othersFailed, 'guarded file')} failed`),
  ];
  return `${results.filter(Boolean).join(', ') || 'No spec was checked'}: ${counts.join(', ')}`;
}
