import { folderOf, nameOf } from '../../../core/paths.ts';
import type { Rule } from '../../../core/rule.ts';
import { nearest, quote } from '../../../core/words.ts';
import { linesOf } from '../../../syntax/passage.ts';
import type { DocumentModel } from '../read/model.ts';
import { keyOf } from '../read/names.ts';
import type { RequiredSection } from '../read/required.ts';
import { applicationWith, COMPLETE, FOLDER } from './examples.ts';

export const missingFile: Rule<DocumentModel> = {
  id: 'document/missing-file',
  level: 'error',
  summary: "A document's folder holds the document.",
  reason: 'Whatever reads the folder next would find only its source material.',
  examples: { bad: { [`${FOLDER}/input/posting.txt`]: 'Data Analyst wanted\n' }, good: COMPLETE },
  *check({ file, isAbsent, template }) {
    if (!isAbsent) return;
    yield {
      file,
      start: 0,
      message: `No ${nameOf(file.path)} found in ${folderOf(file.path)}. This may not be a valid ${template.name} folder.`,
      subject: 'file',
      fix: `Restore it, or start it with: specgate new ${template.name} ${nameOf(folderOf(file.path))}`,
    };
  },
};

export const missingSection: Rule<DocumentModel> = {
  id: 'document/missing-section',
  level: 'error',
  summary: 'Every required section is there, in any letter case and at any heading level.',
  reason: 'Readers and tools rely on finding each topic under its heading.',
  examples: { bad: applicationWith({ 'Job Information': undefined }), good: COMPLETE },
  check: (model) =>
    model.sections
      .filter(({ state }) => state === 'missing')
      .map((required) => {
        const near = nearMiss(model, required);
        const fields = required.fieldNames.map((name) => ` and "**${name}:** …"`).join('');
        return {
          file: model.file,
          start: near?.start ?? 0,
          message: `The required section "${required.name}" is missing${near ? `; found ${near.what}` : ''}.`,
          subject: required.name,
          fix: near ? `## ${required.name}` : `Add "## ${required.name}"${fields}.`,
        };
      }),
};

/** A misspelt or longer heading, or the right words on a line that is no heading. */
function nearMiss(
  { content, sections }: DocumentModel,
  { name }: RequiredSection,
): { start: number; what: string } | undefined {
  const { document } = content;
  const spare = document.sections.filter(
    (each) => !content.isOptional(each) && !sections.some(({ section }) => section === each),
  );
  const title = nearest(
    name,
    spare.map((each) => each.title),
    0.25,
  );
  const misspelt = spare.find(
    (each) => each.title === title || keyOf(each.title).startsWith(`${keyOf(name)} `),
  );
  if (misspelt) return { start: misspelt.start, what: `the heading ${quote(misspelt.title)}` };
  const line = linesOf({ start: 0, text: document.prose }).find(({ text }) => keyOf(text) === keyOf(name));
  return line && { start: line.start, what: `${quote(line.text)}, which is not a heading` };
}

export const emptySection: Rule<DocumentModel> = {
  id: 'document/empty-section',
  level: 'error',
  summary: 'A required section, or one of its subsections, has real content.',
  reason: 'Headings, labels, comments and placeholders tell the reader nothing.',
  examples: {
    bad: applicationWith({ 'Job Description Summary': '### Responsibilities\n- [List the main duties]' }),
    good: applicationWith({ 'Job Description Summary': '### Responsibilities\n- Forecast berth demand' }),
  },
  *check({ file, sections }) {
    for (const { name, state, section, placeholders } of sections) {
      if (!section || state === 'filled') continue;
      const [first] = placeholders;
      const hasParts = section.children.length > 0;
      const holder = hasParts ? `The subsections of "${name}" hold` : `The section "${name}" holds`;
      yield {
        file,
        start: first?.start ?? section.start,
        end: first?.end,
        message: first
          ? `${holder} only placeholders, such as ${quote(first.text)}; expected real content.`
          : `The required section "${name}" is empty; expected real content.`,
        subject: name,
        fix: hasParts ? 'Fill in at least one subsection.' : 'Fill in the section.',
      };
    }
  },
};
