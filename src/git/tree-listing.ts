import { compareText, partitionPoint } from '../core/collections.ts';
import type { Repository } from './repository.ts';
import { LINK_MODE, type TreeEntry } from './trees.ts';

const pathOf = (record: string): string => record.slice(record.indexOf('\t') + 1);
/** A record of the index starts with a letter and a space. */
const modeOf = (record: string): string => (record[1] === ' ' ? record.slice(2, 8) : record.slice(0, 6));

/** The records of `ls-tree` or `ls-files --stage`, searched as they are: a hook asks about a few files among many thousands. */
export class TreeListing {
  readonly #records: readonly string[];
  readonly #hasLinks: boolean;
  /** Sorted. */
  readonly paths: readonly string[];

  constructor(output: string) {
    const records = output.split('\0');
    records.pop();
    // Git sorts by bytes, which is JavaScript's order too until a name needs two UTF-16 units.
    if (/[\ud800-\udbff]/.test(output))
      records.sort((left, right) => compareText(pathOf(left), pathOf(right)));
    this.#records = records;
    this.#hasLinks = output.includes(`${LINK_MODE} `);
    this.paths = records.map(pathOf);
  }

  get(path: string): TreeEntry | undefined {
    const index = partitionPoint(this.paths, (each) => each < path);
    const record = this.paths[index] === path ? this.#records[index] : undefined;
    const id = record && /[0-9a-f]{40,}/.exec(record)?.[0];
    return id ? { mode: modeOf(record), id } : undefined;
  }

  links(): string[] {
    return this.#hasLinks ? this.#records.filter((record) => modeOf(record) === LINK_MODE).map(pathOf) : [];
  }

  /** The files of the index that a sparse checkout may keep off the disk. */
  sparse(): string[] {
    return this.#records.filter((record) => record.startsWith('S')).map(pathOf);
  }
}

/** Every file of a commit, or those at and below some paths. */
export async function listTree(
  repository: Repository,
  commit: string,
  paths: readonly string[] = [],
): Promise<TreeListing> {
  const only = paths.map((path) => `:(literal)${path}`);
  return new TreeListing(await repository.text(['ls-tree', '-r', '-z', '--full-tree', commit, ...only]));
}

/** Every entry of the index. It is one file, and so is listed several times faster than a commit's trees. */
export async function listIndex(repository: Repository): Promise<TreeListing> {
  return new TreeListing(await repository.text(['ls-files', '-z', '-t', '--stage']));
}
