import type { Finding } from '../../core/finding.ts';
import { MANY_FLIPS } from '../../core/limits.ts';
import type { Place } from '../../core/text-file.ts';
import { quote } from '../../core/words.ts';
import type { Feature, FeatureList } from '../../formats/features/read/list.ts';
import { dependenciesOf, indexByName, placeIn } from '../../formats/features/read/model.ts';
import { reopening } from '../../formats/features/read/progress.ts';
import type { Lineage } from '../compare/feature-pairs.ts';
import { someNames } from '../compare/list-edits.ts';
import { guardFinding } from './findings.ts';

/** The features that pass now, and did in no parent. There is a lineage for each parent that has the list. */
export function flippedIn(
  list: FeatureList,
  lineages: readonly Lineage[],
): { feature: Feature; isEdited: boolean }[] {
  return list.features.flatMap((feature, index) => {
    const earlier = lineages.flatMap((lineage) => lineage.earlier[index] ?? []);
    if (!feature.passes || earlier.some((old) => old.passed)) return [];
    return [{ feature, isEdited: earlier.length > 0 && earlier.every((old) => old.isEdited) }];
  });
}

export function reopenedIn(list: FeatureList, lineages: readonly Lineage[]): Feature[] {
  return list.features.filter((feature, index) => {
    const earlier = lineages.flatMap((lineage) => lineage.earlier[index] ?? []);
    return !feature.passes && earlier.length > 0 && earlier.every((old) => old.passed);
  });
}

export function flipFindings(list: FeatureList, lineages: readonly Lineage[]): Finding[] {
  const flips = flippedIn(list, lineages);
  const features = flips.map(({ feature }) => feature);
  const findings = unmetDependencies(list, features);
  for (const { feature } of flips.filter(({ isEdited }) => isEdited)) {
    const message = `${quote(feature.name)} is edited and set to pass in the same change.`;
    findings.push(
      guardFinding('guard/edited-pass', 'warning', {
        ...atPasses(list, feature),
        message,
        subject: feature.name,
      }),
    );
  }
  if (features[0] && features.length >= MANY_FLIPS) {
    const message = `${features.length} features are set to pass at once: ${someNames(features)}.`;
    findings.push(
      guardFinding('guard/many-passes', 'warning', {
        ...atPasses(list, features[0]),
        message,
        subject: 'many',
      }),
    );
  }
  return findings;
}

export function unmetDependencies(list: FeatureList, passing: readonly Feature[]): Finding[] {
  const byName = indexByName(list.features);
  return passing.flatMap((feature) =>
    [...new Set(dependenciesOf(feature, byName))]
      .filter((dependency) => !dependency.passes)
      .map((dependency) =>
        guardFinding('guard/unmet-dependency', 'error', {
          ...atPasses(list, feature),
          message: `${quote(feature.name)} is set to pass, but its dependency ${quote(dependency.name)} does not pass.`,
          subject: `${feature.name} ${dependency.name}`,
          fix: `Finish ${quote(dependency.name)} first, and until then write ${reopening(list.progress)} here.`,
        }),
      ),
  );
}

function atPasses(list: FeatureList, feature: Feature): Place {
  return placeIn(list, feature, feature.progress);
}
