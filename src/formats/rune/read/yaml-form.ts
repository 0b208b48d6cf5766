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
import { outlineYaml, type Slot, withNested } from './yaml-outline.ts';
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
  for (const slots of documents) {
    const fields = slots.flatMap((slot) => readFields(source, slot));
    const last = specs.at(-1);
    // The header is a document of its own. A document that repeats a field starts another spec.
    if (last && !fields.some(([name]) => last.fields.has(name))) {
      for (const [name, field] of fields) last.fields.set(name, field);
    } else if (fields.length > 0) specs.push({ start: slots[0]?.start ?? 0, fields: new Map(fields) });
  }
  for (const spec of specs) spec.language = spec.fields.get('META.LANGUAGE')?.items[0]?.text;
  return { specs, faults: yamlFaults(original, file, stream, withNested(documents.flat())) };
}

/** YAML reads ever deeper dashes below a plain item as one scalar, so its own limit does not see them. */
function refuseDeepOutline(file: TextFile, top: readonly Slot[]): void {
  let slots = top;
  for (let depth = 0; depth < LIMITS.nesting; depth++) slots = slots.flatMap((slot) => slot.children);
  if (!slots[0]) return;
  const message = `Found YAML nested past the limit of ${LIMITS.nesting} levels.`;
  throw new UnreadableFile(file.path, message, file.lineAt(slots[0].start));
}

function readFields(source: Source, slot: Slot, prefix = ''): [string, Field][] {
  if (slot.key === undefined) return [];
  const name = prefix + fieldName(slot.key);
  const label = { start: slot.start, end: slot.start + slot.key.length, text: slot.key };
  const items = LIST_FIELDS.includes(name) ? readList(source, slot) : readText(source, slot);
  if (name !== 'META') return [[name, { label, items }]];

  const merged = slot.children.find((child) => child.key === '<<');
  const flow = decode(source, merged ?? slot);
  const inFlow = (isMap(flow) ? flow.items : []).map(({ key, value }): [string, Field] => [
    `META.${fieldName(String(key))}`,
    { label, items: isScalar(value) ? toItems(slot, String(value.value ?? '')) : [] },
  ]);
  return [
    [name, { label, items }],
    ...inFlow,
    ...slot.children.flatMap((child) => readFields(source, child, 'META.')),
  ];
}

/** Undefined for a plain value, whose source is read instead: YAML would make a map of any rule with ": ". */
function decode({ file, anchors, scalars }: Source, { value }: Slot): Node | undefined {
  if (!hasIndicator(value.text)) return undefined;
  const parsed = scalars.get(value.start);
  if (parsed) return parsed;
  const alone = parseAlone(file, value.text);
  const node = onlyNode(alone);
  if (isAlias(node)) return anchors.get(node.source);
  return alone.faults.length === 0 ? node : undefined;
}

function textOf(source: Source, slot: Slot): string {
  const node = decode(source, slot);
  if (isScalar(node)) return String(node.value ?? '');
  const { text } = slot.value;
  if (/^[|>]/.test(text)) return text.replace(/^[^\n]*/, '');
  if (hasIndicator(text)) return isSeq(node) && node.items.length === 0 ? '' : intendedText(text);
  return unwrap(plainValue(text).text).replace(/^(?:~|null)$/, '');
}

function toItems({ value }: Slot, written: string): Item[] {
  const text = written.trim().replace(/^“([\s\S]*)”$/, '$1');
  return text === '' ? [] : [{ start: value.start, end: endOf(value), text }];
}

function readText(source: Source, slot: Slot): Item[] {
  const parts = withNested(slot.children);
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first || !last) {
    const items = toItems(slot, textOf(source, slot));
    const [, firstLine] = /^[|>]/.test(slot.value.text) ? linesOf(slot.value) : [];
    return firstLine
      ? items.map((item) => ({ ...item, start: endOf(firstLine) - firstLine.text.trimStart().length }))
      : items;
  }
  const text = parts.map((part) => textOf(source, part)).join('\n');
  return [{ start: first.start, end: endOf(last.value), text }];
}

function readList(source: Source, slot: Slot): Item[] {
  if (slot.children.length > 0) return readItems(source, slot.children);
  const node = decode(source, slot);
  if (isSeq(node)) {
    const base = slot.value.text.startsWith('*') ? 0 : slot.value.start - 2;
    return node.items.filter(isScalar).map(({ range, value }) => ({
      start: base + (range?.[0] ?? 0),
      end: base + (range?.[1] ?? 0),
      text: String(value),
    }));
  }
  if (!/^[|>]/.test(slot.value.text)) return toItems(slot, textOf(source, slot));
  // A block of text in place of a list: an entry a line.
  return linesOf(slot.value)
    .slice(1)
    .flatMap((line) => {
      const text = line.text.trimStart().replace(/^- +/, '');
      return text.startsWith('#') ? [] : [{ start: endOf(line) - text.length, end: endOf(line), text }];
    });
}

function readItems(source: Source, slots: readonly Slot[], parent?: Item, caption?: string): Item[] {
  return slots.flatMap((slot) => {
    // A key in place of an item is a caption of the list below it, or an entry such as `price: positive`.
    if (slot.key !== undefined && slot.children.length > 0)
      return readItems(source, slot.children, parent, slot.key);
    const text = textOf(source, slot);
    const [own] = toItems(slot, slot.key === undefined ? text : `${slot.key}: ${collapseSpace(text)}`);
    const item = own && { ...own, parent, group: slot.comment ?? caption };
    return [...(item ? [item] : []), ...readItems(source, slot.children, item, caption)];
  });
}
