import { groupBy } from '../core/collections.ts';
import { plural, someOf } from '../core/words.ts';
import { measureCoverage } from '../trace/coverage.ts';
import { COVERAGE_FILE } from '../trace/coverage-report.ts';
import { operationName } from './contract/contract.ts';
import { isOpenApi } from './contract/names.ts';
import type { Job } from './job.ts';
import { suiteName } from './run/citations.ts';
import { tally, VIOLATIONS_FILE } from './run/violations-report.ts';
import type { Execution, Generation } from './verify.ts';

const MOST_LINES = 20;

function capped(lines: string[], rest: string): string[] {
  return lines.length <= MOST_LINES
    ? lines
    : [...lines.slice(0, MOST_LINES), `… and ${lines.length - MOST_LINES} more, ${rest}`];
}

export function generationLines({ settings }: Job, { designs, trace }: Generation): string[] {
  const marks = designs.flatMap(({ contract }) => contract.gaps);
  const gaps = marks
    .filter(({ kind }) => kind !== 'guess')
    .map(
      ({ file, line, kind, message }) =>
        `${file}:${line}:1: ${kind === 'stale' ? 'warning' : 'info'} ${message} [verify/${kind}]`,
    );
  const skips = designs.flatMap(({ contract, plan }) =>
    [...groupBy(plan.skips, ({ reason }) => reason)].flatMap(([reason, [first, ...others]]) => {
      if (!first) return [];
      const more = others.length > 0 ? ` and ${others.length} more` : '';
      return `${contract.file}:${first.operation.line}:1: info Left out "${operationName(first.operation)} ${first.test}"${more}. ${reason} [verify/skipped]`;
    }),
  );
  const isDraft = designs.some(({ contract }) => !isOpenApi(contract.file) && contract.gaps.length > 0);
  const problems = trace.problems.map(
    ({ file, line, severity, message, kind }) => `${file}:${line}:1: ${severity} ${message} [trace/${kind}]`,
  );
  const count = designs.flatMap(({ plan }) => plan.suites.flatMap(({ tests }) => tests)).length;
  const left = designs.flatMap(({ plan }) => plan.skips).length;
  const { counted, combined } = measureCoverage(trace.requirements);
  return [
    ...[gaps, skips, problems].flatMap((lines) => capped(lines, 'listed by --format json')),
    ...(isDraft
      ? ['To fill the gaps of the design and confirm what was guessed, run: specgate verify --draft']
      : []),
    `Generated ${plural(count, `${settings.framework} test`)} in ${settings.output || '.'}${left > 0 ? `, and left out ${left}` : ''}`,
    ...(counted > 0
      ? [
          `Tests cite ${combined.count} of ${plural(counted, 'counted requirement')} (${combined.percent}%): see ${COVERAGE_FILE}`,
        ]
      : []),
  ];
}

export function executionLines({
  results,
  violations,
  doubts,
  incomplete,
  verified,
  rounds,
}: Execution): string[] {
  const lines = violations.map(({ severity, category, requirements, test, endpoint, expected, actual }) => {
    const references = requirements.map(({ reference }) => reference).join(', ');
    return `${severity} ${category}${references && ` (${references})`}: ${test}. ${endpoint ?? 'It'} gave ${actual}; expected ${expected}`;
  });
  const repaired =
    rounds.length > 0 && !rounds.at(-1)?.touched ? `, after ${plural(rounds.length, 'repair round')}` : '';
  const verdict =
    violations.length > 0
      ? `${plural(violations.length, 'violation')}: see ${VIOLATIONS_FILE}`
      : incomplete.length > 0
        ? 'No violations so far, but the run is incomplete'
        : 'No violations';
  const { counted, combined } = measureCoverage(verified.requirements);
  return [
    ...capped(lines, `in ${VIOLATIONS_FILE}`),
    ...capped(
      doubts.map((doubt) => `warning ${doubt} [verify/guess]`),
      'listed by --format json',
    ),
    `${tally(results)}${repaired}`,
    ...(counted > 0
      ? [`Verified ${combined.count} of ${plural(counted, 'counted requirement')} (${combined.percent}%)`]
      : []),
    verdict,
  ];
}

export function incompleteLines({ incomplete }: Execution): string[] {
  const count = incomplete.flatMap(({ operations }) => operations).length;
  return [
    `Incomplete: ${plural(count, 'operation')} never had a successful request. What to add, the most useful first:`,
    ...capped(
      incomplete.map(({ advice, operations }) => `  ${someOf(operations, 3)}: ${advice}`),
      'listed by --format json',
    ),
    'To leave an operation out, mark it with x-deferred: true in the contract.',
  ];
}

/** What `--format json` prints. Without an execution, `tests` and `violations` are absent. */
export function toJson(
  { settings }: Job,
  { designs, files, trace }: Generation,
  execution?: Execution,
): object {
  const marks = designs.flatMap(({ contract }) => contract.gaps);
  return {
    framework: settings.framework,
    files: files.map(({ path }) => path),
    contracts: designs.map(({ contract: { file, operations } }) => ({
      file,
      operations: operations.map(operationName),
    })),
    gaps: marks.filter(({ kind }) => kind !== 'guess'),
    guesses: marks.filter(({ kind }) => kind === 'guess'),
    skipped: designs.flatMap(({ contract: { file }, plan }) =>
      plan.skips.map(({ operation, test, reason }) => ({
        file,
        line: operation.line,
        endpoint: operationName(operation),
        test,
        reason,
      })),
    ),
    coverage: measureCoverage((execution?.verified ?? trace).requirements),
    problems: trace.problems,
    tests: execution?.results.map(({ suite, name, outcome, reason }) => ({
      suite: suiteName(suite),
      name,
      outcome,
      reason,
    })),
    violations: execution?.violations,
    doubts: execution?.doubts,
    incomplete: execution?.incomplete,
    repairs: execution?.rounds,
  };
}
