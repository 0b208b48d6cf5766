import { UnreadableFile } from '../../core/errors.ts';
import { isTestPath } from '../../core/test-paths.ts';
import type { GuardConfig } from '../compare/guarded-files.ts';
import { guardedKind } from '../compare/guarded-files.ts';
import type { GuardedRepository } from '../compare/history.ts';
import type { Side } from '../compare/side.ts';
import { citingTests } from './citing-tests.ts';
import type { GoalComparison } from './goal-edit.ts';
import { listedTests } from './listed-tests.ts';
import type { SpecComparison } from './specs/commit.ts';
import { compareSpecs } from './specs/compare.ts';
import { isGoalPath } from './specs/paths.ts';
import type { Files } from './tests/change.ts';
import { isRunnerConfig, mayHoldInlineTests } from './tests/paths.ts';

/** Two ends of a change, and every path that differs between them. It may name more. */
export interface GoalSpan {
  before: Side;
  after: Side;
  paths: readonly string[];
  config: GuardConfig;
  /** Whether every test counts, as at a flip, and not only those that a feature lists. */
  hasEveryTest: boolean;
}

/** What a change does to the goals outside the lists. It loads no parser unless a test or a spec is edited. */
export async function compareGoals(where: GuardedRepository, span: GoalSpan): Promise<SpecComparison> {
  const specs = await specEdits(where, span);
  const hasEveryTest =
    span.hasEveryTest || specs.ticked.length > 0 || span.config.verify.testCommand !== undefined;
  const tests = await testEdits(where, { ...span, hasEveryTest });
  return {
    ...specs,
    edits: [...tests.edits, ...specs.edits],
    notChecked: [...tests.notChecked, ...specs.notChecked],
  };
}

async function specEdits(
  where: GuardedRepository,
  { paths, config, ...sides }: GoalSpan,
): Promise<SpecComparison> {
  if (!paths.some((path) => isGoalPath(path, config)))
    return { edits: [], notChecked: [], ticked: [], reopened: [] };
  const [before, after] = await Promise.all([sides.before.tree(), sides.after.tree()]);
  return compareSpecs({ before, after, paths, config, ...citingTests(where.cache, before, config) });
}

async function testEdits({ cache }: GuardedRepository, span: GoalSpan): Promise<GoalComparison> {
  const { before, after, paths, config, hasEveryTest } = span;
  const nothing = { edits: [], notChecked: [] };
  const others = paths.filter((path) => guardedKind(path, config) !== 'list' && !isGoalPath(path, config));
  if (others.length === 0) return nothing;
  const listed = await listedTests(before, config, cache);
  const counts = (path: string): boolean =>
    listed.has(path) ||
    (isRunnerConfig(path) && (hasEveryTest || listed.size > 0)) ||
    (hasEveryTest && (isTestPath(path) || mayHoldInlineTests(path)));
  const counting = others.filter(counts);
  // Read together, so that they share one git call.
  const olds = await Promise.all(
    counting.map(async (path) => (await Promise.all([before.read(path), after.read(path)]))[0]),
  );
  if (!counting.some((path, index) => olds[index] || isRunnerConfig(path))) return nothing;

  const { edits, notChecked } = await (await import('./tests/compare.ts')).compareTests({
    before: filesOf(before),
    after: filesOf(after),
    paths,
    listed,
    testCommand: config.verify.testCommand,
    allPaths: async () => (await after.tree()).list('').filter((path) => hasEveryTest || listed.has(path)),
  });
  return {
    edits: edits.filter(({ was, place }) => hasEveryTest || counts(was.file.path) || counts(place.file.path)),
    notChecked: notChecked.filter(({ path }) => counts(path)),
  };
}

function filesOf(side: Side): Files {
  return {
    async read(path) {
      const version = await side.read(path);
      if (version?.oddity === 'a file that cannot be read') throw new UnreadableFile(path, version.file.text);
      return version?.oddity ? undefined : version?.file;
    },
  };
}
