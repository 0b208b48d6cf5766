import type { LoadContext } from '../../../core/format.ts';
import type { Place } from '../../../core/text-file.ts';
import { isEnglish } from '../../../english/language.ts';
import { type JsonNode, member, placeOf } from '../../../syntax/json.ts';
import {
  type Entry,
  type Feature,
  type FeatureList,
  FIELD_NAMES,
  mutableFields,
  readFeatureList,
} from './list.ts';
import { describeNonPath, findTestFile, looksLikeFile, type TestFile } from './test-files.ts';

export interface FeaturesModel extends FeatureList {
  /** False for the lists that have no `tests` field. */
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
  const file = await files.read(path);
  const list = file && readFeatureList(file);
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
    needsTests: profile === 'full',
    isEnglish: isEnglish(steps.map((step) => step.text).join('\n')),
    mutable: mutableFields(path, config),
    testFiles: new Map(await Promise.all(found)),
    byName: indexByName(list.features),
  };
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
