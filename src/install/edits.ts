import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeFileSync } from 'atomically';

/** One thing that init or uninstall does. All are planned before any is done, so a refusal changes nothing. */
export interface Step {
  verb: 'Wrote' | 'Updated' | 'Removed' | 'Kept' | 'Restored';
  file: string;
  apply(): void;
}

export function readIfThere(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

/** No step when the file is already as wanted. */
export function write(file: string, text: string, { executable = false } = {}): Step[] {
  const mode = statSync(file, { throwIfNoEntry: false })?.mode;
  const lacksRunBit = executable && process.platform !== 'win32' && ((mode ?? 0) & 0o100) === 0;
  if (readIfThere(file) === text && !lacksRunBit) return [];
  const apply = (): void => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, lacksRunBit ? { mode: 0o755 } : {});
  };
  return [{ verb: mode === undefined ? 'Wrote' : 'Updated', file, apply }];
}

/** Also removes the folders below `top` that this leaves empty. */
export function remove(file: string, top = dirname(file)): Step[] {
  const apply = (): void => {
    rmSync(file, { recursive: true, force: true });
    for (
      let folder = dirname(file);
      folder !== top && readdirSync(folder).length === 0;
      folder = dirname(folder)
    ) {
      rmdirSync(folder);
    }
  };
  return existsSync(file) ? [{ verb: 'Removed', file, apply }] : [];
}
