import type { Log, Region, ReportingDescriptor, Result } from 'sarif';
import { digest } from '../core/digest.ts';
import { jsonText, printable } from '../core/escape.ts';
import { type Finding, faultKey, type Range, type Report, resultLabel } from '../core/finding.ts';
import { occurrenceCounter, type RuleNote } from './identity.ts';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** GitHub rejects a whole run that has more. */
const MOST_RESULTS = 25_000;

/** What to say when not every finding fits. */
export function sarifOverflow(report: Report): string | undefined {
  const count = report.specs.reduce((sum, { findings }) => sum + findings.length, 0);
  if (count <= MOST_RESULTS) return undefined;
  return `The SARIF report holds the ${MOST_RESULTS} most severe of ${count} findings, since GitHub takes no more. --format json has them all.`;
}

export function sarifReport(report: Report, notes: ReadonlyMap<string, RuleNote>, version: string): string {
  const findings = mostSevere(report.specs.flatMap((spec) => spec.findings));
  const overflow = sarifOverflow(report);
  const ids = [...new Set(findings.map((finding) => finding.rule))].sort();
  const occurrence = occurrenceCounter();
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: { name: 'specgate', version, rules: ids.map((id) => toDescriptor(id, notes.get(id))) },
        },
        ...(overflow && {
          invocations: [
            {
              executionSuccessful: true,
              toolExecutionNotifications: [{ level: 'warning', message: message(overflow) }],
            },
          ],
        }),
        columnKind: 'utf16CodeUnits',
        results: findings.map((finding) => toResult(finding, ids.indexOf(finding.rule), occurrence(finding))),
      },
    ],
  };
  return jsonText(log);
}

/** Those that fit, in their own order. */
function mostSevere(findings: readonly Finding[]): Finding[] {
  const rank = (finding: Finding): number =>
    ['FAIL', 'WARN', 'NOT CHECKED', 'INFO', 'KNOWN'].indexOf(resultLabel(finding));
  const kept = new Set(findings.toSorted((left, right) => rank(left) - rank(right)).slice(0, MOST_RESULTS));
  return findings.filter((finding) => kept.has(finding));
}

function toDescriptor(id: string, note: RuleNote | undefined): ReportingDescriptor {
  if (!note) return { id };
  return {
    id,
    shortDescription: message(note.summary),
    fullDescription: message(note.reason),
    help: message(`${note.summary} ${note.reason} For examples, run: specgate explain ${id}`),
  };
}

function toResult(finding: Finding, ruleIndex: number, occurrence: number): Result {
  const artifactLocation = {
    uri: finding.file.split('/').map(encodeURIComponent).join('/'),
    uriBaseId: '%SRCROOT%',
  };
  const fingerprint = `${digest(faultKey(finding))}:${occurrence}`;
  const { edits = [] } = finding;
  const replacements = edits.map((edit) => ({
    deletedRegion: toRegion(edit),
    insertedContent: { text: edit.text },
  }));
  return {
    ruleId: finding.rule,
    ruleIndex,
    // "open" is SARIF's word for a rule that had too little to decide on.
    ...(finding.notChecked ? { kind: 'open', level: 'none' } : { level: LEVELS[finding.severity] }),
    message: message(finding.fix === undefined ? finding.message : `${finding.message} Fix: ${finding.fix}`),
    locations: [{ physicalLocation: { artifactLocation, region: toRegion(finding) } }],
    // GitHub reads only the second name.
    partialFingerprints: { 'specgateFault/v1': fingerprint, primaryLocationLineHash: fingerprint },
    // SARIF wants this on all results of a run or on none.
    suppressions:
      finding.excused === 'baseline' ? [{ kind: 'external', justification: 'Listed in the baseline.' }] : [],
    ...(edits.length > 0 &&
      edits.every((edit) => edit.safe) && {
        fixes: [{ artifactChanges: [{ artifactLocation, replacements }] }],
      }),
  };
}

function toRegion({ line, column, endLine, endColumn }: Range): Region {
  return { startLine: line, startColumn: column, endLine, endColumn };
}

/** Even in plain text, SARIF reads `{0}` as an argument and `[text](target)` as a link. */
function message(text: string): { text: string } {
  return { text: printable(text).replace(/[{}]/g, '$&$&').replaceAll('](', '] (') };
}
