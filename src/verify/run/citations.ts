import { groupBy } from '../../core/collections.ts';
import { nameOf } from '../../core/paths.ts';
import type { TestResult } from '../../proof/results.ts';
import type { CoveringTest, Trace, TracedRequirement } from '../../trace/trace.ts';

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

/** Finds the annotated test behind a result, once for each requirement that it cites. */
export function citationsOf(
  trace: Trace,
): (result: Pick<TestResult, 'suite' | 'name'>) => { item: TracedRequirement; test: CoveringTest }[] {
  const citations = trace.requirements.flatMap((item) => item.tests.map((test) => ({ item, test })));
  const byName = groupBy(citations, ({ test }) => squash(test.name));
  return ({ suite, name }) => {
    const named = byName.get(squash(name)) ?? [];
    const inSuite = named.filter(({ test }) =>
      squash(suite).includes(squash(nameOf(test.file).split('.')[0] ?? '')),
    );
    return inSuite.length > 0 ? inSuite : named;
  };
}
