import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type HookName, hookLine } from '../../guard/compare/hook-lines.ts';
import { remove, type Step, write } from '../edits.ts';
import type { Manifest } from '../project.ts';
import { type HookSite, scriptAt } from '../site.ts';

// At each install, husky 4 overwrites the hooks that have its mark, and skips the others. So ours has no mark, and calls it.
const MARK = '# husky';
const RUNNER = '. "$(dirname "$0")/husky.sh"';
const CALL = `[ ! -f "\${0%/*}/husky.sh" ] || (${RUNNER}) || exit # specgate: runs what husky 4 would run`;

export function declaresHusky4(manifest: Manifest | undefined): boolean {
  return /^[~^]?4(?:\.|$)/.test(manifest?.versionOf('husky') ?? '');
}

/** Undefined when the hook is not husky 4's to write. */
export function standInForHusky4(
  site: HookSite,
  hook: HookName,
  modules: string,
  isDeclared: boolean,
): Step[] | undefined {
  const script = scriptAt(site, hook);
  if (script ? !(script.includes(MARK) && script.includes(RUNNER)) : !isDeclared) return undefined;
  const line = site.prefix + hookLine(hook, modules);
  const body = hook === 'prepare-commit-msg' ? [line, CALL] : [CALL, line];
  return write(join(site.folder, hook), `#!/bin/sh\n${body.join('\n')}\n`, { executable: true });
}

export function giveBackToHusky4(site: HookSite, hook: HookName): Step[] | undefined {
  if (!scriptAt(site, hook).includes(CALL)) return undefined;
  const file = join(site.folder, hook);
  return existsSync(join(site.folder, 'husky.sh'))
    ? write(file, `#!/bin/sh\n${MARK}\n\n${RUNNER}\n`)
    : remove(file);
}
