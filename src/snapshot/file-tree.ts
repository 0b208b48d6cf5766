import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { groupBy, partitionPoint, remember } from '../core/collections.ts';
import { UnreadableFile } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { ancestorsOf, fitting, folderOf, nameOf, resolveWithin } from '../core/paths.ts';
import type { PathKind, Snapshot } from '../core/snapshot.ts';
import { TextFile } from '../core/text-file.ts';
import type { EntryKind } from '../git/trees.ts';

/** Where a tree's files come from. It follows no links itself. */
export interface FileSource {
  /** Sorted, without repeats. It may name files that are gone, for which `kindOf` gives undefined. */
  paths: readonly string[];
  /** Asked only for members of `paths`. */
  kindOf(path: string): EntryKind | undefined;
  /** A file's bytes, or a link's target. */
  bytes(path: string): Promise<Uint8Array>;
  /** The paths whose text is not the one on disk, such as an editor's unsaved ones. */
  overlaid?: readonly string[];
  /** Git's id of a file's content. Absent on disk. */
  idOf?(path: string): string | undefined;
  /** The paths that are symbolic links. Absent on disk, where finding them would mean a stat of every file. */
  links?(): string[];
  /** The files on disk below a folder, ignored or not. Absent where there is no disk. */
  walk?(folder: string): string[];
}

const MAX_LINK_HOPS = 16;
/** Enough of a file to tell what kind it is. */
export const START_BYTES = 64 * 1024;

export function decodeFile(path: string, bytes: Uint8Array): TextFile {
  refuseOversize(path, bytes.length, () => bytes);
  return new TextFile(path, legacyHookDecode(bytes));
}

/** The text in the encoding, and with the byte-order mark, of the bytes that it came from. */
export function encodeLike(bytes: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(bytes);
  const encoded = Buffer.from(
    encoding ? `\ufeff${text}` : text,
    encoding?.startsWith('utf-16') ? 'utf16le' : 'utf8',
  );
  return encoding === 'utf-16be' ? encoded.swap16() : encoded;
}

/** `readStart` gives at least the first START_BYTES. */
export function refuseOversize(path: string, byteCount: number, readStart: () => Uint8Array): void {
  if (byteCount <= LIMITS.fileBytes) return;
  const refusal = new UnreadableFile(
    path,
    `Found ${byteCount} bytes; the limit for a file is ${LIMITS.fileBytes}.`,
  );
  refusal.start = legacyHookDecode(readStart().subarray(0, START_BYTES));
  throw refusal;
}

/** Handles symbolic links, size limits and decoding alike for every source, so that all give the same verdict. */
export class FileTree implements Snapshot {
  readonly source: FileSource;
  // Each file is read once, so that a save during a run cannot mix two versions of it in one verdict.
  readonly #files = new Map<string, Promise<TextFile | undefined>>();
  readonly #kinds = new Map<string, EntryKind | undefined>();
  #byName?: Map<string, string[]>;
  #links?: Promise<[link: string, target: string][]>;

  constructor(source: FileSource) {
    this.source = source;
  }

  read(path: string): Promise<TextFile | undefined> {
    return remember(this.#files, path, async () => {
      const { kind, target } = await this.#follow(path);
      if (kind === 'outside') {
        throw new UnreadableFile(
          path,
          'Found a link that leads out of the repository, which is never followed.',
        );
      }
      if (kind !== 'file' && kind !== 'empty') return undefined;
      return decodeFile(path, await this.source.bytes(target));
    });
  }

  async kind(path: string): Promise<PathKind> {
    return (await this.#follow(path)).kind;
  }

  list(folder: string): string[] {
    return this.pathsBelow(folder).filter((path) => this.entryKind(path) !== undefined);
  }

  matching(pattern: string): string[] {
    // A plan can ask for thousands of names, and each would mean a pass over every path.
    const candidates = pattern.startsWith('*/')
      ? this.#named(nameOf(pattern))
      : this.pathsBelow(folderOf(pattern.slice(0, pattern.indexOf('*'))));
    return candidates.filter(fitting(pattern)).filter((path) => this.entryKind(path) !== undefined);
  }

  listWithIgnored(folder: string): string[] {
    return [...new Set([...this.list(folder), ...(this.source.walk?.(folder) ?? [])])].sort();
  }

  /** Like `list`, but quicker since it may name files that are gone. */
  pathsBelow(folder: string): readonly string[] {
    const { paths } = this.source;
    if (folder === '') return paths;
    // '0' is the character after '/'.
    const firstFrom = (bound: string): number => partitionPoint(paths, (path) => path < bound);
    return paths.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`));
  }

  /** What is at exactly this path, with no link followed. */
  entryKind(path: string): EntryKind | undefined {
    return remember(this.#kinds, path, () => {
      const { paths } = this.source;
      const isListed = paths[partitionPoint(paths, (each) => each < path)] === path;
      return isListed ? this.source.kindOf(path) : undefined;
    });
  }

  /** Each symbolic link of a commit or the index, with the path that it leads to in the end. */
  links(): Promise<[link: string, target: string][]> {
    const links = (): string[] => this.source.links?.() ?? [];
    this.#links ??= Promise.all(links().map(async (link) => [link, (await this.#follow(link)).target]));
    return this.#links;
  }

  #named(name: string): string[] {
    this.#byName ??= groupBy(this.source.paths, nameOf);
    return this.#byName.get(name) ?? [];
  }

  async #follow(path: string, hops = 0): Promise<{ kind: PathKind; target: string }> {
    const entry = [path, ...ancestorsOf(path)].find((each) => this.entryKind(each) !== undefined);
    if (entry === undefined) {
      const holdsFiles = this.pathsBelow(path).some((each) => this.entryKind(each) !== undefined);
      return { kind: holdsFiles ? 'folder' : 'absent', target: path };
    }
    const kind = this.entryKind(entry) as EntryKind;
    if (kind !== 'symlink') {
      return { kind: entry === path || kind === 'submodule' ? kind : 'absent', target: path };
    }
    if (hops === MAX_LINK_HOPS) return { kind: 'absent', target: path };
    const link = Buffer.from(await this.source.bytes(entry)).toString();
    const target = resolveWithin(folderOf(entry), link + path.slice(entry.length));
    return target === undefined ? { kind: 'outside', target: path } : this.#follow(target, hops + 1);
  }
}
