import { groupBy } from '../core/collections.ts';
import { plural } from '../core/words.ts';
import { measureCoverage } from '../trace/coverage.ts';
import { COVERAGE_FILE } from '../trace/coverage-report.ts';
import { endpointName } from './design/api.ts';
import type { Job } from './job.ts';
import { suiteName } from './run/violations.ts';
import { tally, VIOLATIONS_FILE } from './run/violations-report.ts';
import type { Execution, Generation } from './verify.ts';

const MOST_LINES = 20;

function capped(lines: string[], rest: string): string[] {
  return lines.length <= MOST_LINES
    ? lines
    : [...lines.slice(0, MOST_LINES), `… and ${lines.length - MOST_LINES} more, ${rest}`];
}

export function generationLines({ settings }: Job, { designs, trace }: Generation): string[] {
  const gaps = designs.flatMap(({ api }) =>
    api.gaps.map(({ line, message, fix }) => `${api.file}:${line}:1: info ${message} ${fix} [verify/gap]`),
  );
  const skips = designs.flatMap(({ api, plan }) =>
    [...groupBy(plan.skips, ({ reason }) => reason)].flatMap(([reason, [first, ...others]]) => {
      if (!first) return [];
      const more = others.length > 0 ? ` and ${others.length} more` : '';
      return `${api.file}:${first.endpoint.line}:1: info Left out "${endpointName(first.endpoint)} ${first.test}"${more}. ${reason} [verify/skipped]`;
    }),
  );
  const problems = trace.problems.map(
    ({ file, line, message, kind }) => `${file}:${line}:1: warning ${message} [trace/${kind}]`,
  );
  const count = designs.flatMap(({ plan }) => plan.suites.flatMap(({ tests }) => tests)).length;
  const left = designs.flatMap(({ plan }) => plan.skips).length;
  const { testable, combined } = measureCoverage(trace.requirements);
  return [
    ...[gaps, skips, problems].flatMap((lines) => capped(lines, 'listed by --format json')),
    `Generated ${plural(count, `${settings.framework} test`)} in ${settings.output || '.'}${left > 0 ? `, and left out ${left}` : ''}`,
    `Tests cover ${combined.count} of ${plural(testable, 'testable requirement')} (${combined.percent}%): see ${COVERAGE_FILE}`,
  ];
}

export function executionLines({ results, violations, rounds }: Execution): string[] {
  const lines = violations.map(({ severity, category, requirements, test, endpoint, expected, actual }) => {
    const references = requirements.map(({ reference }) => reference).join(', ');
    return `${severity} ${category}${references && ` (${references})`}: ${test}. ${endpoint ?? 'It'} gave ${actual}; expected ${expected}`;
  });
  const repaired =
    rounds.length > 0 && !rounds.at(-1)?.touched ? `, after ${plural(rounds.length, 'repair round')}` : '';
  const verdict =
    violations.length > 0
      ? `${plural(violations.length, 'violation')}: see ${VIOLATIONS_FILE}`
      : 'No violations';
  return [...capped(lines, `in ${VIOLATIONS_FILE}`), `${tally(results)}${repaired}`, verdict];
}

/** What `--format json` prints. Without an execution, `tests` and `violations` are absent. */
export function toJson(
  { settings }: Job,
  { designs, files, trace }: Generation,
  execution?: Execution,
): object {
  return {
    framework: settings.framework,
    files: files.map(({ path }) => path),
    gaps: designs.flatMap(({ api }) => api.gaps.map((gap) => ({ file: api.file, ...gap }))),
    skipped: designs.flatMap(({ api, plan }) =>
      plan.skips.map(({ endpoint, test, reason }) => ({
        file: api.file,
        line: endpoint.line,
        endpoint: endpointName(endpoint),
        test,
        reason,
      })),
    ),
    coverage: measureCoverage(trace.requirements),
    problems: trace.problems,
    tests: execution?.results.map(({ suite, name, outcome }) => ({ suite: suiteName(suite), name, outcome })),
    violations: execution?.violations,
    repairs: execution?.rounds,
  };
}
