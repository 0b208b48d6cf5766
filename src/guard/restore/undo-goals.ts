import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { applyEdits } from '../../core/edits.ts';
import type { Edit } from '../../core/finding.ts';
import type { Repository } from '../../git/repository.ts';
import { encodeLike } from '../../snapshot/file-tree.ts';
import type { GuardedChange, GuardedEdit } from '../compare/change.ts';
import type { Proposal } from '../judge/proposal.ts';
import type { Content } from './target.ts';
import { committedContent } from './target.ts';

/** What restore does about a weakened test or a narrowed spec, whose other edits are honest work. */
export interface GoalUndo {
  contents: [path: string, content: Content | undefined][];
  /** The edits that it cannot take back alone. */
  left: GuardedEdit[];
}

export async function undoGoals(
  repository: Repository,
  { parent, result, incoming }: Proposal,
  { path, edits }: GuardedChange,
): Promise<GoalUndo> {
  const after = await result.tree();
  const isBlank = async (each: string): Promise<boolean> =>
    ((await result.read(each))?.file.text.trim() ?? '') === '';
  // A spec that a merge dropped may be only on the incoming side.
  const commits = [parent.commit ?? 'HEAD', ...incoming.map(({ commit }) => commit)];
  const committed = async (each: string): Promise<Content | undefined> =>
    (await Promise.all(commits.map((commit) => committedContent(repository, commit, each)))).find(Boolean);
  const undo: GoalUndo = { contents: [], left: [] };
  const groups: Edit[][] = [];
  const bytes = ['file', 'empty'].includes(after.entryKind(path) ?? '')
    ? await after.source.bytes(path)
    : undefined;
  const text = bytes && legacyHookDecode(bytes);
  // Writing back a file that is not valid text would damage the rest of it.
  const canEdit = bytes && text !== undefined && encodeLike(bytes, text).equals(bytes);

  for (const edit of edits) {
    const { files, edits: own } = edit.undo ?? {};
    if (files && (await Promise.all(files.map(isBlank))).every(Boolean)) {
      for (const each of files) undo.contents.push([each, await committed(each)]);
    } else if (own && canEdit && applyEdits(text, [...groups, own]) !== applyEdits(text, groups))
      groups.push(own);
    else undo.left.push(edit);
  }
  if (canEdit && groups.length > 0)
    undo.contents.push([
      path,
      { mode: (await committed(path))?.mode ?? '100644', bytes: encodeLike(bytes, applyEdits(text, groups)) },
    ]);
  return undo;
}
