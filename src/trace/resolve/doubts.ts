import type { PlacedCitation } from '../annotations.ts';
import type { Resolution, Resolver } from './resolver.ts';

/**
 * Resolves the citations of one file together, since they can refute what nothing in it states:
 * - That only one spec has a `14.1` proves little where the `10.1` beside it is ambiguous. Its spec may be gone.
 * - A spec that a sentence mentions is not what the file is about, if it lacks one of the ids.
 */
export function resolveTogether(
  citations: readonly PlacedCitation[],
  path: string,
  resolver: Resolver,
): Map<PlacedCitation, Resolution> {
  const all = citations.map((citation) => {
    const { scope, isStated, specNames, form, id } = citation;
    const resolution = resolver.resolve(citation, path);
    const isMentioned = specNames.length > 0;
    const isGuess = !scope && !isStated && form !== 'possible';
    // Ids such as REQ-PAY-1 and 1.1 come from different files, and say nothing about each other.
    const guess = isGuess ? [...specNames, id.replace(/\d.*/, '')].join(' ') : undefined;
    const refutes = resolution.kind === (isMentioned ? 'orphaned' : 'ambiguous');
    return { citation, resolution, guess, refutes };
  });
  const refuted = new Set(all.filter(({ refutes }) => refutes).map(({ guess }) => guess));
  return new Map(
    all.map(({ citation, resolution, guess }) => {
      const isDoubted = resolution.kind === 'found' && guess !== undefined && refuted.has(guess);
      return [citation, isDoubted ? { kind: 'ambiguous', specs: resolution.specs } : resolution];
    }),
  );
}
