import type { ExampleFiles } from '../../../core/rule.ts';

const EXPORT = {
  id: 'export',
  steps: ['GET /orders.csv returns 200 and one row for each order'],
  tests: ['test/export.test.js'],
  passes: false,
};

/** A features.json of valid features, each with some fields replaced. */
export function listOf(...changes: Record<string, unknown>[]): ExampleFiles {
  const features = changes.map((change) => `  ${JSON.stringify({ ...EXPORT, ...change })}`);
  return { 'features.json': `{ "features": [\n${features.join(',\n')}\n] }\n` };
}

export const VALID_LIST: ExampleFiles = listOf({});
