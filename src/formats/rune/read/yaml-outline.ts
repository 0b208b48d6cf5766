import { endOf, linesOf, type Passage } from '../../../syntax/passage.ts';
import { indentOf } from './written.ts';

/** A key or list item, found by indentation alone so that a syntax error hides nothing after it. */
export interface YamlEntry {
  start: number;
  indent: number;
  /** Absent for a list item. */
  key?: string;
  /** As written, with quotes and wrapped lines, and without the entries nested in it. */
  value: Passage;
  /** The last comment line above it. */
  comment?: string;
  children: YamlEntry[];
}

const KEY = /^(["']?)([A-Za-z_][\w-]{0,40}|EDGE CASES|<<)\1 ?:(?=\s|$)/;
const DASH = /^-(?=\s|$)/;

/** The top-level entries of each document. */
export function outlineYaml(text: string): YamlEntry[][] {
  const documents: YamlEntry[][] = [[]];
  let open: YamlEntry[] = [];
  let comment: string | undefined;
  for (const line of linesOf({ start: 0, text })) {
    const [content, indent, last] = [line.text.trimStart(), indentOf(line.text), open.at(-1)];
    const start = endOf(line) - content.length;
    if (/^(?:---|\.\.\.)(?:\s|$)/.test(line.text)) {
      documents.push([]);
      open = [];
    } else if (last && indent > last.indent && continues(last, content, open.length)) {
      const from = last.value.text === '' ? start : last.value.start;
      last.value = { start: from, text: text.slice(from, endOf(line)) };
    } else if (content.startsWith('#')) comment = content.slice(1).trim();
    else {
      const key = KEY.exec(content);
      const mark = key ?? DASH.exec(content);
      if (!mark) continue;
      const rest = content.slice(mark[0].length).trimStart();
      const value = { start: endOf(line) - rest.length, text: rest.startsWith('#') ? '' : rest };
      if (key) comment = undefined;
      const entry: YamlEntry = { start, indent, key: key?.[2], value, comment, children: [] };
      while (open.length > 0 && !holds(open.at(-1) as YamlEntry, entry)) open.pop();
      (open.at(-1)?.children ?? documents.at(-1))?.push(entry);
      open.push(entry);
    }
  }
  return documents;
}

/** A list may stand at the same indentation as its key. */
function holds(outer: YamlEntry, inner: YamlEntry): boolean {
  return outer.indent < inner.indent || (outer.indent === inner.indent && !!outer.key && !inner.key);
}

function continues({ key, value }: YamlEntry, content: string, depth: number): boolean {
  if (/^(?:[&!]\S{0,80} )?[|>]/.test(value.text)) return true;
  if (content.startsWith('#')) return false;
  if (DASH.test(content)) return value.text !== '' && key !== undefined && !/^[&!]/.test(value.text);
  if (!KEY.test(content) || key === undefined) return true;
  // A key below a key is nested in it, unless it is a wrapped line of a top-level text.
  return depth === 1 && !/^(?:[&!]\S*)?$/.test(value.text.slice(0, 80));
}

export function withNested(entries: readonly YamlEntry[]): YamlEntry[] {
  return entries.flatMap((entry) => [entry, ...withNested(entry.children)]);
}
