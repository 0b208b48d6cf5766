import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import type { TreeChange } from '../git/trees.ts';
import { BUILD_ID } from '../installation.ts';
import { statePath, writeAtomically } from './files.ts';

/** The ways in which people stage a commit. hooks/run.sh looks for a file of each name. */
export type Staging = 'saved' | 'staged' | 'all' | 'tracked';

/** Git quotes these in a path. Unquoted, a line end could make one change read as two. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const QUOTED = /[\0-\x1f\x7f"\\]/;

/** Names the build, HEAD, and each change as `git diff --cached --raw` prints it. Undefined if git would quote a path. */
export function commitKey(head: string, changes: readonly TreeChange[]): string | undefined {
  if (changes.some(({ path }) => QUOTED.test(path))) return undefined;
  const absent = { mode: '000000', id: '0'.repeat(head.length) };
  const lines = changes.map(({ path, before = absent, after = absent }) => {
    const letter = before === absent ? 'A' : after === absent ? 'D' : 'M';
    return `:${before.mode} ${after.mode} ${before.id} ${after.id} ${letter}\t${path}\n`;
  });
  return `${BUILD_ID} ${head}\n${lines.join('')}`;
}

/** Notes that pre-commit would pass the commit with this key, and print only `output`. Without that, the hook must judge. */
export function writeForeseen(repository: Repository, staging: Staging, key: string, output?: string): void {
  const folder = statePath(repository, 'foreseen');
  // Not recursive: a repository that was deleted must not be made again by its own daemon.
  if (!existsSync(folder)) mkdirSync(folder);
  const lines = output === undefined ? ['needs the hook'] : ['passes', output];
  writeAtomically(join(folder, staging), `${key}${lines.filter(Boolean).join('\n')}\n`);
}
