import { groupBy, remember } from '../../core/collections.ts';
import { CONFIG_FILE, type Config } from '../../core/config.ts';
import { isUnderGlobs } from '../../core/globs.ts';
import type { AnnotatedTest, PlacedCitation } from '../annotations.ts';
import type { RequirementItem } from '../requirements/item.ts';
import { pathReader } from './paths.ts';
import { keyOf, type Spec, specFinder } from './specs.ts';

export type Resolution =
  | { kind: 'found'; items: RequirementItem[]; specs: Spec[] }
  /** `specs` are those that it was looked for in, where something named them. */
  | { kind: 'orphaned' | 'ambiguous' | 'archived' | 'unread' | 'broad' | 'unmatched'; specs: Spec[] }
  | { kind: 'unknown-spec'; name: string; namedBy: string };

interface Choice {
  specs: Spec[];
  /** Nothing names these specs, but they name the test. */
  arePlanners?: boolean;
  unknown?: Extract<Resolution, { kind: 'unknown-spec' }>;
}

export interface Resolver {
  /** The specs that a citation is said to be about, by itself, its file, the config, its path or their own plans. */
  choose(citation: PlacedCitation, path: string): Choice;
  resolve(citation: PlacedCitation, path: string): Resolution;
}

/** The kinds of id that start again in every spec. */
const COMMON_ID = /^(?:us|n?fr-|sc-)?\d/;

/** The first thing that names a spec decides. An id that this spec lacks is never looked for in another. */
export function resolverOf(
  specs: readonly Spec[],
  mapping: Config['trace']['tests'],
  tests: readonly AnnotatedTest[],
  planners: ReadonlyMap<string, ReadonlySet<Spec>>,
): Resolver {
  const find = specFinder(specs);
  const inPath = pathReader(specs, find, tests, planners);
  const pairs = specs.flatMap((spec) => [...spec.ids.keys()].map((key) => ({ key, spec })));
  const byId = groupBy(pairs, ({ key }) => key);
  const mapped = Object.entries(mapping).map(([glob, names]) => ({ globs: [glob], names: [names].flat() }));
  const byPath = new Map<string, Choice>();

  // Specs get deleted while their tests stay. Once a test names one that is gone, "only one spec has it" proves nothing.
  const stated = tests.flatMap(({ citations }) => citations.filter(({ isStated }) => isStated));
  const gone = [...new Set(stated.flatMap(({ specNames }) => specNames))].filter(
    (name) => find(name).length === 0,
  );
  // Beside a project's only spec, one unknown name may be a slip, and "Feature: Sign in" may be no spec's name.
  const areSomeGone =
    specs.length > 1 ? gone.length > 0 : gone.filter((name) => /^\S+-\S+$/.test(name)).length > 1;

  const named = (names: readonly string[], namedBy: string): Choice => {
    const name = names.find((each) => find(each).length === 0);
    const unknown = name === undefined ? undefined : ({ kind: 'unknown-spec', name, namedBy } as const);
    return { specs: [...new Set(names.flatMap(find))], unknown };
  };
  const choose: Resolver['choose'] = ({ scope, specNames }, path) => {
    if (scope || specNames.length > 0) return named(scope ? [scope] : specNames, 'This file');
    return remember(byPath, path, () => {
      const entry = mapped.findLast(({ globs }) => isUnderGlobs(path, globs));
      if (entry) return named(entry.names, `"trace.tests" in ${CONFIG_FILE}`);
      const byName = inPath(path);
      return byName.length > 0
        ? { specs: byName }
        : { specs: [...(planners.get(path) ?? [])], arePlanners: true };
    });
  };

  const resolve: Resolver['resolve'] = (citation, path) => {
    const choice = choose(citation, path);
    if (choice.unknown) return choice.unknown;
    if (citation.isUnmatched) return { kind: 'unmatched', specs: choice.specs };
    const key = keyOf(citation.id);
    const everywhere = (byId.get(key) ?? []).map(({ spec }) => spec);
    const chosen = choice.arePlanners && !COMMON_ID.test(key) ? [] : choice.specs;
    const holders = chosen.length > 0 ? chosen.filter(({ ids }) => ids.has(key)) : everywhere;
    // Another spec may have added to a test file without planning it.
    if (choice.arePlanners && holders.length === 0 && everywhere.length > 0)
      return { kind: 'ambiguous', specs: everywhere };
    const meant = holders.length > 0 ? holders : chosen;
    if (meant.length > 0 && meant.every(({ state }) => state !== 'traced'))
      return { kind: meant.some(({ state }) => state === 'unread') ? 'unread' : 'archived', specs: meant };
    if (holders.length !== 1) return { kind: holders.length > 1 ? 'ambiguous' : 'orphaned', specs: meant };

    if (areSomeGone && chosen.length === 0 && /^\d/.test(key)) return { kind: 'ambiguous', specs: holders };

    const items = holders[0]?.ids.get(key) ?? [];
    // Two requirements may each have a scenario of one name.
    if (new Set(items.map(({ parentId }) => parentId)).size > 1) return { kind: 'ambiguous', specs: holders };
    const isClaim = (citation.form === 'claim' && citation.isAtTest) || citation.scope !== undefined;
    return items.length > 1 && !isClaim
      ? { kind: 'broad', specs: holders }
      : { kind: 'found', items, specs: holders };
  };
  return { choose, resolve };
}
