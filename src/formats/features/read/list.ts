import type { Config } from '../../../core/config.ts';
import { UnreadableFile } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { nameOf } from '../../../core/paths.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { type JsonDocument, type JsonNode, member, parseJson } from '../../../syntax/json.ts';
import { hasTestsField, mentionsListKey } from '../discover.ts';

/** Each tool has its own name for a field. The first that is present counts. */
export const FIELD_NAMES = {
  container: ['features', 'userStories', 'stories'],
  label: ['name', 'title', 'description'],
  steps: ['steps', 'acceptanceCriteria', 'acceptance_criteria'],
  tests: ['tests'],
  dependencies: ['dependencies', 'depends_on', 'dependsOn'],
} as const;

export interface Entry {
  node: JsonNode;
  text: string;
}

/** A field that should be an array. A lone value is read as its only entry. */
export interface ListField {
  key: string;
  node: JsonNode;
  entries: Entry[];
}

export interface Feature {
  node: JsonNode;
  id?: string;
  label: string;
  /** What messages call it: its id, else its label, else its position. */
  name: string;
  passes: boolean;
  steps?: ListField;
  tests?: ListField;
  dependencies?: ListField;
}

export interface FeatureList extends JsonDocument {
  /** The array of features. Absent only when the JSON is broken. */
  container?: JsonNode;
  /** Empty when the JSON is broken, since what the parser made of it is a guess. */
  features: Feature[];
}

/** Undefined for an unrelated file, such as feature flags. */
export function readFeatureList(file: TextFile): FeatureList | undefined {
  if (!mentionsListKey(file)) return undefined;
  const document = parseJson(file);
  return document.faults.length > 0 ? { ...document, features: [] } : listIn(document);
}

/** The features of a document. If it has faults, they are as many as the parser could guess. */
export function listIn(document: JsonDocument): FeatureList | undefined {
  const { file } = document;
  const markers = hasTestsField(file.path) ? ['passes', 'steps'] : ['passes'];
  const containers = [document.root, ...FIELD_NAMES.container.map((key) => member(document.root, key))];
  const isFeature = (node: JsonNode): boolean => markers.some((key) => member(node, key));
  const container = containers.find((node) => node?.type === 'array' && node.children?.some(isFeature));
  if (!container?.children) return undefined;
  if (container.children.length > LIMITS.features) {
    const message = `Found ${container.children.length} features; the limit is ${LIMITS.features}.`;
    throw new UnreadableFile(file.path, message);
  }
  return { ...document, container, features: container.children.map(readFeature) };
}

/** The fields that anyone may change without approval. A dot leads to a nested field. */
export function mutableFields(path: string, config: Config): string[] {
  return ['passes', ...(nameOf(path) === 'prd.json' ? ['notes'] : []), ...config.guard.mutableFields];
}

function readFeature(node: JsonNode, index: number): Feature {
  const id = scalarText(member(node, 'id')) || undefined;
  const label = FIELD_NAMES.label.map((key) => scalarText(member(node, key))).find(Boolean) ?? '';
  return {
    node,
    id,
    label,
    name: id ?? (label || `feature ${index + 1}`),
    passes: member(node, 'passes')?.value === true,
    steps: readListField(node, FIELD_NAMES.steps),
    tests: readListField(node, FIELD_NAMES.tests),
    dependencies: readListField(node, FIELD_NAMES.dependencies),
  };
}

function readListField(feature: JsonNode, keys: readonly string[]): ListField | undefined {
  for (const key of keys) {
    const node = member(feature, key);
    if (!node || node.type === 'null') continue;
    const values = node.type === 'array' ? (node.children ?? []) : [node];
    return { key, node, entries: values.map((value) => ({ node: value, text: textIn(value) })) };
  }
  return undefined;
}

function scalarText(node: JsonNode | undefined): string {
  return node?.type === 'string' || node?.type === 'number' ? String(node.value).trim() : '';
}

/** Some tools write a step as an object, such as an action with its expected result. */
function textIn(node: JsonNode): string {
  if (node.type !== 'object') return scalarText(node);
  const texts = (node.children ?? []).map((property) => scalarText(property.children?.[1]));
  return texts.filter(Boolean).join(' ');
}
