import { isCounted } from './requirements/item.ts';
import type { CoveringTest, TracedRequirement } from './trace.ts';

export interface Share {
  count: number;
  /** Of the counted requirements. Rounded down, so that 79.99% does not appear to meet a gate of 80%. */
  percent: number;
}

export interface Coverage {
  total: number;
  /** The testable, and those whose class is not known. */
  counted: number;
  testable: number;
  unknown: number;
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
  const counted = requirements.filter(isCounted);
  const testable = counted.filter((requirement) => requirement.class === 'TESTABLE').length;
  const share = (counts: (requirement: TracedRequirement) => boolean): Share => {
    const count = counted.filter(counts).length;
    return { count, percent: Math.floor((count * 1000) / (counted.length || 1)) / 10 };
  };
  const has = (kind: CoveringTest['kind']) => (requirement: TracedRequirement) =>
    testsOfKind(requirement, kind).length > 0;
  return {
    total: requirements.length,
    counted: counted.length,
    testable,
    unknown: counted.length - testable,
    integration: share(has('integration')),
    e2e: share(has('e2e')),
    both: share((requirement) => has('integration')(requirement) && has('e2e')(requirement)),
    combined: share(({ tests }) => tests.length > 0),
    uncovered: share(({ tests }) => tests.length === 0),
  };
}
