import type { Template, TemplateField } from '../../../core/template.ts';
import { findPlaceholders, type Placeholder } from '../../../english/placeholders/find.ts';
import { type Section, withSubsections } from '../../../syntax/markdown/document.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';
import { endOf, type Passage } from '../../../syntax/passage.ts';
import { type Content, hasWords } from './content.ts';
import type { Entry } from './entries.ts';
import { firstName, keyOf, keysOf } from './names.ts';

export type State = 'filled' | 'missing' | 'empty' | 'placeholder';

export interface RequiredField {
  name: string;
  state: State;
  sectionName?: string;
  /** Where it was looked for. */
  scope: Section;
  label?: Passage;
  value: string;
  placeholders: Placeholder[];
}

export interface RequiredSection {
  name: string;
  /** Of its content as a whole. A section with required fields is judged by those instead. */
  state: State;
  section?: Section;
  fieldNames: string[];
  /** Empty when the section is missing. */
  fields: RequiredField[];
  /** Set when they are all that it holds. */
  placeholders: Placeholder[];
}

const sharesName = (left: string, right = ''): boolean =>
  keysOf(left).some((key) => keysOf(right).includes(key));

/** The listed sections, and those that only a field names. */
export function requiredSectionNames({ requiredSections, requiredFields }: Template): string[] {
  const named = [...requiredSections, ...requiredFields.flatMap((field) => field.section ?? [])];
  return named.filter((name, index) => named.findIndex((other) => sharesName(name, other)) === index);
}

export function fieldsIn(template: Template, sectionName: string): TemplateField[] {
  return template.requiredFields.filter((field) => sharesName(sectionName, field.section));
}

export function findSection(names: string, template: Template, content: Content): RequiredSection {
  const keys = keysOf(names);
  const wanted = fieldsIn(template, names);
  const known = { name: firstName(names), fieldNames: wanted.map((field) => firstName(field.name)) };
  const candidates = content.document.sections
    .filter((section) => keys.includes(keyOf(section.title)))
    .sort((left, right) => left.depth - right.depth);
  // A deeper namesake belongs to another section; one of the same depth may be the copy that was filled in.
  const judged = candidates
    .filter((section) => section.depth <= Math.max(2, candidates[0]?.depth ?? 0))
    .map((section): RequiredSection => {
      const fields = wanted.map((field) => ({
        ...findField(field.name, section, content),
        sectionName: known.name,
      }));
      return {
        ...known,
        section,
        fields,
        ...(fields.length > 0 ? { state: 'filled', placeholders: [] } : judgeContent(section, content)),
      };
    });
  return judged.find(isComplete) ?? judged[0] ?? { ...known, state: 'missing', fields: [], placeholders: [] };
}

export function isComplete({ state, fields }: RequiredSection): boolean {
  return state === 'filled' && fields.every((field) => field.state === 'filled');
}

function judgeContent(section: Section, content: Content): Pick<RequiredSection, 'state' | 'placeholders'> {
  const parts = withSubsections(section).filter((part) => !content.isOptional(part));
  if (parts.some((part) => content.saysSomething(part))) return { state: 'filled', placeholders: [] };
  const placeholders = content
    .placeholdersIn(section.body.start, section.end)
    .filter((each) => !content.isOptional(content.sectionAt(each.start)));
  return { state: placeholders.length > 0 ? 'placeholder' : 'empty', placeholders };
}

export function labelledEntries(scope: Section, content: Content): Entry[] {
  return withSubsections(scope)
    .flatMap((part) => [...(part === scope ? [] : [content.headingEntry(part)]), ...content.entriesOf(part)])
    .filter(({ label }) => label && !/^[*_]*[[<{]/.test(label.text));
}

export function findField(names: string, scope: Section, content: Content): RequiredField {
  const keys = keysOf(names);
  const known = { name: firstName(names), scope };
  const matches = labelledEntries(scope, content).filter(({ label }) =>
    keys.includes(keyOf(label?.text ?? '')),
  );
  // A header of two cells may be a field, or name two columns. Neither reading may leave a gap.
  const readings = [matches.find((each) => !each.isHeader), matches.find((each) => each.isHeader)].flatMap(
    (entry) => (entry ? judgeValue(entry, keys, content) : []),
  );
  const reading = readings.find(({ state }) => state !== 'filled') ?? readings[0];
  return { ...known, ...(reading ?? { state: 'missing', value: '', placeholders: [] }) };
}

function judgeValue(
  { label, value: written }: Entry,
  keys: readonly string[],
  content: Content,
): Omit<RequiredField, 'name' | 'scope'> {
  const value = plainText(written.text).replace(/^(["'])(.*)\1$|^[-+*] | [|·]$/g, '$2');
  const place = { start: written.start, end: endOf(written) };
  const placeholders = content.placeholdersIn(place.start, place.end);
  if (placeholders.some((each) => !each.certainty))
    return { label, value, state: 'placeholder', placeholders };
  if (isPrompt(value, keys))
    return { label, value, state: 'placeholder', placeholders: [{ ...place, text: value }, ...placeholders] };
  return { label, value, state: hasWords(value) ? 'filled' : 'empty', placeholders: [] };
}

/** Placeholders that the search of the prose misses: those in front matter, and "[Budget]" under "Budget". */
function isPrompt(value: string, keys: readonly string[]): boolean {
  if (/^[[<{]/.test(value) && keys.includes(keyOf(value))) return true;
  return findPlaceholders({ start: 0, text: value }).some((each) => !each.certainty && each.text === value);
}
