import type { ExampleFiles } from '../../core/rule.ts';

export function starter(_kind: string, name = 'first-feature'): ExampleFiles {
  const feature = {
    id: name,
    name: '[Feature name]',
    description: '[Describe what a user can do once this is built]',
    steps: ['[Describe an action and the result to observe]'],
    tests: [`tests/${name}.test.ts`],
    dependencies: [],
    passes: false,
  };
  return { 'features.json': `${JSON.stringify({ features: [feature] }, null, 2)}\n` };
}
