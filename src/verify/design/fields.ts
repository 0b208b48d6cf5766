import type { Field } from './api.ts';
import { readConstraints, scalarOf, typeFacts } from './constraints.ts';
import { cellOf, type Line } from './lines.ts';

/** The record types that a design defines, by name. */
export type NamedTypes = ReadonlyMap<string, Field[]>;

const TYPE_OPENING = /^(?:export )?(?:(?:interface|class|type) (\w+)|const (\w+) = z\.object)/;
/** As TypeScript, Zod and Python write it. */
const MEMBER = /^(?:readonly )?(?<name>\w+)(?<optional>\?)?:\s*(?<type>[^;=#/]+)/;
const MOST_MEMBERS = 500;

export function readNamedTypes(lines: readonly Line[]): NamedTypes {
  const types = new Map<string, Field[]>();
  let open: { fields: Field[]; line: Line; memberIndent?: number } | undefined;
  for (const line of lines) {
    const opening = line.fence && TYPE_OPENING.exec(line.text);
    if (opening) {
      open = { fields: [], line };
      types.set(opening[1] ?? opening[2] ?? '', open.fields);
    } else if (!open || line.fence !== open.line.fence || line.indent <= open.line.indent) open = undefined;
    else {
      open.memberIndent ??= line.indent;
      const field = line.indent === open.memberIndent ? memberOf(line.text) : undefined;
      if (field && open.fields.length < MOST_MEMBERS) open.fields.push(field);
    }
  }
  return types;
}

export function memberOf(code: string): Field | undefined {
  const { name, optional, type } = MEMBER.exec(code)?.groups ?? {};
  if (!name || !type) return undefined;
  const known = type.startsWith('{') ? { type: 'object' as const } : typeFacts(type);
  const isOptional = optional !== undefined || /= ?(?:None|null)/.test(code);
  // A TypeScript or Zod member is required unless it says otherwise. In Python that is not read.
  const isRequired = /^[^#]*(?:;|z\.\w+\()/.test(code) && !/\.default\(/.test(code);
  const required = isOptional || isRequired ? { required: !isOptional } : {};
  return { name, ...readConstraints(code.slice(code.indexOf(type, name.length)), { ...known, ...required }) };
}

/** A row of a table of fields, such as `Field | Type | Required | Constraints`. */
function fieldOfRow(line: Line): Field | undefined {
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
function fieldOfItem(line: Line): Field | undefined {
  const match = /^(\w+)(\?)?(?:$| ?[:(—–-] ?(.*))/.exec(line.text);
  if (!match?.[1] || /^none$/i.test(match[1])) return undefined;
  return { name: match[1], ...readConstraints(match[3] ?? '', match[2] ? { required: false } : {}) };
}

export function fieldOfLine(line: Line): Field | undefined {
  if (line.kind === 'row') return fieldOfRow(line);
  if (line.kind === 'code') return /^(?:[A-Z][\w-]*|file):/.test(line.text) ? undefined : memberOf(line.text);
  // A word with a capital is a label or opens a sentence, unless it is in backticks.
  return line.kind === 'item' && /^\S+\s+\**(?:`\D|[a-z_])/.test(line.raw) ? fieldOfItem(line) : undefined;
}
