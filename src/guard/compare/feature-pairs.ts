import { repeats } from '../../core/collections.ts';
import type { Feature, FeatureList } from '../../formats/features/read/list.ts';
import { canonical, isObject } from './fingerprint.ts';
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

/**
 * For each feature, the index of the one that it surely is in the older list. Progress belongs only to that one.
 * An id alone does not tell, since a replacement can keep it and an insertion can shift it.
 */
export function sameFeatures({ before, after }: FeaturePairs): Origins {
  const unique = (keyOf: (each: Defined) => string | undefined) => {
    const repeated = new Set(
      [before, after].flatMap((side) => [...repeats(side, keyOf)].map(({ repeat }) => keyOf(repeat))),
    );
    return (each: Defined): string | undefined => (repeated.has(keyOf(each)) ? undefined : keyOf(each));
  };
  const [label, steps] = [unique(({ feature }) => feature.label || undefined), unique(stepsOf)];
  return matchItems(before, after, {
    content: (each) => each.content,
    likenesses: [
      ({ data }) => (isObject(data) ? canonical({ ...data, id: undefined }) : undefined),
      label,
      (each) => steps(each) && `${each.feature.id} ${steps(each)}`,
      ({ feature }) => (feature.id && feature.label ? `${feature.id} ${feature.label}` : undefined),
    ],
    isRewrite: () => false,
  });
}

export function lineageOf(list: FeatureList, pairs: FeaturePairs): Lineage {
  const { before, after, origins } = pairs;
  const same = sameFeatures(pairs);
  const earlier = after.map(({ content }, index) => {
    const old = before[same[index] ?? -1];
    if (old) return { passed: old.feature.passes, isEdited: old.content !== content };
    return origins[index] === undefined ? undefined : { passed: false, isEdited: true };
  });
  return { list, earlier };
}
