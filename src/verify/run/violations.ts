import { compareText, groupBy } from '../../core/collections.ts';
import { nameOf } from '../../core/paths.ts';
import { clip, collapseSpace } from '../../core/words.ts';
import type { TestResult } from '../../proof/results.ts';
import type { Trace, TracedRequirement } from '../../trace/trace.ts';
import { type Api, endpointName } from '../design/api.ts';
import { endpointOf } from '../plan/routes.ts';
import { type Diagnosis, diagnose, type Failure, readFailure, UNDIAGNOSED } from './diagnose.ts';

export interface Violation extends Diagnosis {
  requirements: Pick<TracedRequirement, 'reference' | 'text' | 'file' | 'line'>[];
  suite: string;
  test: string;
  endpoint?: string;
  /** The endpoint's place in the design. */
  design?: { file: string; line: number };
  expected: string;
  actual: string;
  /** How many other tests failed in their setup because of it. */
  blocked: number;
}

/** Each runner spells a test's name in its own way. */
function squash(name: string): string {
  return name
    .replace(/\[.*\]$/, '')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
}

export function suiteName(suite: string): string {
  return (
    nameOf(suite.replaceAll('\\', '/'))
      .replace(/\.test\.[cm]?js$/, '')
      .split('.')
      .at(-1) ?? ''
  );
}

function citedBy(trace: Trace): (result: TestResult) => TracedRequirement[] {
  const citations = trace.requirements.flatMap((item) => item.tests.map((test) => ({ item, test })));
  const byName = groupBy(citations, ({ test }) => squash(test.name));
  return ({ suite, name }) => {
    const named = byName.get(squash(name)) ?? [];
    const inSuite = named.filter(({ test }) =>
      squash(suite).includes(squash(nameOf(test.file).split('.')[0] ?? '')),
    );
    return [...new Set((inSuite.length > 0 ? inSuite : named).map(({ item }) => item))];
  };
}

function toViolation(
  result: TestResult,
  failure: Failure | undefined,
  apis: readonly Api[],
  cited: TracedRequirement[],
): Violation {
  const requirements = cited.map(({ reference, text, file, line }) => ({ reference, text, file, line }));
  const test = {
    requirements,
    suite: suiteName(result.suite),
    test: result.name.replace(/^[^\s#]+#\S+(?:, \S+)*: /, ''),
    blocked: 0,
  };
  if (!failure) {
    const said = collapseSpace(result.message.slice(0, 5000).split(/\n\s+at /)[0] ?? '');
    return {
      ...UNDIAGNOSED,
      ...test,
      expected: cited[0]?.text ?? 'the test to pass',
      actual: clip(said, 500),
    };
  }
  const found = endpointOf(
    apis.flatMap((api) => api.endpoints),
    failure.request,
  );
  const api = found && apis.find(({ endpoints }) => endpoints.includes(found));
  const endpoint = found ? endpointName(found) : failure.request;
  const design = api && { file: api.file, line: found.line };
  return {
    ...diagnose(failure, endpoint),
    ...test,
    endpoint,
    design,
    expected: failure.expected,
    actual: failure.actual,
  };
}

/** One for each failed test, most severe first. A test that fails in its setup is only counted, under the cause. */
export function findViolations(
  results: readonly TestResult[],
  apis: readonly Api[],
  trace: Trace,
): Violation[] {
  const requirementsOf = citedBy(trace);
  const failed = results
    .filter(({ outcome }) => outcome === 'failed')
    .map((result) => ({
      result,
      failure: readFailure(result.message),
      isFlow: /EndToEnd/.test(result.suite),
    }));
  const isBlocked = ({ failure }: (typeof failed)[number]): boolean =>
    failure?.concern === 'setup' || failure?.actual === 'no connection';
  const direct = failed.filter((each) => !isBlocked(each));
  // A flow cites every stage. The stage at fault is the one whose own test fails too.
  const broken = new Set(
    direct.filter(({ isFlow }) => !isFlow).flatMap(({ result }) => requirementsOf(result)),
  );
  const violations = direct.map(({ result, failure, isFlow }) => {
    const cited = requirementsOf(result);
    const atFault = isFlow ? cited.filter((item) => broken.has(item)) : [];
    return toViolation(result, failure, apis, atFault.length > 0 ? atFault : cited);
  });
  for (const { result, failure } of failed.filter(isBlocked)) {
    const blocked = toViolation(result, failure, apis, []);
    const cause = violations.find((each) =>
      blocked.category === 'Infrastructure'
        ? each.actual === blocked.actual
        : each.endpoint === blocked.endpoint &&
          each.expected.startsWith('status 2') === blocked.expected.startsWith('status 2'),
    );
    if (cause) cause.blocked++;
    else violations.push(blocked);
  }
  return violations.sort((left, right) => compareText(left.severity, right.severity));
}
