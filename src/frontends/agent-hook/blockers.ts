import { CannotCheck } from '../../core/errors.ts';
import { type Finding, isError } from '../../core/finding.ts';
import type { Change } from '../../core/snapshot.ts';
import { Checker } from '../../engine/checker.ts';
import { checkCommit } from '../../engine/commit.ts';
import type { Workspace } from '../../engine/workspace.ts';
import type { Pending } from '../../guard/judge/pending.ts';
import type { WorkInProgress } from '../../guard/judge/work-in-progress.ts';
import { readWorkInProgress } from '../../guard/judge/work-in-progress.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import { commitTree } from '../../snapshot/git-tree.ts';
import type { GitWorkspace } from './session.ts';

/** What would block a commit of the whole working tree. */
export interface Blockers {
  guard: Pending;
  files: FileTree;
  /** The failing specs. */
  specs: { path: string; findings: Finding[] }[];
}

/** `edited` are paths to judge even if git sees no change in them. */
export async function findBlockers(workspace: GitWorkspace, edited: readonly string[]): Promise<Blockers> {
  const { files, uncommitted, staged, guard } = await readWorkInProgress(workspace);
  const paths = [...new Set([...uncommitted, ...edited])];
  const changes = paths.map((path): Change => {
    const kind = files.entryKind(path);
    return { path, vacates: kind !== 'file' };
  });
  const [pending, specs] = await Promise.all([
    guard(files, true),
    changes.length > 0 ? failingSpecs(workspace, staged, files, changes) : [],
  ]);
  return { guard: pending, files, specs };
}

async function failingSpecs(
  { repository, cache }: GitWorkspace,
  staged: WorkInProgress['staged'],
  files: FileTree,
  changes: Change[],
): Promise<Blockers['specs']> {
  const parent = 'conflict' in staged ? await commitTree(repository, 'HEAD') : staged.before;
  const byParentConfig = () =>
    openChecker(parent, cache).then((old) => old && new Checker(files, cache, old));
  const checker = (await openChecker(files, cache)) ?? (await byParentConfig());
  if (!checker) return [];
  const verdicts = await checkCommit(checker, { parents: [parent], changes });
  // A list's warnings are about its definition, which the agent may not change.
  const isForAgent = (finding: Finding, format: string): boolean =>
    isError(finding) || (finding.severity === 'warning' && !finding.old && format !== 'features');
  return verdicts
    .filter((verdict) => !verdict.ok)
    .map(({ path, format, findings }) => ({
      path,
      findings: findings.filter((each) => isForAgent(each, format)),
    }));
}

/** None for a broken config. That is a change of the config, which the guard reports. */
export function openChecker(files: FileTree, cache: Workspace['cache']): Promise<Checker | undefined> {
  return Checker.open(files, cache).catch((error) => {
    if (error instanceof CannotCheck) return undefined;
    throw error;
  });
}
