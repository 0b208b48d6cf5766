import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Finding, isError } from '../../../core/finding.ts';
import { withGitVariables } from '../../../git/command.ts';
import { findRepository, Repository } from '../../../git/repository.ts';
import { checkStagedSpecs, guardStaged, readStaged } from '../../../guard/judge/staged.ts';
import type { GitWorkspace } from '../session.ts';
import { trustsConfig } from './made.ts';
import type { CommitPlan } from './plan.ts';

/** Stands in for the git hooks. Like git for `commit -a`, it stages into a copy of the index and judges that. */
export async function errorsAhead(
  workspace: GitWorkspace,
  session: string,
  plan: CommitPlan,
): Promise<Finding[]> {
  const { repository } = workspace;
  for (const folder of new Set([plan, ...plan.stagings].map((each) => each.folder))) {
    if (!existsSync(folder) || (await findRepository(folder))?.root !== repository.root) return [];
  }
  const scratch = mkdtempSync(join(tmpdir(), 'specgate-index-'));
  const [index, copy] = [join(repository.gitDir, 'index'), join(scratch, 'index')];
  try {
    // Git rereads a file that is as new as the index, so the copy keeps the index's time.
    if (existsSync(index)) cpSync(index, copy, { preserveTimestamps: true });
    return await withGitVariables({ GIT_INDEX_FILE: copy }, async () => {
      // A path that the command has yet to create fails here. Its commit is judged afterwards.
      const isStaged = await stage(repository, plan).then(
        () => true,
        () => false,
      );
      return isStaged ? stagedErrors(workspace, session) : [];
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function stage(repository: Repository, { folder, stagings, only }: CommitPlan): Promise<void> {
  // Paths are relative to where the command stands.
  const from = (place: string): Repository => new Repository(place, repository.gitDir, repository.commonDir);
  for (const { folder, action, flags, paths } of stagings) {
    const keepsFiles = action === 'rm' ? ['--cached'] : [];
    await from(folder).withoutHooks([action, ...keepsFiles, ...flags, '--', ...paths]);
  }
  if (only.length === 0) return;
  const known = await from(folder).fields([
    'ls-files',
    '-z',
    '--full-name',
    '--with-tree=HEAD',
    '--',
    ...only,
  ]);
  await repository.withoutHooks(['read-tree', '--reset', 'HEAD']);
  await repository.withoutHooks(['update-index', '--add', '--remove', '-z', '--stdin'], {
    input: known.map((path) => `${path}\0`).join(''),
  });
}

async function stagedErrors(workspace: GitWorkspace, session: string): Promise<Finding[]> {
  const staged = await readStaged(workspace, 'agent-hook');
  const guard = await guardStaged(staged, { byAgent: true });
  // The specs cannot be checked by a broken config, and whoever broke it should hear that it was not theirs to change.
  const changesConfig = guard.changes.some(
    ({ kind, standing }) => kind === 'settings' && standing === 'unapproved',
  );
  const verdicts = changesConfig ? [] : (await checkStagedSpecs(staged)).verdicts;
  const errors = [guard, ...verdicts].flatMap(({ findings }) => findings.filter(isError));
  if (errors.length > 0 || guard.flipped.length === 0) return errors;
  if (!(await trustsConfig(workspace, session))) return [];
  return (await import('../proof.ts')).stagedFlipErrors(staged, guard.flipped);
}
