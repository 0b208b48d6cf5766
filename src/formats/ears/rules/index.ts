import { conflictMarkersRule } from '../../../core/conflict-markers.ts';
import { withEmptyFileRule } from '../../../core/empty-file.ts';
import type { Rule } from '../../../core/rule.ts';
import type { EarsModel } from '../read/model.ts';
import { coverageRules } from './coverage.ts';
import { designRules } from './design.ts';
import { VALID_SPEC } from './examples.ts';
import { objective } from './objective.ts';
import { placeholder } from './placeholder.ts';
import { criteriaHeading, noCriteria, noRequirements, repeatedId, title } from './structure.ts';
import { syntaxRules } from './syntax.ts';
import { taskRules } from './tasks.ts';
import { earsWordingRules } from './wording.ts';

const conflictMarkers = conflictMarkersRule<EarsModel>({
  format: 'ears',
  texts: (model) => model.documents,
  example: VALID_SPEC,
});

/** By the section of the Markdown report that shows them. */
export const RULE_GROUPS = {
  syntax: syntaxRules,
  wording: earsWordingRules,
  structure: [
    noRequirements,
    title,
    objective,
    noCriteria,
    criteriaHeading,
    repeatedId,
    placeholder,
    conflictMarkers,
  ],
  coverage: [...coverageRules, ...taskRules],
  design: designRules,
} satisfies Record<string, Rule<EarsModel>[]>;

export const earsRules: Rule<EarsModel>[] = withEmptyFileRule(Object.values(RULE_GROUPS).flat(), {
  format: 'ears',
  files({ documents, source, isStrict }) {
    const all = documents.map(({ file }) => file);
    return { all, essential: isStrict ? all : [source?.file] };
  },
  example: VALID_SPEC,
});
