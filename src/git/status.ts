import type { Repository } from './repository.ts';
import { changeOf, type Staged, toEntry } from './trees.ts';

export interface GitStatus extends Staged {
  /** Every path that the index or the working tree changes from HEAD, untracked files included. */
  uncommitted: string[];
  untracked: string[];
  /** Paths with an unresolved conflict. While there are any, `changes` is incomplete. */
  conflicts: string[];
}

/** How many words stand before the path in the record of a changed, an unmerged and an untracked file. */
const WORDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };
const STATUS = ['--porcelain=v2', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty'];

export async function readStatus(repository: Repository): Promise<GitStatus> {
  const status: GitStatus = { changes: [], onlyIntended: [], uncommitted: [], untracked: [], conflicts: [] };
  for (const record of await repository.fields(['status', ...STATUS])) {
    const words = record.split(' ');
    const [kind = '', letters = '', , headMode, indexMode, , headId, indexId] = words;
    if (!(kind in WORDS_BEFORE_PATH)) continue;
    // A repository inside this one is listed as a folder.
    const path = words.slice(WORDS_BEFORE_PATH[kind]).join(' ').replace(/\/$/, '');
    status.uncommitted.push(path);
    if (kind === '?') status.untracked.push(path);
    else if (kind === 'u') status.conflicts.push(path);
    else {
      const [before, after] = [toEntry(headMode, headId), toEntry(indexMode, indexId)];
      if (letters[0] !== '.') status.changes.push(changeOf(path, before, after));
      if (letters[1] === 'A') status.onlyIntended.push(path);
    }
  }
  return status;
}
