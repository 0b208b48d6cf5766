import type { Config } from '../../core/config.ts';
import { CannotCheck } from '../../core/errors.ts';
import { folderOf } from '../../core/paths.ts';
import type { ExampleFiles } from '../../core/rule.ts';
import type { TemplateField } from '../../core/template.ts';
import { firstName } from './read/names.ts';
import { fieldsIn, requiredSectionNames } from './read/required.ts';
import { type NamedTemplate, namesSpec, templatesOf } from './read/templates.ts';

export function starter(kind: string, name: string | undefined, config: Config): ExampleFiles {
  const template = templatesOf(config).find((each) => each.name === kind) as NamedTemplate;
  if (name === undefined) throw new CannotCheck(`Give it a name: specgate new ${kind} NAME`);
  const specPath = pathFor(template, name);
  const path = template.file === undefined ? specPath : `${specPath}/${template.file}`;
  const text = { [path]: textOf(template, name) };
  return template.input && template.file
    ? { ...text, [`${folderOf(path)}/${template.input.folder}/.gitkeep`]: '' }
    : text;
}

/** The name stands in for the pattern's star, or else for the whole part that holds it. */
function pathFor(template: NamedTemplate, name: string): string {
  const pattern = template.path.replaceAll('**/', '').replace(/^\.\/|\/$/g, '');
  const stem = name.replace(/\.md$/, '');
  const extension = template.file === undefined ? '.md' : '';
  const candidates = [pattern.replace(/[^/]*[*?[{][^/]*$/, stem + extension), pattern.replace('*', stem)];
  const path = candidates.find((each) => !/[*?[{]/.test(each) && namesSpec(template, each));
  if (path !== undefined) return path;
  throw new CannotCheck(
    `The name "${name}" gives no path that fits ${template.path}, so the document would never be checked.`,
  );
}

function textOf(template: NamedTemplate, name: string): string {
  const fieldLines = (fields: readonly TemplateField[]): string =>
    fields.map((field) => `- **${firstName(field.name)}:** [To be filled]`).join('\n');
  const blocks = [
    `# ${template.title}: ${name}`,
    fieldLines(template.requiredFields.filter((field) => field.section === undefined)),
    ...requiredSectionNames(template).flatMap((section) => [
      `## ${firstName(section)}`,
      fieldLines(fieldsIn(template, section)) || '[To be filled]',
    ]),
    ...template.optionalSections.flatMap((section) => [`## ${firstName(section)}`, '<!-- Optional. -->']),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
