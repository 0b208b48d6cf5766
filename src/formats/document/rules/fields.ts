import type { Rule } from '../../../core/rule.ts';
import { nearest, quote } from '../../../core/words.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';
import { allFields, type DocumentModel } from '../read/model.ts';
import { labelledEntries, type RequiredField } from '../read/required.ts';
import { applicationWith, COMPLETE } from './examples.ts';

export function fieldSubject({ name, sectionName }: RequiredField): string {
  return sectionName === undefined ? name : `${sectionName} > ${name}`;
}

export const missingField: Rule<DocumentModel> = {
  id: 'document/missing-field',
  level: 'error',
  summary:
    'Every required field is there: as a bold label, a bullet, "Label: value", a table row or a subheading.',
  reason: 'A fact that has no label cannot be found by the tools that need it.',
  examples: { bad: applicationWith({ 'Job Information': '**Location:** Bergen' }), good: COMPLETE },
  *check(model) {
    for (const field of allFields(model).filter(({ state }) => state === 'missing')) {
      const { name, scope, sectionName } = field;
      const labels = labelledEntries(scope, model.content).map(({ label }) =>
        plainText(label?.text ?? '').replace(/:$/, ''),
      );
      const near = nearest(name, labels, 0.25);
      yield {
        file: model.file,
        start: scope.start,
        message: `The required field "${name}" is missing${sectionName ? ` from "${sectionName}"` : ''}${near ? `; found ${quote(near)}` : ''}.`,
        subject: fieldSubject(field),
        fix: `Add "**${name}:**" with its value.`,
      };
    }
  },
};

export const unfilledField: Rule<DocumentModel> = {
  id: 'document/unfilled-field',
  level: 'error',
  summary: 'Every required field has a value, with no placeholder in it.',
  reason: 'A placeholder in a key fact is copied into everything that is made from the document.',
  examples: { bad: applicationWith({ 'Job Information': '**Job Title:** [To be filled]' }), good: COMPLETE },
  *check(model) {
    for (const field of allFields(model)) {
      const { name, label, state, placeholders } = field;
      if (!label || state === 'filled') continue;
      const [first] = placeholders;
      yield {
        file: model.file,
        start: (first ?? label).start,
        end: first?.end,
        message: first
          ? `Found the placeholder ${quote(first.text)} in "${name}"; expected its real value.`
          : `The required field "${name}" is empty; expected a value.`,
        subject: fieldSubject(field),
        fix: first
          ? 'Fill it in. Text that is meant as written goes in backticks.'
          : 'Write the value after the label.',
      };
    }
  },
};
