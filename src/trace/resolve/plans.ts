import { groupBy, remember } from '../../core/collections.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { isTestPath } from '../../core/test-paths.ts';
import type { AnnotatedTest } from '../annotations.ts';
import { type PropertyReader, textOf } from './properties.ts';
import type { Spec } from './specs.ts';

const PLAN_NAMES = ['tasks.md', 'design.md', 'plan.md'];
const HYPHENATED = /(?<![\w./-])\w+(?:-\w+)+(?![\w/-])/g;
const PATH = /[\w./-]+/g;

/**
 * For each test file, the specs that plan it: they name it in a task or design, they define one of its properties,
 * or their name stands bare beside one of its ids.
 */
export async function plannersOf(
  files: Snapshot,
  specs: readonly Spec[],
  testsByPath: ReadonlyMap<string, readonly AnnotatedTest[]>,
  properties: PropertyReader,
): Promise<Map<string, Set<Spec>>> {
  const planners = new Map<string, Set<Spec>>();
  const unnamed = [...testsByPath.values()]
    .flat()
    .flatMap(({ file, citations }) => citations.map((citation) => ({ file, citation })))
    .filter(({ citation }) => !citation.scope && citation.specNames.length === 0);
  if (unnamed.length === 0) return planners;

  const byName = groupBy(files.list('').filter(isTestPath), nameOf);
  const titled = unnamed.filter(({ citation }) => citation.propertyTitle);
  const add = (path: string, spec: Spec): unknown => remember(planners, path, () => new Set()).add(spec);
  const byScope = new Map(specs.map((spec) => [nameOf(folderOf(spec.file)), spec]));
  for (const [path, group] of groupBy(unnamed, ({ file }) => file)) {
    const lines = (await textOf(files, path)).split('\n');
    for (const { citation } of group)
      for (const [word] of lines[citation.line - 1]?.matchAll(HYPHENATED) ?? []) {
        const spec = byScope.get(word);
        if (spec) add(path, spec);
      }
  }
  for (const spec of specs) {
    for (const name of PLAN_NAMES)
      for (const [word] of (await textOf(files, `${folderOf(spec.file)}/${name}`)).matchAll(PATH)) {
        const path = word.replace(/^[./]+|\.$/g, '');
        const [only, other] =
          byName.get(nameOf(path))?.filter((each) => `/${each}`.endsWith(`/${path}`)) ?? [];
        if (only && !other) add(only, spec);
      }
    for (const { file, citation } of titled) if (await properties.defines(spec, citation)) add(file, spec);
  }
  return planners;
}
