import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { CannotCheck } from '../core/errors.ts';
import { ancestorsOf } from '../core/paths.ts';

/** Writes a repository path atomically, making its folders. A link on the way could lead anywhere, so it is refused. */
export function writeWithin(root: string, path: string, content: string | Buffer): void {
  const isLink = (each: string): boolean =>
    each !== '' && lstatSync(join(root, each), { throwIfNoEntry: false })?.isSymbolicLink() === true;
  const link = [path, ...ancestorsOf(path)].find(isLink);
  if (link !== undefined) throw new CannotCheck(`${link} is a link, and specgate writes through none.`);
  writeFileSync(join(root, path), content);
}

/** Swaps a file's content in one step, keeping its mode, unless it is no longer what was read. `root` is a real path. */
export function replaceFile(root: string, path: string, before: Uint8Array, after: Uint8Array): void {
  const target = join(root, path);
  if (realpathSync(target) !== target || !readFileSync(target).equals(before)) {
    throw new CannotCheck('It changed since it was read. Run the command again.');
  }
  writeFileSync(target, after);
}
