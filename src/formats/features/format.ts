import { isDeepStrictEqual } from 'node:util';
import type { Finding, Progress } from '../../core/finding.ts';
import type { FeatureNode, Format } from '../../core/format.ts';
import { clip } from '../../core/words.ts';
import { definitionOf } from './read/definition.ts';
import type { Entry } from './read/list.ts';
import { dependenciesOf, type FeaturesModel, loadFeatures } from './read/model.ts';
import { featuresMarkdown } from './report.ts';
import { featuresRules } from './rules/index.ts';
import { starter } from './starter.ts';

/** Faults that setting `passes` or adding a file can mend, which takes no approval. */
const MENDABLE_BY_ANYONE = ['features/missing-test', 'features/passes'];
const READY_SHOWN = 5;

function featureNodes({ file, features, byName }: FeaturesModel): FeatureNode[] {
  const indexes = new Map(features.map((feature, index) => [feature, index]));
  return features.map((feature) => {
    const needed = [...new Set(dependenciesOf(feature, byName))];
    const isMet = ({ text }: Entry): boolean => byName.get(text)?.passes === true;
    const open =
      !feature.isDropped && (feature.dependencies?.entries.every(isMet) ?? true) ? 'ready' : 'waiting';
    const dependencies = needed.flatMap((each) => indexes.get(each) ?? []);
    return {
      name: feature.name,
      label: feature.label,
      line: file.lineAt(feature.node.offset),
      state: feature.passes ? 'passing' : open,
      dependencies,
    };
  });
}

function progress(model: FeaturesModel): Progress {
  const nodes = featureNodes(model);
  const ready = nodes.filter(({ state }) => state === 'ready');
  return {
    features: { done: nodes.filter(({ state }) => state === 'passing').length, total: nodes.length },
    ready: ready.slice(0, READY_SHOWN).map(({ name }) => clip(name)),
  };
}

/** An agent may not touch the definition, so its old faults must not stop a commit that leaves it alone. */
function excuses(before: FeaturesModel, after: FeaturesModel): (finding: Finding) => boolean {
  const definition = definitionOf(after, after.mutable);
  const isUntouched =
    definition !== undefined && isDeepStrictEqual(definition, definitionOf(before, after.mutable));
  return (finding) => isUntouched && !MENDABLE_BY_ANYONE.includes(finding.rule);
}

export const featuresFormat: Format<FeaturesModel> = {
  rules: featuresRules,
  load: loadFeatures,
  progress,
  features: featureNodes,
  excuses,
  markdown: featuresMarkdown,
  starter,
};
