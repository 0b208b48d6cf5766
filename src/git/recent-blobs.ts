import { LRUCache } from 'lru-cache';
import { BlobReader } from './blobs.ts';
import { CatFile } from './cat-file.ts';
import { Repository } from './repository.ts';

const MOST_BYTES = 16 * 1024 * 1024;

class RecentBlobs extends BlobReader {
  readonly #recent = new LRUCache<string, Buffer>({
    maxSize: MOST_BYTES,
    sizeCalculation: (bytes) => bytes.length + 1,
  });

  override async read(name: string): Promise<Buffer | undefined> {
    const known = this.#recent.get(name);
    if (known) return known;
    const bytes = await super.read(name);
    // A copy, since a piece of git's output would keep all of it alive.
    if (bytes) this.#recent.set(name, Buffer.from(bytes));
    return bytes;
  }
}

/** For a walk through history, where one commit reads much of what the last did. It must not read the index. */
export class HistoryRepository extends Repository {
  #catFile: CatFile | undefined;
  override readonly blobs: BlobReader = new RecentBlobs(
    (input) => this.#catFile?.ask(input) ?? this.bytes(['cat-file', '--batch'], { input }),
  );

  constructor({ root, gitDir, commonDir }: Repository) {
    super(root, gitDir, commonDir);
    this.#catFile = new CatFile(root);
  }

  /** Ends the git process that it keeps. A later read starts one of its own. */
  async close(): Promise<void> {
    const catFile = this.#catFile;
    this.#catFile = undefined;
    await catFile?.close();
  }
}
