import { createHash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../core/limits.ts';

/** Git's id of some content. The length of any other id of the repository tells which hash it uses. */
export function blobId(bytes: Uint8Array, otherId: string): string {
  const hash = createHash(otherId.length === 40 ? 'sha1' : 'sha256');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** A blob's content, if the file on disk is exactly that. Most are, and each round trip to git takes a process. */
export function blobOnDisk(root: string, path: string, id: string): Uint8Array | undefined {
  try {
    const stats = lstatSync(join(root, path));
    const bytes = stats.isFile() && stats.size <= LIMITS.fileBytes && readFileSync(join(root, path));
    return bytes && blobId(bytes, id) === id ? bytes : undefined;
  } catch {
    return undefined;
  }
}
