import { groupBy } from '../core/collections.ts';
import { UnreadableFile } from '../core/errors.ts';
import { isWithin } from '../core/paths.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { quote } from '../core/words.ts';
import { type AnnotatedTest, isTestFile, readAnnotatedTests } from './annotations.ts';
import type { Citation } from './citations.ts';
import type { RequirementItem, RequirementSource } from './requirements/item.ts';
import { citable, filesByScope } from './requirements/scopes.ts';

export type CoveringTest = Pick<AnnotatedTest, 'file' | 'line' | 'name' | 'kind' | 'exercises'>;

export interface TracedRequirement extends RequirementItem {
  tests: CoveringTest[];
}

/** A citation that does not count. */
export interface TraceProblem {
  kind: 'orphaned' | 'ambiguous' | 'outdated' | 'skipped' | 'unreadable';
  file: string;
  line: number;
  message: string;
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
): Promise<Trace> {
  const requirements = sources.flatMap(({ items }) =>
    items.map((item): TracedRequirement => ({ ...item, tests: [] })),
  );
  const resolve = resolver(requirements);
  const problems: TraceProblem[] = [];
  const paths = files
    .list('')
    .filter((path) => isTestFile(path) && testPaths.some((folder) => isWithin(path, folder)));
  for (const path of paths) {
    for (const test of await testsIn(files, path, problems)) {
      const { file, line, name, kind, exercises } = test;
      const covering = { file, line, name, kind, exercises };
      const cited = new Set<string>();
      // A test often names an id twice, in its title and, with its scope, in a comment.
      for (const citation of test.citations.toSorted(
        (left, right) => Number(!left.scope) - Number(!right.scope),
      )) {
        const written = citation.scope ? `${citation.scope}#${citation.id}` : citation.id;
        if (cited.has(written)) continue;
        cited.add(written).add(citation.id);
        const matches = resolve(citation, test);
        const problem = findProblem(written, matches, test);
        if (problem) problems.push({ ...problem, file, line: citation.line });
        else for (const match of matches) if (match.tests.at(-1) !== covering) match.tests.push(covering);
      }
    }
  }
  return { requirements, problems };
}

async function testsIn(files: Snapshot, path: string, problems: TraceProblem[]): Promise<AnnotatedTest[]> {
  try {
    const file = await files.read(path);
    return file ? readAnnotatedTests(file) : [];
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    problems.push({ kind: 'unreadable', file: path, line: 1, message: error.message });
    return [];
  }
}

/** Citing a requirement cites all of its criteria. Without a scope, the test's own hints choose among files. */
function resolver(
  requirements: readonly TracedRequirement[],
): (citation: Citation, test: AnnotatedTest) => TracedRequirement[] {
  const scopes = filesByScope([...new Set(requirements.map(({ file }) => file))]);
  const keysOf = ({ id, parentId }: RequirementItem): string[] => [
    ...new Set([id.toLowerCase(), parentId.toLowerCase()]),
  ];
  const pairs = requirements.flatMap((item) => keysOf(item).map((key) => ({ key, item })));
  const [byId, byFileAndId] = [
    groupBy(pairs, ({ key }) => key),
    groupBy(pairs, ({ key, item }) => `${item.file}#${key}`),
  ];

  return ({ scope, id }, test) => {
    const key = citable(id).toLowerCase();
    const inFiles = (paths: readonly string[] = []): TracedRequirement[] =>
      paths.flatMap((path) => byFileAndId.get(`${path}#${key}`) ?? []).map(({ item }) => item);
    if (scope) return inFiles(scopes.get(scope));
    if (test.scopeHint && scopes.has(test.scopeHint)) return inFiles(scopes.get(test.scopeHint));
    const namesInPath = test.file
      .split(/[/.]/)
      .map((name) => name.replace(/^test[_-]|[_-]test$/, '').replaceAll('_', '-'));
    const nearby = inFiles([...new Set(namesInPath.flatMap((name) => scopes.get(name) ?? []))]);
    return nearby.length > 0 ? nearby : (byId.get(key) ?? []).map(({ item }) => item);
  };
}

function findProblem(
  written: string,
  matches: readonly TracedRequirement[],
  test: AnnotatedTest,
): Pick<TraceProblem, 'kind' | 'message'> | undefined {
  const [first] = matches;
  if (!first)
    return {
      kind: 'orphaned',
      message: `${quote(written)} is no requirement. Cite one that exists, or remove the id.`,
    };
  const other = matches.find(({ file }) => file !== first.file);
  if (other) {
    const message = `${quote(written)} is in both ${first.file} and ${other.file}. Say which, as in ${first.scope}#${written.replace(/.*#/, '')}.`;
    return { kind: 'ambiguous', message };
  }
  if ((test.fingerprints.get(written) ?? first.fingerprint) !== first.fingerprint) {
    return {
      kind: 'outdated',
      message: `${quote(written)} has changed since this test was generated. Run: specgate verify`,
    };
  }
  return test.isSkipped
    ? { kind: 'skipped', message: `${quote(written)} is cited by a test that is skipped.` }
    : undefined;
}
