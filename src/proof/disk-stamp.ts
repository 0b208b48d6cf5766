import type { Config } from '../core/config.ts';
import type { Repository } from '../git/repository.ts';
import { workingTree } from '../snapshot/working-tree.ts';
import { contentOnDisk, stampOf } from '../state/content-stamp.ts';
import { inventoryOf } from './inventory.ts';
import { withoutProgress } from './tested-content.ts';

/** Equal while every file that git does not ignore keeps its content. Staging, committing and flips keep it. */
export async function contentStamp(repository: Repository, config: Config): Promise<string> {
  const content = await contentOnDisk(repository);
  const listing = { paths: [...content.keys()].sort(), sparse: new Set<string>() };
  const files = await workingTree({ root: repository.root, repository }, listing);
  return stampOf(await withoutProgress(content, files, inventoryOf(files, config)));
}
