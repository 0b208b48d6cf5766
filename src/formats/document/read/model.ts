import { UnreadableFile } from '../../../core/errors.ts';
import type { LoadContext } from '../../../core/format.ts';
import { folderOf, nameOf, resolveWithin } from '../../../core/paths.ts';
import type { Snapshot } from '../../../core/snapshot.ts';
import { TextFile } from '../../../core/text-file.ts';
import { parseMarkdown } from '../../../syntax/markdown/document.ts';
import { Content } from './content.ts';
import {
  findField,
  findSection,
  isComplete,
  type RequiredField,
  type RequiredSection,
  requiredSectionNames,
} from './required.ts';
import { isMarkdownOrMdx, type NamedTemplate, templateFor } from './templates.ts';

export interface DocumentModel {
  specPath: string;
  template: NamedTemplate;
  file: TextFile;
  /** Set when the folder lacks its document. It is then read as an empty one with no demands. */
  isAbsent: boolean;
  content: Content;
  sections: RequiredSection[];
  /** The required fields that may stand anywhere. */
  looseFields: RequiredField[];
  /** Looked up only while most of the document is unfilled, which is when there is advice to give. */
  hasInput?: boolean;
}

export async function loadDocument(
  specPath: string,
  { files, config }: LoadContext,
): Promise<DocumentModel | undefined> {
  const template = templateFor(specPath, config);
  if (!template) return undefined;
  const path = template.file === undefined ? specPath : `${specPath}/${template.file}`;
  const found = await files.read(path);
  if (!found && !looksStarted(specPath, template, files)) return undefined;
  if (found?.text.includes('\0')) {
    throw new UnreadableFile(
      path,
      'Found binary data; expected Markdown. Restore the file, or save it as UTF-8 text.',
    );
  }

  const file = found ?? new TextFile(path, '');
  const names = requiredSectionNames(template);
  const content = new Content(parseMarkdown(file), template, names);
  if (!found) return { specPath, template, file, isAbsent: true, content, sections: [], looseFields: [] };
  const sections = names.map((name) => findSection(name, template, content));
  const looseFields = template.requiredFields
    .filter((field) => field.section === undefined)
    .map((field) => findField(field.name, content.document.root, content));
  const isMostlyUnfilled = sections.filter(isComplete).length * 2 < sections.length;
  const hasInput =
    template.input && isMostlyUnfilled
      ? holdsDocuments(resolveWithin(folderOf(path), template.input.folder) ?? '', files)
      : undefined;
  return { specPath, template, file, isAbsent: false, content, sections, looseFields, hasInput };
}

/** A folder of the same name in a web application's routes holds neither notes nor source material. */
function looksStarted(folder: string, { file, input }: NamedTemplate, files: Snapshot): boolean {
  const isSign = (path: string): boolean =>
    folderOf(path) === folder
      ? isMarkdownOrMdx(path)
      : input !== undefined && path.startsWith(`${folder}/${input.folder}/`);
  return file !== undefined && files.list(folder).some(isSign);
}

/** Source material is often private, and so ignored by git. Hidden files such as .gitkeep do not count. */
function holdsDocuments(folder: string, files: Snapshot): boolean {
  return files.listWithIgnored(folder).some((path) => !nameOf(path).startsWith('.'));
}

export function allFields({ sections, looseFields }: DocumentModel): RequiredField[] {
  return [...looseFields, ...sections.flatMap((section) => section.fields)];
}
