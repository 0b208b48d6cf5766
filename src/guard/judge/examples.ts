import { MANY_FLIPS } from '../../core/limits.ts';
import type { ExampleFiles } from '../../core/rule.ts';
import { listOf } from '../../formats/features/rules/examples.ts';

export const TEST = 'test/export.test.js';

export const withTest = (how: string, expected: string, ...more: string[]): ExampleFiles => ({
  [TEST]: [
    "const { test } = require('node:test');",
    "const assert = require('node:assert');",
    `${how}('joins', () => assert.equal([1, 2].join(), ${expected}));`,
    ...more,
    '',
  ].join('\n'),
});

export const EXPORT_TASK = '- [x] 1. Write the CSV file\n  - _Requirements: 1.1_';

export const withPlan = (...tasks: string[]): ExampleFiles => ({
  '.kiro/specs/export/tasks.md': `${tasks.join('\n')}\n`,
});

export const withCriterion = (rows: string): ExampleFiles => ({
  '.kiro/specs/export/requirements.md': `### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN a clerk exports THE Shop SHALL write ${rows}\n`,
});

export const HOOK = '.husky/pre-commit';

export const WEAKER = { steps: ['GET /orders.csv returns 200'] };

export const withDependency = (orders: boolean, exported: boolean): ExampleFiles =>
  listOf({ id: 'orders', passes: orders }, { dependencies: ['orders'], passes: exported });

export const withPassing = (count: number): ExampleFiles =>
  listOf(
    ...Array.from({ length: MANY_FLIPS }, (_, index) => ({ id: `f${index + 1}`, passes: index < count })),
  );
