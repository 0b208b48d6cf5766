import type { Field } from './api.ts';
import { mergeFields, readConstraints, scalarOf, typeFacts } from './constraints.ts';
import { cellOf, type Line } from './lines.ts';

/** The record types that a design defines, by `typeKey` of their names. */
export type NamedTypes = ReadonlyMap<string, Field[]>;

const RECORD = /(?:interface|class|struct|type) (\w+)|const (\w+) = z\.object/.source;
const SQL_TABLE = /CREATE TABLE (?:IF NOT EXISTS )?["`]?(\w+)/.source;
const TYPE_OPENING = new RegExp(`^(?:export |public |pub |data )*(?:${RECORD}|${SQL_TABLE})`, 'i');

/** One member, in each notation. `optional` is whatever marks it as such. */
const MEMBERS = [
  // Go
  /^\w+\s+(?<optional>\*)?(?<type>\S+)\s+`[^`]*?json:"(?<name>\w+)/,
  // TypeScript, Zod, Python, Rust and Kotlin
  /^(?:readonly |pub |va[lr] )?(?<name>\w+)(?<optional>\?)?:\s*(?<type>[^;=#/]+)/,
  // Java and C#
  /^(?:private|public) (?:final |required )?(?<type>[\w<>[\].]+)(?<optional>\?)? (?<name>\w+) ?[;{=]/,
  // SQL
  /^(?!PRIMARY|FOREIGN|UNIQUE|CONSTRAINT|CHECK|INDEX)["`]?(?<name>\w+)["`]?\s+(?<type>[A-Z]{3,}\S*)/,
];

/** The same key for `CreateUserSchema` and `create_user`, and for `User` and `Users`. */
export function typeKey(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace(/(?:schema|entity|model|dto)$/, '')
    .replace(/(?:ies|ie)$/, 'y')
    .replace(/s$/, '');
}

export function readNamedTypes(lines: readonly Line[]): NamedTypes {
  const types = new Map<string, Field[]>();
  const add = (name: string, field: Field): void => {
    const fields = types.get(typeKey(name)) ?? [];
    types.set(typeKey(name), fields.length < 500 ? mergeFields(fields, [field]) : fields);
  };
  let open: { name: string; line: Line; memberIndent?: number } | undefined;
  let annotations = '';
  for (const line of lines) {
    const rowField = fieldOfRow(line);
    if (rowField) add(line.section.title.replace(/^[\d. ]+/, ''), rowField);
    const opening = line.fence && TYPE_OPENING.exec(line.text);
    if (opening) {
      open = { name: opening[1] ?? opening[2] ?? opening[3] ?? '', line };
      for (const field of inheritedBy(line.text, types)) add(open.name, field);
    } else if (
      line.text === '{' &&
      line.fence &&
      line.fence !== open?.line.fence &&
      /\w Model$/.test(line.section.title)
    )
      open = { name: line.section.title.replace(/^[\d. ]+/, ''), line };
    else if (line.fence !== open?.line.fence || line.indent <= (open?.line.indent ?? 0))
      open = line.text === '{' ? open : undefined;
    else if (open && /^[@[]/.test(line.text)) annotations += ` ${line.text}`;
    else if (open) {
      open.memberIndent ??= line.indent;
      const field = line.indent === open.memberIndent ? memberOf(line.text, annotations) : undefined;
      if (field) add(open.name, field);
      annotations = '';
    }
  }
  return types;
}

/** What `extends Note`, `= Partial<Note>`, `Omit<Note, 'id'>` or `Pick<Note, 'text'>` takes from a type above. */
function inheritedBy(opening: string, types: NamedTypes): Field[] {
  const [, wrappers = '', base = '', rest = ''] =
    /(?:\bextends|=) ((?:(?:Partial|Omit|Pick)<)*)(\w+)(.*)/.exec(opening) ?? [];
  const listed: string[] = rest.match(/\w+/g) ?? [];
  return (types.get(typeKey(base)) ?? [])
    .filter(({ name }) => !/Omit|Pick/.test(wrappers) || listed.includes(name) === wrappers.includes('Pick'))
    .map((field) => (wrappers.includes('Partial') ? { ...field, required: false } : field));
}

export function memberOf(code: string, annotations = ''): Field | undefined {
  const member = MEMBERS.map((pattern) => pattern.exec(code)?.groups).find(Boolean);
  if (!member?.name || !member.type) return undefined;
  const known = member.type.startsWith('{') ? { type: 'object' as const } : typeFacts(member.type);
  const isOptional = member.optional !== undefined || /omitempty|= ?(?:None|null)|Option</.test(code);
  // A TypeScript or Zod member is required unless it says otherwise. In other languages that is not stated.
  const isRequired =
    /^[^#]*(?:;|z\.\w+\()/.test(code) && /^(?:readonly )?\w+:/.test(code) && !/\.default\(/.test(code);
  const required = isOptional || isRequired ? { required: !isOptional } : {};
  const description = `${annotations} ${code.slice(code.indexOf(member.type))}`;
  return { name: member.name, ...readConstraints(description, { ...known, ...required }) };
}

/** A row of a table of fields, such as `Field | Type | Required | Constraints`. */
export function fieldOfRow(line: Line): Field | undefined {
  const name = cellOf(line, /^(?:field|param|name|propert|attribute|column|key)/);
  const describesFields = line.cells?.some(({ column }) =>
    /type|required|constraint|rule|validation/.test(column),
  );
  if (!name || !describesFields || !/^[\w.]+$/.test(name.text)) return undefined;
  const type = cellOf(line, /type/);
  const required = cellOf(line, /^(?:required|mandatory)/)?.text;
  const example = cellOf(line, /example/);
  const known: Omit<Field, 'name'> = typeFacts(type?.text ?? '');
  const notes = (line.cells ?? [])
    .filter(
      (cell) =>
        cell !== name &&
        cell !== example &&
        !/^(?:required|mandatory)/.test(cell.column) &&
        !/^[-–—]*$/.test(cell.text),
    )
    .map((cell) => (/^(?:default|min|max)/.test(cell.column) ? `${cell.column}: ${cell.text}` : cell.text));
  const field: Field = { name: name.text, ...readConstraints(notes.join('; '), known) };
  if (required) field.required = /^(?:y|true|required|[✓✔✅x])/i.test(required);
  if (example && field.type !== 'array' && field.type !== 'object')
    field.example = scalarOf(example.text.replace(/^"|"$/g, ''), field.type);
  return field;
}

/** A bullet such as "`page` (integer, default 1): the page to show". */
export function fieldOfItem(line: Line): Field | undefined {
  const match = /^(\w+)(\?)?(?:$| ?[:(—–-] ?(.*))/.exec(line.text);
  if (!match?.[1] || /^none$/i.test(match[1])) return undefined;
  return { name: match[1], ...readConstraints(match[3] ?? '', match[2] ? { required: false } : {}) };
}
