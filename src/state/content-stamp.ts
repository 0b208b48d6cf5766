import { lstatSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../core/digest.ts';
import type { Repository } from '../git/repository.ts';
import { listIndex } from '../git/tree-listing.ts';

/** For each file, git's id of its content. */
export type Content = Map<string, string>;

/** Every file on disk that git does not ignore, with the id that staging it would give. */
export async function contentOnDisk(repository: Repository, index?: Content): Promise<Content> {
  const [content, unstaged] = await Promise.all([
    index
      ? new Map(index)
      : listIndex(repository).then((listing) => contentOf(listing.paths, (path) => listing.get(path)?.id)),
    repository.fields(['ls-files', '-z', '--modified', '--others', '--exclude-standard']),
  ]);
  const files: string[] = [];
  // A name that ends in a slash is another repository, such as an agent's worktree.
  for (const path of unstaged.filter((each) => !each.endsWith('/'))) {
    const onDisk = join(repository.root, path);
    const stats = lstatSync(onDisk, { throwIfNoEntry: false });
    if (!stats) content.delete(path);
    else if (stats.isFile() && !/^"|\n/.test(path)) files.push(path);
    else
      content.set(path, stats.isSymbolicLink() ? `link ${readlinkSync(onDisk)}` : `changed ${stats.ctimeMs}`);
  }
  const input = files.map((path) => `${path}\n`).join('');
  const ids = (await repository.text(['hash-object', '--stdin-paths'], { input })).split('\n');
  for (const [index, path] of files.entries()) content.set(path, ids[index] ?? '');
  return content;
}

export function contentOf(paths: readonly string[], idOf: (path: string) => string | undefined): Content {
  const content: Content = new Map();
  for (const path of paths) {
    const id = idOf(path);
    if (id !== undefined) content.set(path, id);
  }
  return content;
}

export function stampOf(content: Content): string {
  return digest(
    Array.from(content, (entry) => entry.join(' '))
      .sort()
      .join('\0'),
  );
}
