import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../core/digest.ts';
import { hasListName, withoutPassesValues } from '../formats/features/discover.ts';
import type { Repository } from '../git/repository.ts';
import { listIndex } from '../git/tree-listing.ts';

/** Equal while every file that git does not ignore keeps its content. Staging, committing and flips keep it. */
export async function contentStamp(repository: Repository): Promise<string> {
  const [staged, unstaged] = await Promise.all([
    listIndex(repository),
    repository.fields(['ls-files', '-z', '--modified', '--others', '--exclude-standard']),
  ]);
  const ids = new Map(staged.paths.map((path) => [path, staged.get(path)?.id]));
  const statOf = (path: string) => lstatSync(join(repository.root, path), { throwIfNoEntry: false });
  for (const path of unstaged) ids.delete(path);
  const files = unstaged.filter((path) => statOf(path)?.isFile() && !/^"|\n/.test(path));
  const hashes = await repository.text(['hash-object', '--stdin-paths'], {
    input: files.map((path) => `${path}\n`).join(''),
  });
  for (const [index, id] of hashes.split('\n').entries()) if (id) ids.set(files[index] ?? '', id);

  for (const path of [...ids.keys()].filter((each) => hasListName(each) && statOf(each)?.isFile())) {
    ids.set(path, digest(withoutPassesValues(readFileSync(join(repository.root, path), 'utf8'))));
  }
  return digest(
    [...ids]
      .map((entry) => entry.join(' '))
      .sort()
      .join('\0'),
  );
}
