import type { Log, Region, ReportingDescriptor, Result } from 'sarif';
import { digest } from '../core/digest.ts';
import { jsonText, printable } from '../core/escape.ts';
import { type Finding, faultKey, type Range, type Report } from '../core/finding.ts';
import { occurrenceCounter, type RuleNote } from './identity.ts';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

export function sarifReport(report: Report, notes: ReadonlyMap<string, RuleNote>, version: string): string {
  const findings = report.specs.flatMap((spec) => spec.findings);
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
        columnKind: 'utf16CodeUnits',
        results: findings.map((finding) => toResult(finding, ids.indexOf(finding.rule), occurrence(finding))),
      },
    ],
  };
  return jsonText(log);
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
  const fault = digest(faultKey(finding));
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
    partialFingerprints: { 'specgateFault/v1': `${fault}:${occurrence}` },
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
