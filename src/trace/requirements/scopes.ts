import { groupBy } from '../../core/collections.ts';

/** A requirements file without the part of its name that all such files share. */
function stemOf(file: string): string {
  return file
    .replace(/\/(?:requirements|spec)\.md$/i, '')
    .replace(/\.md$/i, '')
    .replace(/[\s,;#'"`]+/g, '-');
}

/** Every end of a file's path. Any of them finds it, so a citation stays good when a scope has to grow. */
export function suffixesOf(file: string): string[] {
  const parts = stemOf(file).split('/');
  return parts.map((_part, index) => parts.slice(-1 - index).join('/'));
}

function filesByScope(files: readonly string[]): Map<string, string[]> {
  const pairs = files.flatMap((file) => suffixesOf(file).map((scope) => ({ scope, file })));
  return new Map(
    [...groupBy(pairs, ({ scope }) => scope)].map(([scope, group]) => [scope, group.map(({ file }) => file)]),
  );
}

/** For each file, the shortest end of its path that names no other. */
export function assignScopes(files: readonly string[]): Map<string, string> {
  const owners = filesByScope(files);
  return new Map(
    files.map((file) => [
      file,
      suffixesOf(file).find((scope) => owners.get(scope)?.length === 1) ?? stemOf(file),
    ]),
  );
}

/** An id as a test can write it in a list. Only names with spaces or punctuation change. */
export function citable(id: string): string {
  if (/^[\w./-]+$/.test(id)) return id;
  const slugs = id.split('/').map((part) =>
    part
      .toLowerCase()
      .replace(/[^\p{L}\p{N}.]+/gu, '-')
      .replace(/^[-.]|[-.]{1,2}$/g, ''),
  );
  return slugs.join('/');
}
