import { groupBy, remember } from '../../core/collections.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import type { AnnotatedTest } from '../annotations.ts';
import { keyOf, type Spec } from './specs.ts';

function namesInPath(path: string): string[] {
  return path
    .split(/[/.]/)
    .map((name) =>
      name
        .replace(/^test[_-]|[_-]test$/, '')
        .replaceAll('_', '-')
        .toLowerCase(),
    )
    .filter((name) => /\p{L}/u.test(name));
}

/**
 * Gives the specs that a test's path names. A folder called `vault` also stands for `vault-gateway` and its like,
 * once a test in it cites an id that only they have.
 */
export function pathReader(
  specs: readonly Spec[],
  find: (name: string) => Spec[],
  tests: readonly AnnotatedTest[],
  planners: ReadonlyMap<string, ReadonlySet<Spec>>,
): (path: string) => Spec[] {
  const pairs = tests.flatMap((test) => namesInPath(test.file).map((name) => ({ name, test })));
  const testsByName = groupBy(pairs, ({ name }) => name);
  const byName = new Map<string, Spec[]>();
  const has = (group: readonly Spec[], key: string): boolean => group.some(({ ids }) => ids.has(key));

  const specsCalled = (name: string): Spec[] => {
    const named = find(name).filter(({ ids }) => ids.size > 0);
    const paths = new Set(testsByName.get(name)?.map(({ test }) => test.file));
    const planned = [...paths].flatMap((path) => planners.get(path) ?? []);
    const others = planned.filter((owners) => !named.some((spec) => owners.has(spec)));
    // A package's folder may have the name of its first spec, and hold the tests of all that came later.
    if (named.length === 0 || others.length * 2 > planned.length) return [];
    const longer = specs.filter(({ file }) => nameOf(folderOf(file)).toLowerCase().startsWith(`${name}-`));
    const isShared = (testsByName.get(name) ?? [])
      .flatMap(({ test }) => test.citations)
      .filter(({ scope, specNames }) => !scope && specNames.length === 0)
      .some(({ id }) => !has(named, keyOf(id)) && has(longer, keyOf(id)));
    return isShared ? [...named, ...longer] : named;
  };
  return (path) => [
    ...new Set(namesInPath(path).flatMap((name) => remember(byName, name, () => specsCalled(name)))),
  ];
}
