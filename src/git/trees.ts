import { CannotCheck } from '../core/errors.ts';
import type { Change } from '../core/snapshot.ts';
import type { Repository } from './repository.ts';

export interface TreeEntry {
  mode: string;
  id: string;
}

export interface TreeChange extends Change {
  before?: TreeEntry;
  after?: TreeEntry;
}

export type EntryKind = 'file' | 'empty' | 'symlink' | 'submodule';

export const LINK_MODE = '120000';

const EMPTY_BLOB_IDS = [
  'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391',
  '473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813',
];

// Spelled out, since the user's diff settings could otherwise hide or reorder changes.
export const RAW_DIFF = [
  '--raw',
  '-z',
  '--no-abbrev',
  '--no-renames',
  '--no-relative',
  '--ignore-submodules=none',
];

export function entryKind({ mode, id }: TreeEntry): EntryKind {
  if (mode === LINK_MODE) return 'symlink';
  if (mode === '160000') return 'submodule';
  return EMPTY_BLOB_IDS.includes(id) ? 'empty' : 'file';
}

export interface Staged {
  /** What the index changes from HEAD. */
  changes: TreeChange[];
  /** Files added with `add -N`. They have an entry, but git will not commit them. */
  onlyIntended: string[];
}

export async function stagedChanges(repository: Repository): Promise<Staged> {
  const diff = async (option: string): Promise<TreeChange[]> =>
    parseRawDiff(await repository.fields(['diff', '--cached', ...RAW_DIFF, option, '--']));
  const all = await diff('--ita-visible-in-index');
  // Such an entry looks like an empty file, so without one there is no need to ask again.
  const empty = all.filter(({ after }) => after && EMPTY_BLOB_IDS.includes(after.id));
  if (empty.length === 0) return { changes: all, onlyIntended: [] };
  const changes = await diff('--ita-invisible-in-index');
  const committed = new Set(changes.filter(({ after }) => after).map(({ path }) => path));
  return { changes, onlyIntended: empty.map(({ path }) => path).filter((path) => !committed.has(path)) };
}

export async function changesBetween(
  repository: Repository,
  from: string,
  to: string,
): Promise<TreeChange[]> {
  return parseRawDiff(await repository.fields(['diff', ...RAW_DIFF, from, to, '--']));
}

/** Git writes zeros for a side that has no such file. */
export function toEntry(mode = '', id = ''): TreeEntry | undefined {
  return mode === '000000' ? undefined : { mode, id };
}

export function conflictAt(path: string): CannotCheck {
  return new CannotCheck(`${path} has an unresolved conflict. Resolve it and stage it.`);
}

export function changeOf(path: string, before?: TreeEntry, after?: TreeEntry): TreeChange {
  return { path, vacates: !after || entryKind(after) !== 'file', before, after };
}

/** Reads the fields of `--raw -z` output, which alternate between a header and a path. */
export function parseRawDiff(fields: readonly string[]): TreeChange[] {
  const changes: TreeChange[] = [];
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [oldMode, newMode, oldId, newId, letter] = (fields[index] ?? '').slice(1).split(' ');
    const path = fields[index + 1] ?? '';
    if (letter === 'U') throw conflictAt(path);
    changes.push(changeOf(path, toEntry(oldMode, oldId), toEntry(newMode, newId)));
  }
  return changes;
}

/** Tracked files, present or not, and untracked ones that are not ignored. */
export async function listWorkingFiles(
  repository: Repository,
): Promise<{ paths: string[]; sparse: Set<string> }> {
  const records = await repository.fields([
    'ls-files',
    '-z',
    '-t',
    '--cached',
    '--others',
    '--exclude-standard',
  ]);
  const pathOf = (record: string): string => record.slice(2, record.endsWith('/') ? -1 : undefined);
  return {
    paths: records.map(pathOf),
    sparse: new Set(records.filter((record) => record.startsWith('S')).map(pathOf)),
  };
}
