import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { isEnglish } from '../../../english/language.ts';
import { allFields, type DocumentModel } from '../read/model.ts';
import { applicationWith, COMPLETE } from './examples.ts';

export const placeholder: Rule<DocumentModel> = {
  id: 'document/placeholder',
  level: 'error',
  summary: 'No placeholder is left outside the optional sections. A template may make this a warning.',
  reason: 'Template text that stays behind reads as if it were meant.',
  examples: {
    bad: applicationWith({ 'Job Description Summary': '- Forecast berth demand\n- [Add more duties]' }),
    good: applicationWith({
      'Job Description Summary': '- Forecast berth demand\n- A doctorate [PhD] helps',
    }),
  },
  *check(model) {
    const { file, content, template } = model;
    const reported = new Set([...model.sections, ...allFields(model)].flatMap((each) => each.placeholders));
    for (const found of content.placeholders) {
      const section = content.sectionAt(found.start);
      if (reported.has(found) || content.isOptional(section)) continue;
      yield {
        file,
        start: found.start,
        end: found.end,
        message: `Found the placeholder ${quote(found.text)}; expected real content.`,
        subject: `${section.title} ${file.text.slice(Math.max(file.lineStart(file.lineAt(found.start)), found.start - 60), found.end)}`,
        fix: 'Fill it in or delete it. Text that is meant as written goes in backticks.',
        certainty: template.otherPlaceholders === 'warning' ? 'doubtful' : found.certainty,
      };
    }
    if (isEnglish(content.document.prose)) return;
    const message = 'Prompts in a language other than English are not checked.';
    yield { file, start: 0, message, subject: 'language', certainty: 'not-checked' };
  },
};

export const unpopulated: Rule<DocumentModel> = {
  id: 'document/unpopulated',
  level: 'warning',
  summary: "While most required sections are unfilled, the template's advice on populating them is shown.",
  reason: 'A document that was never populated needs that one step, not a list of single repairs.',
  examples: {
    bad: applicationWith({ 'Job Information': '', 'Job Description Summary': '' }),
    good: COMPLETE,
  },
  *check({ file, template: { input }, hasInput }) {
    if (!input || hasInput === undefined) return;
    yield {
      file,
      start: 0,
      message: hasInput
        ? `Most required sections are unfilled, although ${input.folder}/ has files.`
        : `Most required sections are unfilled, and ${input.folder}/ is empty.`,
      subject: 'input',
      fix: hasInput ? input.whenFilled : input.whenEmpty,
    };
  },
};
