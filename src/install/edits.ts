import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFileSync } from 'atomically';
import { CannotCheck } from '../core/errors.ts';
import { printable } from '../core/escape.ts';
import { ancestorsOf } from '../core/paths.ts';
import { toRepositoryPath } from '../engine/workspace.ts';
import type { Repository } from '../git/repository.ts';
import { statePath } from '../state/files.ts';
import { shownPath } from './site.ts';

/** One thing that init or uninstall does. All are planned before any is done, so a refusal changes nothing. */
export interface Step {
  verb: 'Wrote' | 'Updated' | 'Removed' | 'Kept the old hook as' | 'Restored';
  file: string;
  apply(): void;
}

/** Tells of each file as it is done, but for specgate's own notes under the git dir. */
export function applySteps(
  repository: Repository,
  steps: readonly Step[],
  tell: (line: string) => void,
): void {
  for (const { verb, file, apply } of steps) {
    apply();
    if (!file.startsWith(dirname(statePath(repository, 'home'))))
      tell(`${verb} ${printable(shownPath(repository, file))}`);
  }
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

/** The place on disk of a repository path that is safe to write to. */
export function inside(root: string, path: string): string {
  const existing = [path, ...ancestorsOf(path)]
    .map((each) => join(root, each))
    .find((each) => existsSync(each));
  if (toRepositoryPath(root, realpathSync(existing ?? root)) !== undefined) return join(root, path);
  throw new CannotCheck(`${path} leads out of the repository through a link. Nothing was changed.`);
}
