import type { Feature, FeatureList } from '../../formats/features/read/list.ts';
import { canonical } from './fingerprint.ts';
import type { DefinedList } from './list-version.ts';
import { matchItems, type Origins } from './match.ts';

/** A feature beside its data without the mutable fields. */
export interface Defined {
  feature: Feature;
  data: unknown;
  content: string;
}

export interface FeaturePairs {
  before: Defined[];
  after: Defined[];
  origins: Origins;
}

export function stepsOf({ feature }: Defined): string | undefined {
  return feature.steps?.entries.map((entry) => entry.text).join('\n') || undefined;
}

/** Matches features by id, and by content where they have none or it was changed. */
export function pairFeatures(old: DefinedList, now: DefinedList): FeaturePairs {
  const define = (list: DefinedList): Defined[] => {
    const { features } = list.definition;
    return list.features.map((feature, index) => ({
      feature,
      data: features[index],
      content: canonical(features[index]),
    }));
  };
  const [before, after] = [define(old), define(now)];
  const origins = matchItems(before, after, {
    content: (each) => each.content,
    likenesses: [({ feature }) => feature.id, ({ feature }) => feature.label || undefined, stepsOf],
    isRewrite: (left, right) => left.feature.id === undefined && right.feature.id === undefined,
  });
  return { before, after, origins };
}

/** A list, and for each of its features how it stood in an earlier version, if it was there. */
export interface Lineage {
  list: FeatureList;
  earlier: ({ passed: boolean; isEdited: boolean } | undefined)[];
}

export function lineageOf(list: FeatureList, { before, after, origins }: FeaturePairs): Lineage {
  const earlier = after.map(({ content }, index) => {
    const old = before[origins[index] ?? -1];
    return old && { passed: old.feature.passes, isEdited: old.content !== content };
  });
  return { list, earlier };
}
