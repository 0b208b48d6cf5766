import type { Finding } from '../core/finding.ts';
import type { Place } from '../core/text-file.ts';
import { quote } from '../core/words.ts';
import type { Feature, FeatureList } from '../formats/features/list.ts';
import { dependenciesOf, indexByName, placeIn } from '../formats/features/model.ts';
import { member } from '../syntax/json.ts';
import type { ListComparison } from './compare-list.ts';
import { guardFinding } from './findings.ts';
import { someNames } from './list-edits.ts';
import { MANY_FLIPS } from './rules.ts';

type Paired = NonNullable<ListComparison['paired']>;

/** What there is to say about the features that pass now, and did in no parent. Each pairing is with one parent. */
export function flipFindings(first: Paired, others: readonly Paired[]): Finding[] {
  const { list } = first;
  const flips = first.pairs.after.flatMap(({ feature, content }, index) => {
    const earlier = [first, ...others].flatMap(({ pairs }) => pairs.before[pairs.origins[index] ?? -1] ?? []);
    if (!feature.passes || earlier.some((old) => old.feature.passes)) return [];
    return [{ feature, isEdited: earlier.length > 0 && earlier.every((old) => old.content !== content) }];
  });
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
          fix: `Finish ${quote(dependency.name)} first, and until then write "passes": false here.`,
        }),
      ),
  );
}

function atPasses(list: FeatureList, feature: Feature): Place {
  return placeIn(list, feature, member(feature.node, 'passes'));
}
