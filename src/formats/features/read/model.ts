import { UnreadableFile } from '../../../core/errors.ts';
import type { LoadContext } from '../../../core/format.ts';
import { type Place, TextFile } from '../../../core/text-file.ts';
import { isEnglish } from '../../../english/language.ts';
import { type JsonNode, member, placeOf } from '../../../syntax/json.ts';
import { isNamedList } from '../discover.ts';
import {
  type Entry,
  type Feature,
  type FeatureList,
  FIELD_NAMES,
  mutableFields,
  readFeatureList,
} from './list.ts';
import { PASSES } from './progress.ts';
import type { StrayStories } from './stray-stories.ts';
import { readStrayStories } from './stray-stories.ts';
import { describeNonPath, findTestFile, looksLikeFile, type TestFile } from './test-files.ts';

export interface FeaturesModel extends FeatureList, Partial<Pick<StrayStories, 'strayStories'>> {
  /** Only features.json with `passes` has a fixed shape. Other lists need no `tests` field. */
  needsTests: boolean;
  isEnglish: boolean;
  mutable: string[];
  /** Looked up only where the answer matters, so that writing a test does not retire the verdict. */
  testFiles: Map<Entry, TestFile>;
  /** By id, and by label where no id is the same. */
  byName: Map<string, Feature>;
}

export async function loadFeatures(path: string, context: LoadContext): Promise<FeaturesModel | undefined> {
  const { files, config, profile } = context;
  const isNamed = isNamedList(path, config);
  const file = await files.read(path).catch((error) => {
    if (isNamed || !isUnrelated(error)) throw error;
    return undefined;
  });
  const list = file && (readFeatureList(file, isNamed) ?? readStrayStories(file));
  if (!list) return undefined;

  const worthFinding = list.features.flatMap((feature) =>
    pathEntries(feature).filter(
      ({ text }) => !describeNonPath(text, path) && (feature.passes || !looksLikeFile(text)),
    ),
  );
  const found = worthFinding.map(
    async (entry) => [entry, await findTestFile(entry.text, path, files)] as const,
  );
  const steps = list.features.flatMap((feature) => feature.steps?.entries ?? []);
  return {
    ...list,
    needsTests:
      profile === 'full' && list.progress === PASSES && list.features.some(({ progress }) => progress),
    isEnglish: isEnglish(steps.map((step) => step.text).join('\n')),
    mutable: mutableFields(path, config),
    testFiles: new Map(await Promise.all(found)),
    byName: indexByName(list.features),
  };
}

/** A file past the size limit, such as a map's GeoJSON, is told from a list by how it starts. */
function isUnrelated(error: unknown): boolean {
  if (!(error instanceof UnreadableFile) || error.start === undefined) return false;
  return readFeatureList(new TextFile(error.path, error.start)) === undefined;
}

/** The cause of a fault that these features have, if so many have it that it is how the list is written. */
export function habitOf({ features }: FeatureList, faulty: readonly Feature[]): string | undefined {
  return faulty.length * 2 > features.length ? 'habit' : undefined;
}

/** The entries of `tests` that are strings. */
export function pathEntries(feature: Feature): Entry[] {
  return feature.tests?.entries.filter((entry) => entry.node.type === 'string') ?? [];
}

export function indexByName(features: readonly Feature[]): Map<string, Feature> {
  const lastFirst = features.toReversed();
  return new Map([
    ...lastFirst.flatMap((feature) => (feature.label ? [[feature.label, feature] as const] : [])),
    ...lastFirst.flatMap((feature) => (feature.id ? [[feature.id, feature] as const] : [])),
  ]);
}

/** The features that this one depends on, leaving out names that lead nowhere. */
export function dependenciesOf(feature: Feature, byName: ReadonlyMap<string, Feature>): Feature[] {
  return feature.dependencies?.entries.flatMap((entry) => byName.get(entry.text) ?? []) ?? [];
}

/** Where to report on a feature: at the given value, else at whatever names the feature. */
export function placeIn({ file }: FeatureList, feature: Feature, node?: JsonNode): Place {
  const shown = node ?? ['id', ...FIELD_NAMES.label].map((key) => member(feature.node, key)).find(Boolean);
  return shown ? placeOf(file, shown) : { file, start: feature.node.offset };
}
