import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CannotCheck } from '../../core/errors.ts';
import type { Repository } from '../../git/repository.ts';
import { listTree } from '../../git/tree-listing.ts';
import type { GuardedChange } from '../compare/change.ts';
import { lastSoundList, listRules } from '../compare/list-version.ts';
import { type Proposal, startsOf } from '../judge/proposal.ts';
import { carryFlips } from './carry-flips.ts';

export interface Content {
  mode: string;
  bytes: Uint8Array;
}

/**
 * What a file is without its guarded change: the parent's version with the present flips, and with
 * whatever a merge or a replay brings. Undefined if it should not exist. `scratch` is an empty folder.
 */
export async function restoreTarget(
  repository: Repository,
  { parent, result, incoming, config }: Proposal,
  { path, kind }: GuardedChange,
  scratch: string,
): Promise<Content | undefined> {
  const rules = listRules(path, config);
  const current = kind === 'list' ? await result.read(path) : undefined;
  const contentAt = async (commit: string | undefined): Promise<Content | undefined> => {
    const content = commit ? await committedContent(repository, commit, path) : undefined;
    return content && current
      ? { ...content, bytes: carryFlips(content.bytes, current.file, rules) }
      : content;
  };

  const sound = kind === 'list' ? await lastSoundList(repository, parent, path, rules) : undefined;
  let ours = await contentAt((sound?.side ?? parent).commit);
  for (const each of incoming) {
    const [start] = await startsOf(repository, each, parent);
    const [base, theirs] = await Promise.all([contentAt(start), contentAt(each.commit)]);
    if (isSame(base, theirs) || isSame(ours, theirs)) continue;
    ours = isSame(base, ours) ? theirs : await mergeContents(repository, path, [ours, base, theirs], scratch);
  }
  return ours;
}

export async function committedContent(
  repository: Repository,
  commit: string,
  path: string,
): Promise<Content | undefined> {
  const entry = (await listTree(repository, commit, [path])).get(path);
  const bytes = entry && (await repository.blobs.read(entry.id));
  return entry && bytes && { mode: entry.mode, bytes };
}

function isSame(left: Content | undefined, right: Content | undefined): boolean {
  return left && right ? Buffer.compare(left.bytes, right.bytes) === 0 : left === right;
}

async function mergeContents(
  repository: Repository,
  path: string,
  versions: readonly (Content | undefined)[],
  scratch: string,
): Promise<Content> {
  const files = versions.map((version, index) => {
    const file = join(scratch, String(index));
    writeFileSync(file, version?.bytes ?? '');
    return file;
  });
  try {
    return {
      mode: versions[0]?.mode ?? '100644',
      bytes: await repository.bytes(['merge-file', '--stdout', ...files]),
    };
  } catch {
    throw new CannotCheck(
      `The two sides changed the same part of ${path}, so there is no one version to go back to. Nothing was restored.\n` +
        'Resolve the conflict again with only what the two sides wrote, or abort.',
    );
  }
}
