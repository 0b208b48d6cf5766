import { getNodeValue } from 'jsonc-parser';
import type { FeatureList } from './list.ts';

export interface Definition {
  features: unknown[];
  /** The top level, with an empty array where the features are. */
  rest: unknown;
}

/** A list's data without its mutable fields, which are dropped from each feature and from the top level. */
export function definitionOf(list: FeatureList, mutable: readonly string[]): Definition | undefined {
  if (!list.root || !list.container) return undefined;
  const rest: unknown = getNodeValue(list.root);
  const containerKey = list.container.parent?.children?.[0]?.value as string | undefined;
  const container = containerKey === undefined ? rest : (rest as Record<string, unknown>)[containerKey];
  const features = (container as unknown[]).splice(0);
  for (const field of mutable) {
    const path = field.split('.');
    for (const feature of features) drop(feature, path);
    // A top-level `passes` is no feature's, and the list itself is never mutable.
    if (field !== 'passes' && path[0] !== containerKey) drop(rest, path);
  }
  return { features, rest };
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
