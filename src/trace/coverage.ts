import type { CoveringTest, TracedRequirement } from './trace.ts';

export interface Share {
  count: number;
  /** Of the testable requirements. Rounded down, so that 79.99% does not appear to meet a gate of 80%. */
  percent: number;
}

export interface Coverage {
  total: number;
  testable: number;
  integration: Share;
  e2e: Share;
  both: Share;
  combined: Share;
  uncovered: Share;
}

export function testsOfKind(requirement: TracedRequirement, kind: CoveringTest['kind']): CoveringTest[] {
  return requirement.tests.filter((test) => test.kind === kind);
}

export function measureCoverage(requirements: readonly TracedRequirement[]): Coverage {
  const testable = requirements.filter((requirement) => requirement.class === 'TESTABLE');
  const share = (counts: (requirement: TracedRequirement) => boolean): Share => {
    const count = testable.filter(counts).length;
    return { count, percent: Math.floor((count * 1000) / (testable.length || 1)) / 10 };
  };
  const has = (kind: CoveringTest['kind']) => (requirement: TracedRequirement) =>
    testsOfKind(requirement, kind).length > 0;
  return {
    total: requirements.length,
    testable: testable.length,
    integration: share(has('integration')),
    e2e: share(has('e2e')),
    both: share((requirement) => has('integration')(requirement) && has('e2e')(requirement)),
    combined: share(({ tests }) => tests.length > 0),
    uncovered: share(({ tests }) => tests.length === 0),
  };
}
