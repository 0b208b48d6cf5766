import { Baseline } from '../../config/baseline.ts';
import type { Config } from '../../core/config.ts';
import { isTestPath } from '../../core/test-paths.ts';
import { Checker } from '../../engine/checker.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import { CITATION_WORDS } from '../../trace/citations/words.ts';
import type { GuardedRepository } from '../compare/history.ts';
import type { SpecCommit } from './specs/commit.ts';

/** Tells whether the tests of a commit cite a criterion. Git finds the few tests that are worth reading. */
export function citingTests(
  { repository, cache }: GuardedRepository,
  commit: string,
  files: FileTree,
  config: Config,
): Pick<SpecCommit, 'mayTestsCite' | 'isCitedByTest'> {
  let candidates: Promise<string[]> | undefined;
  let cited: Promise<Set<string>> | undefined;
  const search = async (): Promise<string[]> => {
    if (!files.pathsBelow('').some(isTestPath)) return [];
    const places = ['test', 'spec', 'e2e'].map((word) => `:(icase)*${word}*`);
    const args = ['grep', '-lziIE', CITATION_WORDS, commit, '--', ...places, ':!*.md'];
    const found = await repository.fields(args, { okExitCodes: [1] });
    return found.map((name) => name.slice(commit.length + 1)).filter(isTestPath);
  };
  const findOnce = (): Promise<string[]> => (candidates ??= search());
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
