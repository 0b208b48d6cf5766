import { folderOf, nameOf } from '../../core/paths.ts';
import type { Spec } from './specs.ts';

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
 * Gives the specs that a test's path names. A folder called `vault` may also hold the tests of `vault-gateway`,
 * unless that spec has a folder or a file of its own.
 */
export function pathReader(
  specs: readonly Spec[],
  find: (name: string) => Spec[],
  testPaths: readonly string[],
): (path: string) => Spec[] {
  const allNames = new Set(testPaths.flatMap(namesInPath));
  const homeless = specs
    .map((spec) => ({ spec, name: nameOf(folderOf(spec.file)).toLowerCase() }))
    .filter(({ name }) => !allNames.has(name));
  return (path) => {
    const found = namesInPath(path).flatMap((name) => {
      const named = find(name).filter(({ ids }) => ids.size > 0);
      const longer = named.length > 0 ? homeless.filter((each) => each.name.startsWith(`${name}-`)) : [];
      return [...named, ...longer.map(({ spec }) => spec)];
    });
    return [...new Set(found)];
  };
}
