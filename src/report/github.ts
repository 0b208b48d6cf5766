import { printable } from '../core/escape.ts';
import type { Finding, Report } from '../core/finding.ts';
import { plain } from './style.ts';
import { summaryText } from './text.ts';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

/** Workflow commands for GitHub Actions. It shows only the first few, so the worst come first. */
export function githubReport(report: Report, summary = summaryText(report, plain)): string {
  const findings = report.specs
    .flatMap((spec) => spec.findings)
    .filter((finding) => finding.excused !== 'baseline');
  const ordered = Object.keys(COMMANDS).flatMap((severity) =>
    findings.filter((finding) => finding.severity === severity),
  );
  return [...ordered.map(annotation), summary].join('\n');
}

function annotation({
  rule,
  severity,
  file,
  line,
  column,
  endLine,
  endColumn,
  message,
  details = [],
  fix,
}: Finding): string {
  // Columns are accepted only within one line, and the last one is part of the range.
  const columns = endLine === line && { col: column, endColumn: Math.max(column, endColumn - 1) };
  const properties = Object.entries({ title: rule, file, line, endLine, ...columns }).map(
    ([name, value]) => `${name}=${data(String(value)).replace(/[:,]/g, encodeURIComponent)}`,
  );
  const lines = [message, ...details, ...(fix === undefined ? [] : [`Fix: ${fix}`])];
  return `::${COMMANDS[severity]} ${properties.join(',')}::${lines.map(data).join('%0A')}`;
}

function data(text: string): string {
  return printable(text).replaceAll('%', '%25');
}
