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
  | { kind: 'orphaned' | 'ambiguous' | 'archived' | 'unread' | 'broad'; specs: Spec[] }
  | { kind: 'unknown-spec'; name: string; namedBy: string };

interface Choice {
  specs: Spec[];
  unknown?: Extract<Resolution, { kind: 'unknown-spec' }>;
}

export interface Resolver {
  /** The specs that a citation is said to be about, by itself, its file, the config or its path. */
  choose(citation: PlacedCitation, path: string): Choice;
  resolve(citation: PlacedCitation, path: string): Resolution;
}

/** The first thing that names a spec decides. An id that this spec lacks is never looked for in another. */
export function resolverOf(
  specs: readonly Spec[],
  mapping: Config['trace']['tests'],
  tests: readonly AnnotatedTest[],
): Resolver {
  const find = specFinder(specs);
  const inPath = pathReader(specs, find, tests);
  const pairs = specs.flatMap((spec) => [...spec.ids.keys()].map((key) => ({ key, spec })));
  const byId = groupBy(pairs, ({ key }) => key);
  const mapped = Object.entries(mapping).map(([glob, names]) => ({ globs: [glob], names: [names].flat() }));
  const byPath = new Map<string, Choice>();

  // Specs get deleted while their tests stay. Once a test names one that is gone, "only one spec has it" proves nothing.
  const areSomeGone =
    specs.length > 1 &&
    tests.some(({ citations }) =>
      citations.some(
        ({ isStated, specNames }) => isStated && specNames.some((name) => find(name).length === 0),
      ),
    );

  const named = (names: readonly string[], namedBy: string): Choice => {
    const name = names.find((each) => find(each).length === 0);
    const unknown = name === undefined ? undefined : ({ kind: 'unknown-spec', name, namedBy } as const);
    return { specs: [...new Set(names.flatMap(find))], unknown };
  };
  const choose: Resolver['choose'] = ({ scope, specNames }, path) => {
    if (scope || specNames.length > 0) return named(scope ? [scope] : specNames, 'This file');
    return remember(byPath, path, () => {
      const entry = mapped.findLast(({ globs }) => isUnderGlobs(path, globs));
      return entry ? named(entry.names, `"trace.tests" in ${CONFIG_FILE}`) : { specs: inPath(path) };
    });
  };

  const resolve: Resolver['resolve'] = (citation, path) => {
    const { specs: chosen, unknown } = choose(citation, path);
    if (unknown) return unknown;
    const key = keyOf(citation.id);
    const holders =
      chosen.length > 0
        ? chosen.filter(({ ids }) => ids.has(key))
        : (byId.get(key) ?? []).map(({ spec }) => spec);
    const meant = holders.length > 0 ? holders : chosen;
    if (meant.length > 0 && meant.every(({ state }) => state !== 'traced'))
      return { kind: meant.some(({ state }) => state === 'unread') ? 'unread' : 'archived', specs: meant };
    if (holders.length !== 1) return { kind: holders.length > 1 ? 'ambiguous' : 'orphaned', specs: meant };

    if (areSomeGone && chosen.length === 0 && /^\d/.test(key)) return { kind: 'ambiguous', specs: holders };

    const items = holders[0]?.ids.get(key) ?? [];
    // Two requirements may each have a scenario of one name.
    if (new Set(items.map(({ parentId }) => parentId)).size > 1) return { kind: 'ambiguous', specs: holders };
    const isClaim = citation.form === 'claim' || citation.scope !== undefined;
    return items.length > 1 && !isClaim
      ? { kind: 'broad', specs: holders }
      : { kind: 'found', items, specs: holders };
  };
  return { choose, resolve };
}
