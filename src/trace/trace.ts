import { CONFIG_FILE, type Config } from '../core/config.ts';
import { UnreadableFile } from '../core/errors.ts';
import { isWithin } from '../core/paths.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { isTestPath } from '../core/test-paths.ts';
import { resolveConfig } from '../engine/settings.ts';
import { Cache } from '../state/cache.ts';
import { type AnnotatedTest, type PlacedCitation, readAnnotatedTests } from './annotations.ts';
import { type Miss, type MissedCitation, problemsOf, type TraceProblem } from './problems.ts';
import type { RequirementItem, RequirementSource } from './requirements/item.ts';
import { resolveTogether } from './resolve/doubts.ts';
import { plannersOf } from './resolve/plans.ts';
import { type PropertyReader, propertyReader } from './resolve/properties.ts';
import { type Resolution, type Resolver, resolverOf } from './resolve/resolver.ts';
import { otherSpecs, tracedSpec } from './resolve/specs.ts';

export type CoveringTest = Pick<AnnotatedTest, 'file' | 'line' | 'name' | 'kind' | 'exercises'>;

export interface TracedRequirement extends RequirementItem {
  tests: CoveringTest[];
}

export interface Trace {
  requirements: TracedRequirement[];
  problems: TraceProblem[];
}

/** Matches the annotations in the tests under `testPaths`, by default in all tests, with the requirements. */
export async function traceTests(
  files: Snapshot,
  sources: readonly RequirementSource[],
  testPaths: readonly string[] = [''],
  knownConfig?: Config,
): Promise<Trace> {
  const config = knownConfig ?? (await resolveConfig(await files.read(CONFIG_FILE), new Cache()));
  const testsOf = new Map(
    sources.flatMap(({ items }) => items.map((item) => [item, new Set<CoveringTest>()])),
  );
  const traced = sources.map(tracedSpec);
  const specs = [...traced, ...(await otherSpecs(files, traced, config))];
  const problems: TraceProblem[] = [];
  const byPath = new Map<string, AnnotatedTest[]>();
  for (const path of files.list(''))
    if (isTestPath(path) && testPaths.some((folder) => isWithin(path, folder)))
      byPath.set(path, await testsIn(files, path, problems));
  const properties = propertyReader(files);
  const planners = await plannersOf(files, specs, byPath, properties);
  const resolver = resolverOf(specs, config.trace.tests, [...byPath.values()].flat(), planners);

  for (const [path, tests] of byPath) {
    const cited = await Promise.all(tests.map((test) => citationsOf(test, resolver, properties)));
    const resolutions = resolveTogether(cited.flat(), path, resolver);
    const missed: MissedCitation[] = [];
    for (const [index, test] of tests.entries()) {
      const { file, line, name, kind, exercises } = test;
      const covering = { file, line, name, kind, exercises };
      for (const citation of cited[index] ?? []) {
        const written = citation.scope ? `${citation.scope}#${citation.id}` : citation.id;
        const resolution = resolutions.get(citation);
        const miss = resolution && findMiss(resolution, test, written);
        if (miss && isWorthReporting(citation, miss)) missed.push({ miss, written, line: citation.line });
        if (!miss && resolution?.kind === 'found')
          for (const item of resolution.items) testsOf.get(item)?.add(covering);
      }
    }
    problems.push(...problemsOf(path, missed));
  }
  return { requirements: [...testsOf].map(([item, tests]) => ({ ...item, tests: [...tests] })), problems };
}

async function testsIn(files: Snapshot, path: string, problems: TraceProblem[]): Promise<AnnotatedTest[]> {
  try {
    const file = await files.read(path);
    return file ? readAnnotatedTests(file) : [];
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    problems.push({ kind: 'unreadable', severity: 'warning', file: path, line: 1, message: error.message });
    return [];
  }
}

/** A test that lists no id of its own cites what its property validates, if its spec is known. */
async function citationsOf(
  { citations, file }: AnnotatedTest,
  resolver: Resolver,
  properties: PropertyReader,
): Promise<PlacedCitation[]> {
  // A test often names an id twice: in its title and, with its scope, in a comment.
  const scoped = new Set(citations.filter(({ scope }) => scope).map(({ id }) => id));
  const own = citations.filter(
    ({ scope, id, propertyTitle }) => propertyTitle === undefined && (scope || !scoped.has(id)),
  );
  if (own.some(({ form }) => form === 'claim')) return own;
  for (const citation of citations.filter(({ propertyTitle }) => propertyTitle !== undefined)) {
    const { specs, unknown } = resolver.choose(citation, file);
    const [spec] = specs;
    if (!spec || specs.length > 1 || unknown) continue;
    const ids = await properties.idsOf(spec, citation);
    own.push(...ids.map((id) => ({ ...citation, id })));
    if (ids.length === 0 && citation.isStated && spec.source?.designPath)
      own.push({ ...citation, isUnmatched: true });
  }
  return own;
}

function findMiss(resolution: Resolution, test: AnnotatedTest, written: string): Miss | undefined {
  if (resolution.kind !== 'found') return resolution;
  const fingerprint = test.fingerprints.get(written);
  if (fingerprint && fingerprint !== resolution.items[0]?.fingerprint) return { kind: 'outdated' };
  if (test.isAbsent) return { kind: 'no-test' };
  return test.isSkipped ? { kind: 'skipped' } : undefined;
}

/** `User#save` and `Scenario: a happy path` are no faults where no spec has them. A link into a spec is. */
function isWorthReporting({ form, scope }: PlacedCitation, { kind }: Miss): boolean {
  if (form !== 'possible' || /(?:spec|requirements)\.md$/.test(scope ?? '')) return true;
  return kind !== 'orphaned' && kind !== 'unknown-spec' && kind !== 'archived';
}
