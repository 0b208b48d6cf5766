import { conflictMarkersRule } from '../../../core/conflict-markers.ts';
import { withEmptyFileRule } from '../../../core/empty-file.ts';
import type { Rule } from '../../../core/rule.ts';
import type { RuneModel } from '../read/model.ts';
import { ruleOrder, whenThen } from './behavior.ts';
import type { Check } from './check.ts';
import { callsMatch, constraintsEnforced, messagesMatch } from './consistency.ts';
import { edgeCasesTested, rulesTested } from './coverage.ts';
import { briefIntent, realSignature } from './declaration.ts';
import { VALID_MARKDOWN, VALID_YAML } from './examples.ts';
import { markdownFormatting, metaHeader, requiredFields, runeHeader, yamlSyntax } from './structure.ts';
import { enoughTests, testFormat } from './tests.ts';
import { unfilled } from './unfilled.ts';

export const CHECKS: Record<string, Check[]> = {
  Structure: [requiredFields, metaHeader, runeHeader, markdownFormatting, yamlSyntax],
  Content: [realSignature, briefIntent, whenThen, ruleOrder, enoughTests, testFormat],
  Consistency: [rulesTested, edgeCasesTested, constraintsEnforced, messagesMatch, callsMatch],
};

const conflictMarkers = conflictMarkersRule<RuneModel>({
  format: 'rune',
  texts: ({ file, prose = file.text }) => [{ file, prose }],
  example: VALID_MARKDOWN,
});

export const runeRules: Rule<RuneModel>[] = withEmptyFileRule(
  [...Object.values(CHECKS).flat(), unfilled, conflictMarkers],
  { format: 'rune', files: ({ file }) => ({ essential: [file] }), example: VALID_YAML },
);
