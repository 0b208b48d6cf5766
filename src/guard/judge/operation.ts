import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../../git/repository.ts';
import type { Incoming } from './proposal.ts';

/** What git is in the middle of. */
export interface Operation {
  command?: 'merge' | 'rebase' | 'cherry-pick' | 'revert';
  /** For a revert of several commits that met no conflict: git has noted the series, but not this commit. */
  isBetweenSteps?: boolean;
  /** Only candidates: their content decides what they account for. */
  incoming: Incoming[];
}

const COMMIT_ID = /^[0-9a-f]{40,64}$/;
const REPLAYING_STEP = /^(?:p|pick|r|reword|e|edit|s|squash|f|fixup|m|merge) (?:-[cC] )?([0-9a-f]{40,64})\b/;

export async function currentOperation(repository: Repository): Promise<Operation> {
  const has = (name: string): boolean => existsSync(join(repository.gitDir, name));
  const linesOf = (name: string): string[] =>
    has(name) ? readFileSync(join(repository.gitDir, name), 'utf8').trimEnd().split('\n') : [];
  const refOf = async (name: string): Promise<string | undefined> =>
    has(name) || has('reftable') ? repository.commitId(name) : undefined;

  // During pre-merge-commit there is no MERGE_HEAD yet, only these variables.
  const announced = Object.keys(process.env).map((name) => name.split(/^GITHEAD_/)[1] ?? '');
  const merged = [...new Set([...linesOf('MERGE_HEAD'), ...announced])].filter((id) => COMMIT_ID.test(id));
  // A fixup or a squash leaves neither CHERRY_PICK_HEAD nor REBASE_HEAD, and the latter can outlive its rebase.
  const rebased =
    REPLAYING_STEP.exec(linesOf('rebase-merge/done').at(-1) ?? '')?.[1] ??
    linesOf('rebase-apply/original-commit')[0];
  const [picked, reverted] = await Promise.all([refOf('CHERRY_PICK_HEAD'), refOf('REVERT_HEAD')]);
  const replayed = [...new Set([rebased, picked])].filter((id) => id !== undefined);

  // There the commit has been replayed already, and may be split into several.
  const isStoppedToEdit = has('rebase-merge/amend') && !has('rebase-merge/current-fixups');
  const incoming = [
    ...merged.map((commit): Incoming => ({ how: 'merge', commit, isAbsorbed: true })),
    ...replayed.map(
      (commit): Incoming => ({ how: 'replay', commit, isAbsorbed: commit === rebased && !isStoppedToEdit }),
    ),
  ];
  if (has('rebase-merge') || rebased) return { command: 'rebase', incoming };
  if (merged.length > 0) return { command: 'merge', incoming };
  if (picked || reverted) return { command: picked ? 'cherry-pick' : 'revert', incoming };
  const isBetweenSteps = linesOf('sequencer/todo')[0]?.startsWith('revert ');
  return { command: isBetweenSteps ? 'revert' : undefined, isBetweenSteps, incoming };
}
