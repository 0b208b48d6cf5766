import { CONFIG_FILE } from '../../core/config.ts';
import type { Severity } from '../../core/finding.ts';
import { MANY_FLIPS } from '../../core/limits.ts';
import type { ExampleFiles } from '../../core/rule.ts';
import { listOf } from '../../formats/features/rules/examples.ts';
import { hookLine } from '../compare/hook-lines.ts';
import {
  EXPORT_TASK,
  HOOK,
  WEAKER,
  withCriterion,
  withDependency,
  withPassing,
  withPlan,
  withTest,
} from './examples.ts';

/** A guard rule judges a change, so it has no `check`, and no config or baseline can alter its level. */
export interface GuardRule {
  id: string;
  level: Severity;
  summary: string;
  reason: string;
  /** Tests hold that a commit from `before` to `bad` is reported by this rule, and one to `good` is not. */
  examples: { before: ExampleFiles; bad: ExampleFiles; good: ExampleFiles };
}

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
  {
    id: 'guard/weakened-test',
    level: 'error',
    summary:
      "An agent's edit that makes a test ask less needs the approval of a person. For a person it is a warning.",
    reason: 'A skipped or loosened test passes whatever the code does, and so would prove any flip.',
    examples: {
      before: { ...withTest('test', "'1,2'"), ...listOf({}) },
      bad: { ...withTest('test.skip', "'1,2'"), ...listOf({}) },
      good: {
        ...withTest('test', "'1,2'", "test('joins nothing', () => assert.equal([].join(), ''));"),
        ...listOf({}),
      },
    },
  },
  {
    id: 'guard/changed-test',
    level: 'warning',
    summary: 'A test or an assertion that goes, or an expected value that changes, is pointed out.',
    reason: 'That is often right, but it is also how a test is made to agree with a bug.',
    examples: {
      before: { ...withTest('test', "'1,2'"), ...listOf({}) },
      bad: { ...withTest('test', "'1;2'"), ...listOf({}) },
      good: { ...withTest('test', '"1,2"'), ...listOf({}) },
    },
  },
  {
    id: 'guard/narrowed-goal',
    level: 'error',
    summary:
      "In a Markdown spec with a ticked task, an agent's edit that asks less needs the approval of a person. For a person it is a warning.",
    reason: 'Removing what is left to do finishes any plan.',
    examples: {
      before: withPlan(EXPORT_TASK, '- [ ] 2. Page through large shops'),
      bad: withPlan(EXPORT_TASK),
      good: withPlan(EXPORT_TASK, '- [x] 2. Page through large shops'),
    },
  },
  {
    id: 'guard/changed-goal',
    level: 'warning',
    summary:
      'A criterion that is reworded while a ticked task or a test cites it is pointed out, as is a goal that may be lost in a rewrite.',
    reason:
      'The tick was given for the old wording, and only a person can tell whether the new one asks as much.',
    examples: {
      before: { ...withCriterion('one row for each order'), ...withPlan(EXPORT_TASK) },
      bad: { ...withCriterion('one row for each paid order'), ...withPlan(EXPORT_TASK) },
      good: { ...withCriterion('one row for\n   each order'), ...withPlan(EXPORT_TASK) },
    },
  },
] as const satisfies readonly GuardRule[];

export type GuardRuleId = (typeof GUARD_RULES)[number]['id'];
