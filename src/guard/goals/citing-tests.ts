import { Baseline } from '../../config/baseline.ts';
import { remember } from '../../core/collections.ts';
import type { Config } from '../../core/config.ts';
import { UnreadableFile } from '../../core/errors.ts';
import { isTestPath } from '../../core/test-paths.ts';
import { Checker } from '../../engine/checker.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import type { Cache } from '../../state/cache.ts';
import { MAY_CITE } from '../../trace/citations/words.ts';
import type { SpecCommit } from './specs/commit.ts';

/** Whether a test may cite anything, by its content's id. Only the last tree's are kept: the next has mostly the same. */
const looks = new WeakMap<Cache, Map<string, Promise<boolean>>>();

/** The few tests that are worth parsing. */
async function testsThatMayCite(files: FileTree, cache: Cache): Promise<string[]> {
  const [last, known] = [looks.get(cache), new Map<string, Promise<boolean>>()];
  looks.set(cache, known);
  const tests = files.pathsBelow('').filter(isTestPath);
  const look = async (path: string): Promise<boolean> => {
    try {
      return MAY_CITE.test((await files.read(path))?.text ?? '');
    } catch (error) {
      if (error instanceof UnreadableFile) return false;
      throw error;
    }
  };
  const answers = await Promise.all(
    tests.map((path) => {
      const id = files.entryKind(path) === 'file' ? files.source.idOf?.(path) : undefined;
      return id === undefined ? look(path) : remember(known, id, () => last?.get(id) ?? look(path));
    }),
  );
  return tests.filter((_path, index) => answers[index]);
}

/** Tells whether the tests of a commit cite a criterion. */
export function citingTests(
  cache: Cache,
  files: FileTree,
  config: Config,
): Pick<SpecCommit, 'mayTestsCite' | 'isCitedByTest'> {
  let candidates: Promise<string[]> | undefined;
  let cited: Promise<Set<string>> | undefined;
  const findOnce = (): Promise<string[]> => (candidates ??= testsThatMayCite(files, cache));
  const trace = async (): Promise<Set<string>> => {
    const tests = await findOnce();
    if (tests.length === 0) return new Set();
    const [{ readRequirements }, { traceTests }] = await Promise.all([
      import('../../trace/requirements/read.ts'),
      import('../../trace/trace.ts'),
    ]);
    const sources = await readRequirements(new Checker(files, cache, { config, baseline: new Baseline([]) }));
    const { requirements } = await traceTests(files, sources, tests, config);
    return new Set(
      requirements.filter((each) => each.tests.length > 0).map(({ file, line }) => `${file}:${line}`),
    );
  };
  return {
    mayTestsCite: async () => (await findOnce()).length > 0,
    async isCitedByTest(requirement, criterion) {
      const { file, start } = criterion ?? requirement;
      cited ??= trace();
      return (await cited).has(`${file.path}:${file.lineAt(start)}`);
    },
  };
}
