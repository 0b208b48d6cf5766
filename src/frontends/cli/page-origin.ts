import type { Report } from '../../core/finding.ts';
import { isWithin } from '../../core/paths.ts';
import { readRange } from '../../git/range.ts';
import type { Repository } from '../../git/repository.ts';
import type { Origin } from '../../report/page/data.ts';

/** The options of `check` that decide what a report is about. */
export interface CheckOptions {
  strict?: boolean;
  staged?: boolean;
  range?: string;
}

/** CI checks out a commit, and names its branch only in these. */
const BRANCH_VARIABLES = ['GITHUB_HEAD_REF', 'GITHUB_REF_NAME', 'CI_COMMIT_REF_NAME'];

export async function pageOrigin(
  report: Report,
  repository: Repository | undefined,
  { strict: isStrict = false, staged, range }: CheckOptions,
): Promise<Origin> {
  if (!repository) return { isStrict };
  const commit = await repository.commitId('HEAD');
  const branch =
    (await repository.text(['branch', '--show-current'])) ||
    BRANCH_VARIABLES.map((name) => process.env[name]).find(Boolean);
  if (range !== undefined) {
    const { tip } = await readRange(repository, range);
    return {
      commit: tip,
      branch: tip === commit ? branch : undefined,
      scope: `the commits of ${range}`,
      isStrict,
    };
  }
  if (staged) return { commit, branch, scope: 'what is staged', isStrict };
  const scope = (await hasChanges(repository, report)) ? 'with uncommitted changes' : undefined;
  return { commit, branch, scope, isStrict };
}

/** An untracked file counts only in a spec, since it may well be another report. */
async function hasChanges(repository: Repository, { specs }: Report): Promise<boolean> {
  const records = await repository.fields([
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
  ]);
  return records.some(
    (record) => !record.startsWith('??') || specs.some(({ path }) => isWithin(record.slice(3), path)),
  );
}
