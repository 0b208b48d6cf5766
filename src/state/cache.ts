import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../core/digest.ts';
import { BUILD_ID } from '../installation.ts';
import { writeAtomically } from './files.ts';

// 16³ files of at most this many lines and bytes bound the cache with no need for sweeping.
const BUCKET_DIGITS = 3;
const LINES_PER_BUCKET = 12;
const BYTES_PER_BUCKET = 4 * 1024 * 1024;
/** Enough for a spec's versions in the working tree, the index and HEAD. */
const VALUES_PER_KEY = 3;

/**
 * A disposable store of JSON values. Each line is `<key> <checksum> <json>`, and the checksum covers the
 * build, so a damaged line or one from another build is simply not there. No failure to read or write shows.
 */
export class Cache {
  readonly #folder: string | undefined;

  /** Without a folder, nothing is kept. */
  constructor(folder?: string) {
    this.#folder = folder;
  }

  /** The values stored under a name, newest first. */
  *values<Value>(name: string): Iterable<Value> {
    const key = digest(name);
    for (const line of this.#lines(key)) {
      if (!line.startsWith(key)) continue;
      const json = line.slice(line.indexOf(' ', key.length + 1) + 1);
      if (line === toLine(key, json)) yield JSON.parse(json);
    }
  }

  add(name: string, value: unknown): void {
    if (this.#folder === undefined) return;
    const key = digest(name);
    const newest = toLine(key, JSON.stringify(value));
    let [sameKey, bytes] = [0, 0];
    const kept = [newest, ...this.#lines(key).filter((line) => line !== newest)]
      .filter((line) => !line.startsWith(key) || ++sameKey <= VALUES_PER_KEY)
      .slice(0, LINES_PER_BUCKET)
      .filter((line) => {
        bytes += line.length;
        return bytes <= BYTES_PER_BUCKET;
      });
    try {
      // Not recursive: a repository that was deleted must not be made again by its own daemon.
      for (const folder of [dirname(this.#folder), this.#folder]) if (!existsSync(folder)) mkdirSync(folder);
      // Two writers at once can mix their lines, which the checksums catch.
      writeAtomically(join(this.#folder, key.slice(0, BUCKET_DIGITS)), kept.join('\n'));
    } catch {
      // A full or read-only disk costs only time.
    }
  }

  /** The stored result for an input, else a computed one, which is stored unless computing throws. */
  async remember<Value>(name: string, input: string, compute: () => Promise<Value>): Promise<Value> {
    const inputDigest = digest(input);
    for (const stored of this.values<{ input: string; value: Value }>(name)) {
      if (stored.input === inputDigest) return stored.value;
    }
    const value = await compute();
    this.add(name, { input: inputDigest, value });
    return value;
  }

  #lines(key: string): string[] {
    if (this.#folder === undefined) return [];
    const file = join(this.#folder, key.slice(0, BUCKET_DIGITS));
    try {
      // Asking first is cheaper than an exception, and in a new clone every file is missing.
      return existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
    } catch {
      return [];
    }
  }
}

function toLine(key: string, json: string): string {
  return `${key} ${digest(BUILD_ID + key + json)} ${json}`;
}
