import type { Rule } from '../../../core/rule.ts';
import type { FeaturesModel } from '../read/model.ts';
import { cycle, failingDependency, unknownDependency } from './dependencies.ts';
import { integrityRules } from './integrity.ts';
import { placeholder } from './placeholder.ts';
import { ralphLayout } from './ralph.ts';
import { bareDescription, boilerplate, noSteps, unverifiable, vagueStep } from './steps.ts';
import { missingTest, noTests, testPath } from './tests.ts';
import { escapeClause, openList } from './wording.ts';

export const CRITERIA = {
  Specificity: [noSteps, bareDescription, placeholder],
  Independence: [unknownDependency, cycle, failingDependency],
  Verifiability: [unverifiable, boilerplate, vagueStep, escapeClause, openList],
  Testability: [noTests, testPath, missingTest],
} satisfies Record<string, Rule<FeaturesModel>[]>;

export const featuresRules: Rule<FeaturesModel>[] = [
  ...integrityRules,
  ralphLayout,
  ...Object.values(CRITERIA).flat(),
];
