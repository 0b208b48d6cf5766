import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { CannotCheck } from '../core/errors.ts';

/** Swaps a file's content in one step, keeping its mode, unless it is no longer what was read. `root` is a real path. */
export function replaceFile(root: string, path: string, before: Uint8Array, after: Uint8Array): void {
  const target = join(root, path);
  if (realpathSync(target) !== target || !readFileSync(target).equals(before)) {
    throw new CannotCheck('It changed since it was read. Run the command again.');
  }
  writeFileSync(target, after);
}
