import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CannotCheck } from '../core/errors.ts';
import { writeWithin } from '../engine/write.ts';

function isOwnReport(root: string, path: string): boolean {
  return /^Written by specgate /m.test(readFileSync(join(root, path), 'utf8').slice(0, 300));
}

/** Replaces an earlier report, but no other file that has its name. */
export function writeReport(root: string, path: string, text: string): void {
  if (existsSync(join(root, path)) && !isOwnReport(root, path)) {
    throw new CannotCheck(
      `${path} was not written by specgate, so it is not replaced. Move it and run again.`,
    );
  }
  writeWithin(root, path, text);
}

export function removeReport(root: string, path: string): void {
  if (existsSync(join(root, path)) && isOwnReport(root, path)) rmSync(join(root, path));
}
