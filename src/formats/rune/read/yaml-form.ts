import { isAlias, isMap, isScalar, isSeq, type Node } from 'yaml';
import { UnreadableFile } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { TextFile } from '../../../core/text-file.ts';
import { collapseSpace, unwrap } from '../../../core/words.ts';
import { endOf, linesOf } from '../../../syntax/passage.ts';
import { parseYaml } from '../../../syntax/yaml.ts';
import {
  type Field,
  fieldName,
  type Item,
  LIST_FIELDS,
  type WrittenFile,
  type WrittenSpec,
} from './written.ts';
import { yamlFaults } from './yaml-faults.ts';
import { outlineYaml, withNested, type YamlEntry } from './yaml-outline.ts';
import { hasIndicator, intendedText, onlyNode, parseAlone, plainValue } from './yaml-values.ts';

interface Source {
  file: TextFile;
  anchors: Map<string, Node>;
  /** Empty unless the whole file is valid. */
  scalars: Map<number, Node>;
}

export function readYamlForm(original: TextFile): WrittenFile {
  const file = new TextFile(original.path, original.text.replace(/[\u00a0\u202f]/g, ' '));
  const stream = parseYaml(file);
  const documents = outlineYaml(file.text);
  refuseDeepOutline(file, documents.flat());
  const source = {
    file,
    anchors: stream.anchors,
    scalars: stream.faults.length === 0 ? stream.scalars : new Map(),
  };
  const specs: WrittenSpec[] = [];
  for (const entries of documents) {
    const fields = entries.flatMap((entry) => readFields(source, entry));
    const last = specs.at(-1);
    // The header is a document of its own. A document that repeats a field starts another spec.
    if (last && !fields.some(([name]) => last.fields.has(name))) {
      for (const [name, field] of fields) last.fields.set(name, field);
    } else if (fields.length > 0) specs.push({ start: entries[0]?.start ?? 0, fields: new Map(fields) });
  }
  for (const spec of specs) spec.language = spec.fields.get('META.LANGUAGE')?.items[0]?.text;
  return { specs, faults: yamlFaults(original, file, stream, withNested(documents.flat())) };
}

/** YAML reads ever deeper dashes below a plain item as one scalar, so its own limit does not see them. */
function refuseDeepOutline(file: TextFile, top: readonly YamlEntry[]): void {
  let entries = top;
  for (let depth = 0; depth < LIMITS.nesting; depth++) entries = entries.flatMap((entry) => entry.children);
  if (!entries[0]) return;
  const message = `Found YAML nested past the limit of ${LIMITS.nesting} levels.`;
  throw new UnreadableFile(file.path, message, file.lineAt(entries[0].start));
}

function readFields(source: Source, entry: YamlEntry, prefix = ''): [string, Field][] {
  if (entry.key === undefined) return [];
  const name = prefix + fieldName(entry.key);
  const label = { start: entry.start, end: entry.start + entry.key.length, text: entry.key };
  const items = LIST_FIELDS.includes(name) ? readList(source, entry) : readText(source, entry);
  if (name !== 'META') return [[name, { label, items }]];

  const merged = entry.children.find((child) => child.key === '<<');
  const flow = decode(source, merged ?? entry);
  const inFlow = (isMap(flow) ? flow.items : []).map(({ key, value }): [string, Field] => [
    `META.${fieldName(String(key))}`,
    { label, items: isScalar(value) ? toItems(entry, String(value.value ?? '')) : [] },
  ]);
  return [
    [name, { label, items }],
    ...inFlow,
    ...entry.children.flatMap((child) => readFields(source, child, 'META.')),
  ];
}

/** Undefined for a plain value, whose source is read instead: YAML would make a map of any rule with ": ". */
function decode({ file, anchors, scalars }: Source, { value }: YamlEntry): Node | undefined {
  if (!hasIndicator(value.text)) return undefined;
  const parsed = scalars.get(value.start);
  if (parsed) return parsed;
  const alone = parseAlone(file, value.text);
  const node = onlyNode(alone);
  if (isAlias(node)) return anchors.get(node.source);
  return alone.faults.length === 0 ? node : undefined;
}

function textOf(source: Source, entry: YamlEntry): string {
  const node = decode(source, entry);
  if (isScalar(node)) return String(node.value ?? '');
  const { text } = entry.value;
  if (/^[|>]/.test(text)) return text.replace(/^[^\n]*/, '');
  if (hasIndicator(text)) return isSeq(node) && node.items.length === 0 ? '' : intendedText(text);
  return unwrap(plainValue(text).text).replace(/^(?:~|null)$/, '');
}

function toItems({ value }: YamlEntry, written: string): Item[] {
  const text = written.trim().replace(/^“([\s\S]*)”$/, '$1');
  return text === '' ? [] : [{ start: value.start, end: endOf(value), text }];
}

function readText(source: Source, entry: YamlEntry): Item[] {
  const parts = withNested(entry.children);
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first || !last) {
    const items = toItems(entry, textOf(source, entry));
    const [, firstLine] = /^[|>]/.test(entry.value.text) ? linesOf(entry.value) : [];
    return firstLine
      ? items.map((item) => ({ ...item, start: endOf(firstLine) - firstLine.text.trimStart().length }))
      : items;
  }
  const text = parts.map((part) => textOf(source, part)).join('\n');
  return [{ start: first.start, end: endOf(last.value), text }];
}

function readList(source: Source, entry: YamlEntry): Item[] {
  if (entry.children.length > 0) return readItems(source, entry.children);
  const node = decode(source, entry);
  if (isSeq(node)) {
    const base = entry.value.text.startsWith('*') ? 0 : entry.value.start - 2;
    return node.items.filter(isScalar).map(({ range, value }) => ({
      start: base + (range?.[0] ?? 0),
      end: base + (range?.[1] ?? 0),
      text: String(value),
    }));
  }
  if (!/^[|>]/.test(entry.value.text)) return toItems(entry, textOf(source, entry));
  // A block of text in place of a list: an entry a line.
  return linesOf(entry.value)
    .slice(1)
    .flatMap((line) => {
      const text = line.text.trimStart().replace(/^- +/, '');
      return text.startsWith('#') ? [] : [{ start: endOf(line) - text.length, end: endOf(line), text }];
    });
}

function readItems(source: Source, entries: readonly YamlEntry[], parent?: Item, caption?: string): Item[] {
  return entries.flatMap((entry) => {
    // A key in place of an item is a caption of the list below it, or an entry such as `price: positive`.
    if (entry.key !== undefined && entry.children.length > 0)
      return readItems(source, entry.children, parent, entry.key);
    const text = textOf(source, entry);
    const [own] = toItems(entry, entry.key === undefined ? text : `${entry.key}: ${collapseSpace(text)}`);
    const item = own && { ...own, parent, group: entry.comment ?? caption };
    return [...(item ? [item] : []), ...readItems(source, entry.children, item, caption)];
  });
}
