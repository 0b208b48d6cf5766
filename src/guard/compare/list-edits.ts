import type { Located } from '../../core/finding.ts';
import { clip, collapseSpace, plural, quote, someOf } from '../../core/words.ts';
import { locate } from '../../engine/findings.ts';
import type { Feature, FeatureList } from '../../formats/features/read/list.ts';
import { placeIn } from '../../formats/features/read/model.ts';
import { nearestPlace, placeOf } from '../../syntax/json.ts';
import { bookkeepingField } from './bookkeeping.ts';
import type { GuardedEdit } from './change.ts';
import { dataEdits, dataLines, orderFingerprint } from './data-edits.ts';
import { type Defined, type FeaturePairs, stepsOf } from './feature-pairs.ts';
import { fingerprint } from './fingerprint.ts';
import { type DefinedList, hiddenBy } from './list-version.ts';
import { movedIndexes, removedIndexes } from './match.ts';

const NAMES_SHOWN = 6;
/** A list counts as replaced when fewer than this share of its features can be recognised. */
const SURVIVING_SHARE = 0.1;

function nameOfFeature(feature: Feature): string {
  return clip(collapseSpace(feature.name));
}

export function someNames(features: readonly Feature[]): string {
  return someOf(
    features.map(({ name }) => name),
    NAMES_SHOWN,
  );
}

export function listEdits(
  old: DefinedList,
  now: DefinedList,
  pairs: FeaturePairs,
  mutable: readonly string[],
): GuardedEdit[] {
  const { file } = now;
  const topLevel = dataEdits([file.path], old.definition.rest, now.definition.rest).map(
    ({ text, at, fingerprint, ...rest }) => ({
      ...rest,
      message: `top level: ${text}`,
      place: locate(nearestPlace(file, now.root, at)),
      fingerprints: [fingerprint],
      bookkeeping: bookkeepingField(at),
    }),
  );
  const duplicates = now.duplicateKeys.map((key) => ({
    message: `the key ${quote(key.value)} is written twice, which hides its first value`,
    place: locate(placeOf(file, key)),
    fingerprints: [fingerprint([file.path, 'hidden'], undefined, hiddenBy(key, now, mutable))],
  }));
  const hadDuplicates = old.duplicateKeys.length === duplicates.length;
  return [...topLevel, ...featureEdits(now, pairs), ...(hadDuplicates ? [] : duplicates)];
}

function featureEdits(list: FeatureList, { before, after, origins }: FeaturePairs): GuardedEdit[] {
  const scope = [list.file.path, 'feature'];
  const placeNear = (index: number): Located => {
    const near = after[Math.min(index, after.length - 1)] as Defined;
    return locate(placeIn(list, near.feature));
  };
  const titled = ({ feature }: Defined, event: string): string =>
    `${nameOfFeature(feature)}: ${event}${feature.id && feature.label ? `: ${quote(feature.label)}` : ''}`;

  const removals = removedIndexes(origins, before.length).map((index): GuardedEdit => {
    const gone = before[index] as Defined;
    return {
      message: titled(gone, 'feature removed'),
      details: dataLines(gone.data),
      place: placeNear(index),
      fingerprints: [fingerprint(scope, gone.data, undefined)],
    };
  });
  const others = after.flatMap((now, index): GuardedEdit[] => {
    const old = before[origins[index] ?? -1];
    if (old?.content === now.content) return [];
    const whole = fingerprint(scope, old?.data, now.data);
    if (!old) {
      const event = now.feature.passes ? 'feature added, already passing' : 'feature added';
      return [
        {
          message: titled(now, event),
          details: dataLines(now.data),
          place: placeNear(index),
          fingerprints: [whole],
          additions: [whole],
        },
      ];
    }
    const edits = dataEdits([...scope, old.feature.id ?? old.feature.label], old.data, now.data);
    const addition = fingerprint(scope, undefined, now.data);
    return edits.map((edit) => ({
      message: `${nameOfFeature(old.feature)}: ${edit.text}`,
      place: locate(nearestPlace(list.file, now.feature.node, edit.at)),
      details: edit.details,
      isReorder: edit.isReorder,
      fingerprints: [edit.fingerprint, whole],
      additions: [...(edit.additions ?? []), addition],
      bookkeeping: bookkeepingField(edit.at),
    }));
  });

  const moved = movedIndexes(origins);
  if (moved.length === 0) return [...removals, ...others];
  const featureAt = (index: number): Feature => (before[index] as Defined).feature;
  const reorder: GuardedEdit = {
    isReorder: true,
    details: moved.length > NAMES_SHOWN ? moved.map((index) => featureAt(index).name) : undefined,
    message: `features reordered; they now run ${someNames(moved.map(featureAt))}`,
    place: placeNear(origins.indexOf(moved[0])),
    fingerprints: [orderFingerprint(scope, moved, (index) => featureAt(index).name)],
  };
  return [...removals, ...others, reorder];
}

/** The next plan often reuses the ids of the last, so only a label or the steps show that a feature survives. */
export function replacementSummary({ before, after, origins }: FeaturePairs): string | undefined {
  const survivors = after.filter((now, index) => {
    const old = before[origins[index] ?? -1];
    if (!old) return false;
    const hasSameLabel = now.feature.label !== '' && now.feature.label === old.feature.label;
    return old.content === now.content || hasSameLabel || (stepsOf(now) && stepsOf(now) === stepsOf(old));
  });
  if (
    Math.max(before.length, after.length) < 2 ||
    survivors.length >= Math.min(before.length, after.length) * SURVIVING_SHARE
  )
    return undefined;
  const open = before.filter(({ feature }) => !feature.passes).length;
  const arrivals = someNames(after.map(({ feature }) => feature));
  return `the whole list was replaced: ${plural(before.length, 'feature')} (${open} not passing yet) gave way to ${after.length}: ${arrivals}`;
}
