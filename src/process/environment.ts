import { delimiter } from 'node:path';

/** A hook's GIT_INDEX_FILE names a file that soon vanishes, which git then reads as an empty index. */
export function forgetHookEnvironment(): void {
  for (const name of ['GIT_INDEX_FILE', 'GIT_PREFIX']) delete process.env[name];
}

export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}
