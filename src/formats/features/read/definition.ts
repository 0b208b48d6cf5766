import { getNodePath, getNodeValue, type JSONPath } from 'jsonc-parser';
import type { FeatureList } from './list.ts';
import { PASSES } from './progress.ts';

export interface Definition {
  features: unknown[];
  /** The top level, with an empty array where the features are. */
  rest: unknown;
}

/** A list's data without its progress and its mutable fields, which are dropped from the top level too. */
export function definitionOf(list: FeatureList, mutable: readonly string[]): Definition | undefined {
  if (!list.root || list.containers.length === 0) return undefined;
  const rest: unknown = getNodeValue(list.root);
  const valueAt = (path: JSONPath): unknown =>
    path.reduce((value, key) => (value as Record<string, unknown>)[key], rest);
  const paths = list.containers.map(getNodePath);
  const features = paths.flatMap((path) => (valueAt(path) as unknown[]).splice(0));
  const progress = [list.progress.key];
  for (const [index, feature] of features.entries())
    if (!list.features[index]?.isDropped) drop(feature, progress);
  // A phase records its progress as its features do.
  for (const path of paths.filter(({ length }) => length > 1)) drop(valueAt(path.slice(0, -1)), progress);
  for (const field of mutable) {
    for (const feature of features) drop(feature, field.split('.'));
    if (isTopLevelField(list, field)) drop(rest, field.split('.'));
  }
  return { features, rest };
}

/** A top-level `passes` is no feature's, and the list itself is never mutable. */
export function isTopLevelField({ containers }: FeatureList, field: string): boolean {
  return (
    field !== PASSES.key && containers.every((container) => getNodePath(container)[0] !== field.split('.')[0])
  );
}

function drop(value: unknown, [key = '', ...rest]: readonly string[]): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return;
  const object = value as Record<string, unknown>;
  if (rest.length > 0) drop(object[key], rest);
  // A holder that only ever held mutable fields comes and goes with them.
  const held = object[key];
  const isLeftEmpty = typeof held === 'object' && held !== null && Object.keys(held).length === 0;
  if (rest.length === 0 || isLeftEmpty) delete object[key];
}
