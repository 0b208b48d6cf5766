import type { Rule } from '../../../core/rule.ts';
import { clip, didYouMean, quote } from '../../../core/words.ts';
import type { Feature } from '../read/list.ts';
import { dependenciesOf, type FeaturesModel, placeIn } from '../read/model.ts';
import { reopening } from '../read/progress.ts';
import { listOf } from './examples.ts';

const WITH_DEPENDENCY = listOf({ id: 'orders' }, { dependencies: ['orders'] });
/** Finding the nearest id compares with every other, so a list of thousands gets only some suggestions. */
const MOST_SUGGESTIONS = 20;
const LONGEST_PATH_SHOWN = 50;

const shapeOf = (id: string): string => id.replace(/\d+/g, '0');

export const unknownDependency: Rule<FeaturesModel> = {
  id: 'features/unknown-dependency',
  level: 'error',
  summary: 'Independence: each dependency is a feature of the same list.',
  reason: 'A feature that waits for one that does not exist is never ready.',
  examples: { bad: listOf({ id: 'orders' }, { dependencies: ['order'] }), good: WITH_DEPENDENCY },
  *check(list) {
    const ids = list.features.flatMap((feature) => feature.id ?? []);
    // Other tools' lists name packages and phases in this field too. An id looks like the others, or stands among them.
    const shapes = new Set(ids.map(shapeOf));
    const isNumbered = ids.length > 0 && ids.every((id) => /\d/.test(id));
    const namesFeatures = list.features.some((feature) => dependenciesOf(feature, list.byName).length > 0);
    let reported = 0;
    for (const feature of list.features) {
      for (const { node, text } of feature.dependencies?.entries ?? []) {
        if (list.byName.has(text) || (node.type !== 'string' && node.type !== 'number')) continue;
        const problem = { ...placeIn(list, feature, node), subject: `${feature.name} ${text}` };
        if (ids.length === 0 && /^\d+$/.test(text)) {
          const message = `The dependency ${text} is not checked: the list has no ids, and positions may count from 0 or 1.`;
          yield { ...problem, message, certainty: 'not-checked' };
          continue;
        }
        // Where features have ids, other tools' lists use the field for remarks too: "The backend is deployed".
        if (!list.needsTests && ids.length > 0 && /\s|^(?:none|n\/a|-)?$/i.test(text)) {
          const message = `The dependency ${quote(text)} is not checked, because it is no id.`;
          yield { ...problem, message, cause: 'remark', certainty: 'not-checked' };
          continue;
        }
        const suggestion = reported++ < MOST_SUGGESTIONS ? didYouMean(text, ids) : '';
        const message = `${quote(feature.name)} depends on ${quote(text)}, which is not in the list.${suggestion}`;
        const isSure = list.needsTests || (isNumbered ? shapes.has(shapeOf(text)) : namesFeatures);
        yield {
          ...problem,
          message,
          fix: "Write an existing feature's id, or remove the dependency.",
          ...(!isSure && { certainty: 'doubtful' as const, cause: 'no id' }),
        };
      }
    }
  },
};

export const cycle: Rule<FeaturesModel> = {
  id: 'features/cycle',
  level: 'error',
  summary: 'Independence: dependencies form no cycle.',
  reason: 'No feature in a cycle can be built or tested first.',
  examples: {
    bad: listOf({ id: 'orders', dependencies: ['export'] }, { dependencies: ['orders'] }),
    good: WITH_DEPENDENCY,
  },
  *check(list) {
    for (const { members, from, to } of findCycles(list)) {
      const names = members.map((feature) => clip(feature.name));
      const shown = names.length > LONGEST_PATH_SHOWN ? [...names.slice(0, LONGEST_PATH_SHOWN), '…'] : names;
      yield {
        ...placeIn(list, to, to.dependencies?.node),
        message: `Found a dependency cycle: ${[...shown, names[0]].join(' -> ')}.`,
        subject: `${from.name} ${to.name}`,
        fix: `Remove one link, such as the dependency of ${quote(from.name)} on ${quote(to.name)}.`,
      };
    }
  },
};

export const failingDependency: Rule<FeaturesModel> = {
  id: 'features/failing-dependency',
  level: 'warning',
  summary: 'A feature that passes depends only on features that pass.',
  reason: 'After a regression, whatever is built on the failing feature may be broken too.',
  examples: {
    bad: listOf({ id: 'orders' }, { dependencies: ['orders'], passes: true }),
    good: WITH_DEPENDENCY,
  },
  *check(list) {
    for (const feature of list.features.filter((each) => each.passes)) {
      for (const dependency of dependenciesOf(feature, list.byName).filter((each) => !each.passes)) {
        yield {
          ...placeIn(list, feature, feature.dependencies?.node),
          message: `${quote(feature.name)} passes, but its dependency ${quote(dependency.name)} does not.`,
          subject: `${feature.name} ${dependency.name}`,
          fix: `Run its tests again, and write ${reopening(list.progress)} if they fail.`,
        };
      }
    }
  },
};

/** `from` depends on `to`, which closes the cycle. */
interface Cycle {
  members: Feature[];
  from: Feature;
  to: Feature;
}

/** A depth-first search with its own stack, since a chain can be as long as the list. */
export function* findCycles({ features, byName }: FeaturesModel): Iterable<Cycle> {
  const seen = new Set<Feature>();
  const trail: { feature: Feature; unvisited: Feature[] }[] = [];
  const depthOnTrail = new Map<Feature, number>();
  const enter = (feature: Feature): void => {
    seen.add(feature);
    depthOnTrail.set(feature, trail.length);
    trail.push({ feature, unvisited: [...new Set(dependenciesOf(feature, byName))].reverse() });
  };
  for (const start of features) {
    if (!seen.has(start)) enter(start);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const next = top.unvisited.pop();
      const depth = next && depthOnTrail.get(next);
      if (!next) {
        depthOnTrail.delete(top.feature);
        trail.pop();
      } else if (depth !== undefined) {
        const members = trail.slice(depth, depth + LONGEST_PATH_SHOWN + 1).map((step) => step.feature);
        yield { members, from: top.feature, to: next };
      } else if (!seen.has(next)) enter(next);
    }
  }
}
