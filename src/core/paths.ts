/** The folder of a repository path; '' at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The folders that hold a path, nearest first, ending with the root. */
export function ancestorsOf(path: string): string[] {
  const folders: string[] = [];
  for (let folder = path; folder !== ''; folders.push(folder)) folder = folderOf(folder);
  return folders;
}

/** Whether the path is the folder or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** Follows a path as a user wrote it from a folder. Undefined when it is absolute or leaves the repository. */
export function resolveWithin(folder: string, written: string): string | undefined {
  if (/^(?:[\\/]|~[\\/]|[A-Za-z]:[\\/])/.test(written)) return undefined;
  const parts = folder === '' ? [] : folder.split('/');
  for (const part of written.split(/[\\/]/)) {
    if (part === '..') {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** Whether one of the folders in `path` holds archived specs. */
export function isArchived(path: string): boolean {
  return /(?:^|\/)[._]*archive[ds]?\//i.test(path);
}

/** What Vim and Emacs write while someone types. */
export const EDITOR_FILE = /(?:\.sw[a-px]|~|(?:^|\/)(?:\.#[^/]*|#[^/]*#))$/;

/** A test for the patterns of `Snapshot.matching`. */
export function fitting(pattern: string): (path: string) => boolean {
  const star = pattern.indexOf('*');
  const [start, end] = [pattern.slice(0, star), pattern.slice(star + 1)];
  return (path) => path.endsWith(end) && path.startsWith(start);
}
