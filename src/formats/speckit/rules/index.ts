import { repeats } from '../../../core/collections.ts';
import { conflictMarkersRule } from '../../../core/conflict-markers.ts';
import { withEmptyFileRule } from '../../../core/empty-file.ts';
import type { Rule } from '../../../core/rule.ts';
import { planRules } from '../../../english/tasks/rules.ts';
import { type Wording, wordingRules } from '../../../english/wording-rules.ts';
import { statedWords } from '../../../syntax/markdown/inline.ts';
import type { Passage } from '../../../syntax/passage.ts';
import type { SpecKitModel } from '../read/model.ts';
import { clarification } from './clarifications.ts';
import { FOLDER, specOf, VALID_SPEC } from './examples.ts';
import { idRules } from './ids.ts';
import { storyRules } from './stories.ts';
import { structureRules } from './structure.ts';
import { templateText } from './template-text.ts';

function statements({ spec, items, stories }: SpecKitModel): Wording[] {
  if (!spec) return [];
  // An indented item is one result of a scenario, and several may share it.
  const isPartOfScenario = ({ start }: Passage): boolean =>
    /^\s/.test(spec.file.lineText(spec.file.lineAt(start)));
  const scenarios = stories.flatMap(({ id, scenarios }) =>
    scenarios.map((each) => ({
      ...each,
      id,
      group: each.text.includes('[initial state]') || isPartOfScenario(each) ? undefined : id,
    })),
  );
  // A demand may be repeated for each page, "The system MUST support:" means something else above each list,
  // and a remark such as "(removed)" demands nothing.
  // A repeated id has a rule of its own.
  const again = new Set(
    Array.from(
      repeats(items, ({ id }) => id),
      ({ repeat }) => repeat,
    ),
  );
  const listed = items.map((item) => ({
    ...item,
    group: again.has(item) || /[:：]$|^$|^[*_]*\(/.test(item.text) ? undefined : String(item.section),
  }));
  return [...listed, ...scenarios].map(({ start, text, id, group }) => ({
    file: spec.file,
    start,
    text,
    stated: statedWords(text),
    owner: id,
    group,
  }));
}

const wording = wordingRules<SpecKitModel>({
  format: 'speckit',
  statements,
  example: (...responses) =>
    specOf({
      requirements: responses
        .map((response, index) => `- **FR-00${index + 1}**: The oven SHALL ${response}`)
        .join('\n'),
    }),
});

export const speckitRules: Rule<SpecKitModel>[] = withEmptyFileRule(
  [
    conflictMarkersRule({ format: 'speckit', texts: (model) => model.documents, example: VALID_SPEC }),
    ...structureRules,
    ...storyRules,
    ...planRules<SpecKitModel>({
      format: 'speckit',
      plans: ({ plan }) => (plan ? [plan] : []),
      example: (tasks) => ({ [`${FOLDER}/tasks.md`]: tasks, ...VALID_SPEC }),
    }),
    ...idRules,
    clarification,
    templateText,
    ...Object.values(wording),
  ],
  {
    format: 'speckit',
    files: ({ spec, documents }) => ({ essential: [spec?.file], all: documents.map(({ file }) => file) }),
    example: VALID_SPEC,
  },
);
