import type { ExampleFiles } from '../../core/rule.ts';
import { listOf } from '../../formats/features/rules/examples.ts';
import { TEST, withTest } from './examples.ts';
import type { GuardRule } from './rules.ts';

const PASSING_TEST = withTest('test', "'1,2'");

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
