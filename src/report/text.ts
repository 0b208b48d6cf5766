import { printable } from '../core/escape.ts';
import { countSeverity, type Finding, type Report, type Severity } from '../core/finding.ts';
import { plural } from '../core/words.ts';
import type { Colour, Paint } from './style.ts';
import { widthOf } from './width.ts';

export const SEVERITY_COLOURS: Record<Severity, Colour> = { error: 'red', warning: 'yellow', info: 'cyan' };

export function textReport(report: Report, paint: Paint): string {
  const shown = report.specs
    .flatMap((spec) => spec.findings)
    .filter((finding) => finding.excused !== 'baseline');
  return [...shown.map((finding) => `${findingText(finding, paint)}\n`), summaryText(report, paint)].join(
    '\n',
  );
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
  const failed = report.specs.filter((spec) => !spec.ok).length;
  const notChecked = findings.filter((finding) => finding.notChecked).length;
  const known = findings.filter((finding) => finding.excused === 'baseline').length;
  const counts = [
    plural(countSeverity(findings, 'error'), 'error'),
    plural(countSeverity(findings, 'warning'), 'warning'),
    ...(notChecked > 0 ? [`${notChecked} not checked`] : []),
    ...(known > 0 ? [`${known} in the baseline`] : []),
  ];
  if (report.specs.length === 0) return 'No spec was checked.';
  const specs = plural(report.specs.length, 'spec');
  const result =
    failed > 0 ? paint('red', `${failed} of ${specs} failed`) : paint('green', `${specs} passed`);
  return `${result}: ${counts.join(', ')}`;
}
