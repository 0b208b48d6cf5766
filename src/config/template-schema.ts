import * as v from 'valibot';
import type { Template } from '../core/template.ts';
import { described, repositoryPath } from './schema-parts.ts';

const text = v.pipe(v.string(), v.nonEmpty('Expected some text.'));

const name = v.pipe(
  v.string(),
  v.maxLength(90, 'Expected a name of at most 90 characters.'),
  v.check(
    (names) => names.split('|').every((each) => /[\p{L}\d]/u.test(each) && !/^\s*#|\n/.test(each)),
    'Expected the words of a heading or label, without "#", such as "Context" or "Context|Background".',
  ),
);

const entryName = v.pipe(
  v.string(),
  v.regex(/^(?!\.\.?$)[^/\\*]+$/, 'Expected one name, without "/" or "*".'),
);

const template = v.pipe(
  v.strictObject({
    path: v.pipe(repositoryPath, v.description('A glob of the documents, or with "file" of their folders.')),
    file: described(
      'The document in each folder, where a document has a folder of its own.',
      entryName,
      undefined,
    ),
    title: described(
      'What reports call such a document. The default is the name of the template.',
      text,
      undefined,
    ),
    requiredSections: described('Headings that must be there, with real content.', v.array(name), []),
    requiredFields: described(
      'Labels that must be there, with a real value. Naming a section makes it required too.',
      v.array(v.strictObject({ name, section: v.optional(name) })),
      [],
    ),
    optionalSections: described('Headings under which nothing is checked.', v.array(name), []),
    otherPlaceholders: described(
      'The level of a placeholder that leaves no required section or field unfilled.',
      v.picklist(['error', 'warning']),
      'error',
    ),
    summary: described('Fields that the Markdown report shows besides the required ones.', v.array(name), []),
    nextStep: described('What the Markdown report says to do once the document passes.', text, undefined),
    input: described(
      'A folder of source material beside the document, and the advice to give while most of it is unfilled.',
      v.strictObject({ folder: entryName, whenEmpty: text, whenFilled: text }),
      undefined,
    ),
  }),
  v.check(
    ({ path, file }) => file === undefined || !/\.md$/i.test(path),
    'With "file", "path" names the folders. Leave out "file", or end "path" at the folder.',
  ),
  v.check(
    ({ path, file }) => file !== undefined || /(?:\.(?:md|mdx|markdown)|[*}])$/i.test(path),
    'Expected "path" to name Markdown files, such as "docs/adr/*.md".',
  ),
  v.check(({ requiredSections, requiredFields, optionalSections }) => {
    const required = [...requiredSections, ...requiredFields.flatMap((field) => field.section ?? [])];
    return !optionalSections.some((each) =>
      required.some((other) => other.toLowerCase() === each.toLowerCase()),
    );
  }, 'A section is both required and optional. Keep it in one list.'),
);

export const templatesSchema: v.GenericSchema<unknown, Record<string, Template>> = described(
  'Kinds of document, by the name that "specgate new" takes. One named "application" replaces the built-in one.',
  v.record(
    v.pipe(v.string(), v.regex(/^[A-Za-z][\w-]*$/, 'Expected a name of one word, such as "adr".')),
    template,
  ),
  {},
);
