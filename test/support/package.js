import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT } from './repo.js';

/** A working copy of the built package. */
export function copyPackage(folder) {
  // Other tests are adding to the compiled code.
  const filter = (path) => path !== join(PROJECT_ROOT, 'dist', 'compiled');
  for (const part of ['bin', 'dist', 'hooks', 'package.json']) {
    cpSync(join(PROJECT_ROOT, part), join(folder, part), { recursive: true, filter });
  }
  symlinkSync(join(PROJECT_ROOT, 'node_modules'), join(folder, 'node_modules'));
  return folder;
}
