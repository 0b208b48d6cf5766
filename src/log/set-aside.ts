import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Repository } from '../git/repository.ts';
import type { SetAside } from '../report/log/data.ts';
import { statePath } from '../state/files.ts';

/** Such as `20270104T031500Z-a1B2c3`. */
const FOLDER_NAME = /^(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\dZ)-\w+$/;

/** The runs of `restore` between two times, oldest first. */
export function setAsideBetween(repository: Repository, from: number, to: number): SetAside[] {
  const saves = statePath(repository, 'restored');
  const folders = existsSync(saves) ? readdirSync(saves, { withFileTypes: true }) : [];
  // A name tells only the second, and ends in random letters.
  const writtenAt = (name: string): number => statSync(join(saves, name)).mtimeMs;
  return folders
    .filter((entry) => entry.isDirectory() && FOLDER_NAME.test(entry.name))
    .map(({ name }) => ({ name, time: Date.parse(name.replace(FOLDER_NAME, '$1-$2-$3:$4:$5')) }))
    .sort((left, right) => left.time - right.time || writtenAt(left.name) - writtenAt(right.name))
    .flatMap(({ name, time }) => {
      if (!(time >= from && time <= to)) return [];
      const folder = join(saves, name);
      return {
        date: new Date(time).toISOString(),
        folder: posix(repository.root, folder),
        files: copiesIn(folder),
      };
    });
}

/** A file can have a copy from the index and one from the working tree, each in a folder of that name. */
function copiesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => posix(folder, join(entry.parentPath, entry.name)).replace(/^[^/]*\//, ''));
  return [...new Set(paths)].sort();
}

function posix(from: string, to: string): string {
  return relative(from, to).split(sep).join('/');
}
