import { type Finding, isError, type Report, type Verdict } from '../core/finding.ts';
import { occurrenceCounter } from './identity.ts';
import { type Markup, markup } from './markup.ts';
import { plain } from './style.ts';
import { findingText } from './text.ts';

interface Case {
  outcome: 'passed' | 'failed' | 'skipped';
  xml: Markup;
}

export function junitReport(report: Report): string {
  const suites = report.specs.map((verdict) => ({ verdict, cases: casesOf(verdict) }));
  const body = suites.map(
    ({ verdict, cases }) => markup`
  <testsuite name="${verdict.path}" package="specgate.${verdict.format}" ${counts(cases)}>${cases.map(({ xml }) => xml)}
  </testsuite>`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="specgate" ${counts(suites.flatMap(({ cases }) => cases))}>${body}
</testsuites>`.source;
}

function counts(cases: readonly Case[]): Markup {
  const count = (outcome: Case['outcome']): number => cases.filter((each) => each.outcome === outcome).length;
  return markup`tests="${cases.length}" failures="${count('failed')}" errors="0" skipped="${count('skipped')}"`;
}

/** One case for each finding that fails the spec or could not be judged, and one for a spec that passes. */
function casesOf(verdict: Verdict): Case[] {
  const { findings, ok, path } = verdict;
  // A spec that fails without an error was judged with --strict.
  const failingSeverity = ok || findings.some(isError) ? 'error' : 'warning';
  const isCase = (finding: Finding): boolean => finding.notChecked ?? finding.severity === failingSeverity;
  const others = findings.filter((finding) => !isCase(finding) && finding.excused !== 'baseline');
  const output = others.length > 0 && markup`<system-out>${detailsOf(others)}</system-out>`;
  const occurrence = occurrenceCounter();

  const cases = findings.filter(isCase).map((finding, index): Case => {
    // Readers merge cases of one name, and compare names between branches, so a name holds no line.
    const nth = occurrence(finding);
    const name = `${finding.rule}: ${finding.subject}${nth > 1 ? ` (${nth})` : ''}`;
    const result = finding.notChecked
      ? markup`<skipped message="${finding.message}"/>`
      : markup`<failure type="${finding.rule}" message="${finding.message}">${detailsOf([finding])}</failure>`;
    const xml = markup`
    <testcase classname="${finding.file}" name="${name}" file="${finding.file}" line="${finding.line}">${result}${!ok && index === 0 && output}</testcase>`;
    return { outcome: finding.notChecked ? 'skipped' : 'failed', xml };
  });
  const passed = markup`
    <testcase classname="${path}" name="${verdict.format}">${output}</testcase>`;
  return ok ? [{ outcome: 'passed', xml: passed }, ...cases] : cases;
}

function detailsOf(findings: readonly Finding[]): Markup[] {
  return findings
    .flatMap((finding) => findingText(finding, plain).split('\n'))
    .map((line) => markup`${line}\n`);
}
