import type { SpecRef } from '../../../core/format.ts';
import { ancestorsOf, folderOf, isArchived, nameOf } from '../../../core/paths.ts';
import type { SpecCommit } from './commit.ts';

/** OpenSpec puts a date before an archived name, and people do so before or after it. */
const DATE = /^(?:\d{4}-?\d\d-?\d\d[-_])+|[-_]\d{4}-?\d\d-?\d\d$/g;
const MAIN_SPEC = /(?:^|\/)openspec(\/specs\/.+)/;
/** As in `/openspec/changes/archive/*`. */
const AROUND_FOLDER = /^(?:\*\*)?\/|\/\**$/g;
const DELTA = /^((?:.*\/)?openspec)\/changes\/[^/]+(\/specs\/.+)/;

/** Leaves out the specs that the commit archives, and the main specs into which it archives an OpenSpec change. */
export function withoutArchived(specs: readonly SpecRef[], { after, paths }: SpecCommit): SpecRef[] {
  let names: Set<string> | undefined;
  const archivedPaths = paths.filter(isArchived);
  return specs.filter(({ path }) => {
    const delta = MAIN_SPEC.exec(path)?.[1];
    if (delta) return !archivedPaths.some((each) => each.endsWith(`${delta}/spec.md`));
    if (after.list(path).some((each) => each.endsWith('.md'))) return true;
    // The copy may come from an earlier commit.
    const archived = (): string[] => after.matching('*/tasks.md').filter(isArchived);
    names ??= new Set(archived().flatMap(ancestorsOf).filter(isArchived).map(undated));
    return !names.has(undated(path));
  });
}

/** Whether a deleted OpenSpec change may have been archived all the same, by a project that commits no copy. */
export async function mayBeArchived(spec: string, commit: SpecCommit): Promise<boolean> {
  const mainSpecs = commit.before.list(spec).flatMap(mainSpecsOf);
  const isSynced = (path: string): boolean => commit.paths.includes(path) && !!commit.after.entryKind(path);
  return (mainSpecs.length > 0 && mainSpecs.every(isSynced)) || hasIgnoredArchive(spec, commit);
}

async function hasIgnoredArchive(spec: string, { before }: SpecCommit): Promise<boolean> {
  const archive = `/${folderOf(spec)}/archive`;
  if (!archive.endsWith('/openspec/changes/archive')) return false;
  const paths = ['.gitignore', ...ancestorsOf(spec).map((folder) => `${folder}/.gitignore`)];
  const files = await Promise.allSettled(paths.map((path) => before.read(path)));
  return files
    .flatMap((file) => (file.status === 'fulfilled' ? (file.value?.text.split('\n') ?? []) : []))
    .some((line) => archive.endsWith(`/${line.trim().replace(AROUND_FOLDER, '')}`));
}

function undated(folder: string): string {
  return nameOf(folder).replace(DATE, '');
}

/** The main spec that a file changes, if it is an OpenSpec delta. */
export function mainSpecsOf(path: string): string[] {
  return DELTA.test(path) ? [path.replace(DELTA, '$1$2')] : [];
}
