import { groupBy } from '../core/collections.ts';
import { markdownRow } from '../core/escape.ts';
import { clip } from '../core/words.ts';
import { measureCoverage, type Share, testsOfKind } from './coverage.ts';
import { isCounted } from './requirements/item.ts';
import type { CoveringTest, Trace, TracedRequirement } from './trace.ts';

export const COVERAGE_FILE = 'TestsToSpecCoverage.md';

const KINDS = [
  ['integration', 'Integration'],
  ['e2e', 'End-to-end'],
] as const;

/** `whyUncovered` gives, by reference, a better reason than that no test cites the requirement. */
export function coverageReport(
  { requirements, problems }: Trace,
  whyUncovered: ReadonlyMap<string, string> = new Map(),
): string {
  const coverage = measureCoverage(requirements);
  const share = (label: string, { count, percent }: Share): string[] => [label, String(count), `${percent}%`];
  const domains = [...groupBy(requirements, ({ scope }) => scope)].map(([scope, own]) => ({
    scope,
    ...measureCoverage(own),
  }));
  const reasonFor = (item: TracedRequirement): string => {
    if (!isCounted(item)) return item.reason;
    const reason = whyUncovered.get(item.reference) ?? 'No test cites it.';
    return item.class === 'UNKNOWN' ? `${reason} It is not known to be testable. ${item.reason}` : reason;
  };

  const sections = [
    '# Tests to Spec Coverage',
    'Written by specgate from the annotations in the tests. It shows what tests cite, not whether they pass.',
    '## Summary',
    markdownTable(
      ['Measure', 'Requirements', 'Of the counted'],
      [
        ['Total', String(coverage.total), ''],
        ['Testable', String(coverage.testable), ''],
        ['Not known to be testable', String(coverage.unknown), ''],
        ['Counted', String(coverage.counted), ''],
        share('Integration test coverage', coverage.integration),
        share('End-to-end test coverage', coverage.e2e),
        share('Covered by both', coverage.both),
        share('Combined coverage', coverage.combined),
        share('Uncovered', coverage.uncovered),
      ],
    ),
    ...KINDS.flatMap(([kind, title]) => [
      `## ${title} coverage by domain`,
      markdownTable(
        ['Domain', 'Counted', 'Covered', 'Coverage'],
        domains.map((domain) => [domain.scope, String(domain.counted), ...share('', domain[kind]).slice(1)]),
      ),
    ]),
    ...KINDS.flatMap(([kind, title]) => [
      `## ${title} test mapping`,
      markdownTable(
        ['Requirement', 'Description', 'Tests', 'Exercises', 'Status'],
        requirements.map((item) => mappingRow(item, testsOfKind(item, kind))),
      ),
    ]),
    '## Combined coverage matrix',
    markdownTable(['Requirement', 'Integration', 'End-to-end', 'Status'], requirements.map(matrixRow)),
    '## Uncovered requirements',
    markdownTable(
      ['Requirement', 'Place', 'Status', 'Reason'],
      requirements
        .filter(({ tests }) => tests.length === 0)
        .map((item) => [item.reference, `${item.file}:${item.line}`, uncoveredStatus(item), reasonFor(item)]),
    ),
    '## Annotations that do not count',
    markdownTable(
      ['Place', 'Kind', 'Reason'],
      problems.map(({ file, line, kind, message }) => [`${file}:${line}`, kind, message]),
    ),
  ];
  return `${sections.join('\n\n')}\n`;
}

function mappingRow(item: TracedRequirement, tests: readonly CoveringTest[]): string[] {
  return [
    item.reference,
    clip(item.text, 160),
    tests.map((test) => `${test.name} (${test.file}:${test.line})`).join('; '),
    [...new Set(tests.map((test) => test.exercises).filter(Boolean))].join('; '),
    tests.length > 0 ? 'COVERED' : uncoveredStatus(item),
  ];
}

function matrixRow(item: TracedRequirement): string[] {
  const counts = KINDS.map(([kind]) => testsOfKind(item, kind).length);
  const status = [uncoveredStatus(item), 'PARTIAL', 'FULLY COVERED'][counts.filter(Boolean).length] ?? '';
  return [item.reference, ...counts.map((count) => (count > 0 ? String(count) : '-')), status];
}

function uncoveredStatus(item: TracedRequirement): string {
  if (isCounted(item)) return 'UNCOVERED';
  return item.class === 'INFRASTRUCTURE' ? 'INFRA' : item.class;
}

export function markdownTable(header: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return 'None.';
  return [header, header.map(() => '---'), ...rows].map(markdownRow).join('\n');
}
