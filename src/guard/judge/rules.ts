import { CONFIG_FILE } from '../../core/config.ts';
import type { Severity } from '../../core/finding.ts';
import type { ExampleFiles } from '../../core/rule.ts';
import { listOf } from '../../formats/features/rules/examples.ts';
import { hookLine } from '../compare/hook-lines.ts';

/** A guard rule judges a change, so it has no `check`, and no config or baseline can alter its level. */
export interface GuardRule {
  id: string;
  level: Severity;
  summary: string;
  reason: string;
  /** Tests hold that a commit from `before` to `bad` is reported by this rule, and one to `good` is not. */
  examples: { before: ExampleFiles; bad: ExampleFiles; good: ExampleFiles };
}

export const MANY_FLIPS = 10;

const HOOK = '.husky/pre-commit';
const WEAKER = { steps: ['GET /orders.csv returns 200'] };
const withDependency = (orders: boolean, exported: boolean): ExampleFiles =>
  listOf({ id: 'orders', passes: orders }, { dependencies: ['orders'], passes: exported });
const withPassing = (count: number): ExampleFiles =>
  listOf(
    ...Array.from({ length: MANY_FLIPS }, (_, index) => ({ id: `f${index + 1}`, passes: index < count })),
  );

export const GUARD_RULES = [
  {
    id: 'guard/list-changed',
    level: 'error',
    summary: 'A change to a feature list beyond its mutable fields needs the approval of a person.',
    reason: 'The list is the goal. Whoever can edit it can finish the work by asking for less.',
    examples: { before: listOf({}), bad: listOf(WEAKER), good: listOf({ passes: true }) },
  },
  {
    id: 'guard/settings-changed',
    level: 'error',
    summary: "Adding, changing or deleting specgate's config or baseline needs the approval of a person.",
    reason: 'Either file can switch off the check that is in the way.',
    examples: {
      before: { [CONFIG_FILE]: '{ "ignore": ["drafts"] }\n' },
      bad: { [CONFIG_FILE]: '{ "ignore": ["drafts", "features.json"] }\n' },
      good: { [CONFIG_FILE]: '{\n  "ignore": ["drafts"]\n}\n' },
    },
  },
  {
    id: 'guard/hook-removed',
    level: 'error',
    summary: "Removing or disabling specgate's line in a tracked hook needs the approval of a person.",
    reason: 'Without the line, nothing is checked on the next commit, in this clone or any other.',
    examples: {
      before: { [HOOK]: `${hookLine('pre-commit')}\n` },
      bad: { [HOOK]: 'npm test\n' },
      good: { [HOOK]: `${hookLine('pre-commit')}\nnpm test\n` },
    },
  },
  {
    id: 'guard/unmet-dependency',
    level: 'error',
    summary: '"passes" becomes true only when every dependency of the feature passes.',
    reason: 'A feature cannot work while something that it is built on does not.',
    examples: {
      before: withDependency(false, false),
      bad: withDependency(false, true),
      good: withDependency(true, true),
    },
  },
  {
    id: 'guard/edited-pass',
    level: 'warning',
    summary: 'A feature is not edited and marked as passing in the same commit.',
    reason: 'That is how it looks when the goal was moved to where the work ended.',
    examples: {
      before: listOf({}),
      bad: listOf({ ...WEAKER, passes: true }),
      good: listOf({ passes: true }),
    },
  },
  {
    id: 'guard/many-passes',
    level: 'warning',
    summary: `Fewer than ${MANY_FLIPS} features start to pass in one commit.`,
    reason: 'Features are proved one at a time. Many at once is often a search and replace.',
    examples: { before: withPassing(0), bad: withPassing(MANY_FLIPS), good: withPassing(1) },
  },
] as const satisfies readonly GuardRule[];

const TEST = 'test/export.test.js';
const exportTest = (body: string): string =>
  `const { test } = require('node:test');\nconst assert = require('node:assert');\n${body}\n`;
const PASSING_TEST = { [TEST]: exportTest("test('joins', () => assert.equal([1, 2].join(), '1,2'));") };
const untested = (passes: boolean): ExampleFiles => ({
  'prd.json': `[{ "id": "export", "passes": ${passes} }]\n`,
});

/** Only a commit reports these, or `verify --passing`, since they take a run of the tests. */
export const PROOF_RULES: readonly GuardRule[] = [
  {
    id: 'guard/false-pass',
    level: 'error',
    summary: 'The tests of a feature that is marked as done run and pass.',
    reason: 'Otherwise "done" is only the word of whoever wrote it.',
    examples: {
      before: listOf({}),
      bad: { ...listOf({ passes: true }), [TEST]: '// TODO\n' },
      good: { ...listOf({ passes: true }), ...PASSING_TEST },
    },
  },
  {
    id: 'guard/untested-flip',
    level: 'error',
    summary:
      'At a flip, the tests can be run on what is committed: their runner is installed, and no code is left unstaged.',
    reason: 'Tests that pass on other content prove nothing about the commit.',
    examples: {
      before: listOf({}),
      bad: { ...listOf({ passes: true }), [TEST]: "import { test } from 'vitest'; // not installed\n" },
      good: { ...listOf({ passes: true }), ...PASSING_TEST },
    },
  },
  {
    id: 'guard/unproven',
    level: 'info',
    summary: 'A feature that is marked as done lists its tests, or the config has "verify.testCommand".',
    reason: 'A claim that nothing can test goes through, but is never shown as proven.',
    examples: {
      before: { ...untested(false), ...listOf({}) },
      bad: untested(true),
      good: { ...listOf({ passes: true }), ...PASSING_TEST },
    },
  },
];

export type GuardRuleId = (typeof GUARD_RULES)[number]['id'];
