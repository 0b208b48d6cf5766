import type { Claim } from '../core/claim.ts';
import { groupBy } from '../core/collections.ts';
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
  return document(
    report.specs.map((verdict) => ({ name: verdict.path, kind: verdict.format, cases: casesOf(verdict) })),
  );
}

/** One case for each feature. One that nothing could test is skipped. */
export function claimsJunit(claims: readonly Claim[]): string {
  const caseOf = ({ list, feature, state, finding }: Claim): Case => {
    const outcome = state === 'proven' ? 'passed' : state === 'failing' ? 'failed' : 'skipped';
    return {
      outcome,
      xml: markup`
    <testcase classname="${list}" name="${feature}" file="${list}">${finding && resultOf(finding, outcome)}</testcase>`,
    };
  };
  return document(
    [...groupBy(claims, ({ list }) => list)].map(([name, own]) => ({
      name,
      kind: 'proof',
      cases: own.map(caseOf),
    })),
  );
}

function document(suites: readonly { name: string; kind: string; cases: Case[] }[]): string {
  const body = suites.map(
    ({ name, kind, cases }) => markup`
  <testsuite name="${name}" package="specgate.${kind}" ${counts(cases)}>${cases.map(({ xml }) => xml)}
  </testsuite>`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="specgate" ${counts(suites.flatMap(({ cases }) => cases))}>${body}
</testsuites>`.source;
}

function resultOf(finding: Finding, outcome: Case['outcome']): Markup {
  return outcome === 'skipped'
    ? markup`<skipped message="${finding.message}"/>`
    : markup`<failure type="${finding.rule}" message="${finding.message}">${detailsOf([finding])}</failure>`;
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
    const outcome = finding.notChecked ? 'skipped' : 'failed';
    const xml = markup`
    <testcase classname="${finding.file}" name="${name}" file="${finding.file}" line="${finding.line}">${resultOf(finding, outcome)}${!ok && index === 0 && output}</testcase>`;
    return { outcome, xml };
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
