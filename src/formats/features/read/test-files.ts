import { ancestorsOf, folderOf, resolveWithin } from '../../../core/paths.ts';
import type { PathKind, Snapshot } from '../../../core/snapshot.ts';

export interface TestFile {
  path: string;
  kind: PathKind;
}

const TEST_COMMAND =
  /^(?:npm|npx|pnpm|yarn|bun|node|deno|jest|vitest|pytest|python3?|go|cargo|mvn|make|dotnet|run) /;

/** A pytest node id names a file and then a test in it. */
function filePart(entry: string): string {
  return entry.split('::')[0] ?? '';
}

/** What a `tests` entry is instead of a path to one file, judging by its text alone. */
export function describeNonPath(entry: string, listPath: string): string | undefined {
  const path = filePart(entry);
  if (path === '') return 'an empty entry';
  if (/^[a-z]+:\/\//i.test(path)) return 'a URL';
  if (resolveWithin(folderOf(listPath), path) === undefined) return 'a path outside the repository';
  if (TEST_COMMAND.test(path)) return 'a command';
  if (/[*?{}]/.test(path)) return 'a pattern';
  if (/[<>]|(?:^|\/)(?:\.\.\.|…)(?:\/|$)|^path\/to\//.test(path)) return 'a placeholder';
  if (/[\\/]$/.test(path)) return 'a folder';
  return undefined;
}

/** Without an extension, or in several words, an entry is a path only if the file is there. */
export function looksLikeFile(entry: string): boolean {
  const path = filePart(entry);
  return /[^\s./\\]\.[A-Za-z][A-Za-z\d]{0,11}$/.test(path) && !/^(?:[^\s/\\]+ ){3}/.test(path);
}

/** From the list's folder and then from each folder above it, since lists often live in a subfolder. */
export function possiblePaths(entry: string, listPath: string): string[] {
  return ancestorsOf(listPath).flatMap((folder) => resolveWithin(folder, filePart(entry)) ?? []);
}

export async function findTestFile(entry: string, listPath: string, files: Snapshot): Promise<TestFile> {
  const paths = possiblePaths(entry, listPath);
  const candidates = await Promise.all(paths.map(async (path) => ({ path, kind: await files.kind(path) })));
  return (
    candidates.find(({ kind }) => kind !== 'absent') ?? candidates[0] ?? { path: entry, kind: 'outside' }
  );
}
