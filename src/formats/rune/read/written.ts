import type { Problem } from '../../../core/rule.ts';

export const REQUIRED_FIELDS = ['SIGNATURE', 'INTENT', 'BEHAVIOR', 'TESTS'] as const;
export const LIST_FIELDS: readonly string[] = ['BEHAVIOR', 'TESTS', 'CONSTRAINTS', 'EDGE_CASES'];

/** A value without its quoting or markup, and the stretch of the file where it is written. */
export interface Entry {
  start: number;
  end: number;
  text: string;
}

export interface Item extends Entry {
  parent?: Item;
  /** The comment or caption above it, such as "Boundary". */
  group?: string;
}

export interface Field {
  label: Entry;
  /** A text field has one item, and an empty field none. Nested items follow their parent. */
  items: Item[];
}

/** One spec as either form states it. */
export interface WrittenSpec {
  start: number;
  /** By upper-case name. The YAML form adds `RUNE`, `META`, `META.NAME` and `META.LANGUAGE`. */
  fields: Map<string, Field>;
  heading?: string;
  /** From `meta.language` or the signature's code fence. */
  language?: string;
  /** What a Markdown file says of the project as a whole, which one spec need not follow. */
  projectLanguage?: string;
}

export interface WrittenFile {
  specs: WrittenSpec[];
  /** Faults in the YAML syntax or the Markdown formatting. */
  faults: Problem[];
  /** For Markdown, the text outside code blocks and comments. */
  prose?: string;
}

export function fieldName(label: string): string {
  return label
    .toUpperCase()
    .replace('BEHAVIOUR', 'BEHAVIOR')
    .replace(/\\?_|[ -]/, '_');
}

export function itemsOf(spec: WrittenSpec, field: string): Item[] {
  return spec.fields.get(field)?.items ?? [];
}

export function indentOf(line: string): number {
  return line.slice(0, line.length - line.trimStart().length).replaceAll('\t', '    ').length;
}
