import type { Finding } from '../core/finding.ts';
import { quote } from '../core/words.ts';
import type { Feature } from '../formats/features/list.ts';
import { dependenciesOf, indexByName, placeIn } from '../formats/features/model.ts';
import { member } from '../syntax/json.ts';
import type { ListComparison } from './compare-list.ts';
import { guardFinding } from './findings.ts';
import { someNames } from './list-edits.ts';
import { MANY_FLIPS } from './rules.ts';

type Paired = NonNullable<ListComparison['paired']>;

/** What there is to say about the features that pass now, and did in no parent. Each pairing is with one parent. */
export function flipFindings(first: Paired, others: readonly Paired[]): Finding[] {
  const { list, pairs } = first;
  const passedIn = ({ before, origins }: Paired['pairs'], index: number): boolean =>
    before[origins[index] ?? -1]?.feature.passes === true;
  const flipped = pairs.after.flatMap(({ feature, content }, index) => {
    if (!feature.passes || [first, ...others].some((each) => passedIn(each.pairs, index))) return [];
    const earlier = [first, ...others].flatMap(
      (each) => each.pairs.before[each.pairs.origins[index] ?? -1] ?? [],
    );
    return [{ feature, isEdited: earlier.length > 0 && earlier.every((old) => old.content !== content) }];
  });
  const at = (feature: Feature) => placeIn(list, feature, member(feature.node, 'passes'));
  const byName = indexByName(list.features);

  const findings = flipped.flatMap(({ feature, isEdited }) => [
    ...[...new Set(dependenciesOf(feature, byName))]
      .filter((dependency) => !dependency.passes)
      .map((dependency) =>
        guardFinding('guard/unmet-dependency', 'error', {
          ...at(feature),
          message: `${quote(feature.name)} is set to pass, but its dependency ${quote(dependency.name)} does not pass.`,
          subject: `${feature.name} ${dependency.name}`,
          fix: `Finish ${quote(dependency.name)} first, and until then write "passes": false here.`,
        }),
      ),
    ...(isEdited
      ? [
          guardFinding('guard/edited-pass', 'warning', {
            ...at(feature),
            message: `${quote(feature.name)} is edited and set to pass in the same change.`,
            subject: feature.name,
          }),
        ]
      : []),
  ]);
  const features = flipped.map(({ feature }) => feature);
  if (features[0] && features.length >= MANY_FLIPS) {
    const message = `${features.length} features are set to pass at once: ${someNames(features)}.`;
    findings.push(
      guardFinding('guard/many-passes', 'warning', { ...at(features[0]), message, subject: 'many' }),
    );
  }
  return findings;
}
