import { conflictMarkersRule } from '../../../core/conflict-markers.ts';
import { withEmptyFileRule } from '../../../core/empty-file.ts';
import type { Rule } from '../../../core/rule.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { baseRules } from './base.ts';
import { changeRules } from './change.ts';
import { deltaRules } from './deltas.ts';
import { VALID_SPEC } from './examples.ts';
import { mainSpecRules } from './main-spec.ts';
import { overlappingChange } from './overlap.ts';
import { scenarioRules } from './scenarios.ts';
import { statementRules } from './statements.ts';
import { taskRules } from './tasks.ts';
import { translatedHeadings } from './translation.ts';
import { openspecWordingRules } from './wording.ts';

export const openspecRules: Rule<OpenSpecModel>[] = withEmptyFileRule(
  [
    conflictMarkersRule({ format: 'openspec', texts: (model) => model.documents, example: VALID_SPEC }),
    translatedHeadings,
    ...mainSpecRules,
    ...statementRules,
    ...scenarioRules,
    ...changeRules,
    ...deltaRules,
    ...baseRules,
    overlappingChange,
    ...taskRules,
    ...openspecWordingRules,
  ],
  {
    format: 'openspec',
    files: ({ spec, change }) => ({
      essential: change?.deltas.map(({ file }) => file) ?? [spec?.file],
      all: change?.markdownFiles,
    }),
    example: VALID_SPEC,
  },
);
