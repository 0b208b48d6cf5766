import { groupBy, remember } from '../../core/collections.ts';
import type { SpecName } from '../citations/spec-names.ts';
import type { Declaration } from './outline.ts';

export interface SourcePlace {
  owner: Declaration | undefined;
  /** The first line of its comment or title, from 0. */
  passage: number;
  /** Of its own line, from 0. */
  index: number;
}

export interface NamedSpecs {
  /** The specs that the file names nearest to an id. */
  specNames: string[];
  /** A label or the id's own line names them, and not just some sentence nearby. */
  isStated: boolean;
}

export type PlacedName = SpecName & SourcePlace;

/**
 * Gives the specs that an id may belong to. A name on its own line decides. Otherwise the search goes outwards: its
 * comment, its test, the suites around that, the top of the file. It ends at the first label, and takes along the
 * names that it met in sentences. A file's top that names a spec only in passing must agree with the rest of the file.
 */
export function namesAround(
  names: readonly PlacedName[],
  firstTestIndex: number,
): (place: SourcePlace) => NamedSpecs {
  const isLabel = ({ form }: PlacedName): boolean => form === 'label';
  const general = names.filter(({ form }) => form !== 'aside');
  const byLine = groupBy(names, ({ index }) => index);
  const byPassage = groupBy(general, ({ passage }) => passage);
  const byOwner = groupBy(general, ({ owner }) => owner);
  const atTop = general.filter(({ owner, index }) => !owner && index < firstTestIndex);
  const distinct = (group: readonly PlacedName[]): string[] => [...new Set(group.map(({ name }) => name))];
  const [topLabels, labels] = [distinct(atTop.filter(isLabel)), distinct(general.filter(isLabel))];
  const ofFile = topLabels.length > 0 ? topLabels : atTop.length > 0 ? distinct(general) : labels;

  const around = ({ owner, passage }: SourcePlace): string[] => {
    const rings = [byPassage.get(passage) ?? []];
    for (let test = owner; test; test = test.parent) rings.push(byOwner.get(test) ?? []);
    const met: PlacedName[] = [];
    for (const ring of rings) {
      if (ring.some(isLabel)) return distinct([...met, ...ring.filter(isLabel)]);
      met.push(...ring);
    }
    return met.length > 0 ? [...new Set([...distinct(met), ...topLabels])] : ofFile;
  };
  const ofPassage = new Map<number, string[]>();
  return (place) => {
    const onLine = byLine.get(place.index);
    const specNames = onLine ? distinct(onLine) : remember(ofPassage, place.passage, () => around(place));
    return { specNames, isStated: !!onLine || specNames.some((name) => labels.includes(name)) };
  };
}
