import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { CannotCheck } from '../core/errors.ts';
import type { Repository } from '../git/repository.ts';
import { readIfThere, remove, type Step, write } from './edits.ts';
import { SHEBANG } from './scripts.ts';
import { entryPoint, type HookSite, scriptAt, shownPath } from './site.ts';

/** Git ignores husky's `_`, so a new worktree lacks it. Git runs the old worktree's post-checkout in the new one. */
const ARM_WORKTREE = '# specgate: gives a new worktree its hooks';
const FORWARD = '# specgate: the hook that husky would switch off';
/** The hooks that husky has a stub for. */
const HUSKY_HOOKS = [
  ...['pre-commit', 'pre-merge-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit', 'post-rewrite'],
  ...['applypatch-msg', 'pre-applypatch', 'post-applypatch', 'pre-rebase', 'post-checkout', 'post-merge'],
  ...['pre-push', 'pre-auto-gc'],
];
/** Under HUSKY=0 the stub exits before the script. This runs specgate's line all the same, as under --no-verify. */
const KEEP_GUARD = `trap '[ "\${HUSKY-}" != 0 ] || sh -c "$(grep -s "; m=.*# specgate" "\${0%/*}/../\${0##*/}")" "$0" "$@" || exit 1' EXIT`;

/** The lines that specgate keeps in husky's other scripts, by hook. `forwarded` names hooks in .git/hooks. */
export function helperLines(
  repository: Repository,
  site: HookSite,
  forwarded: readonly string[],
): [string, string][] {
  const unknown = forwarded.find((hook) => !HUSKY_HOOKS.includes(hook));
  if (unknown)
    throw new CannotCheck(`husky would switch off .git/hooks/${unknown}. Run init without --husky.`);
  const folder = shownPath(repository, site.folder).replace(/["$`\\]/g, '\\$&');
  const arm = `[ -d "${folder}/_" ] || { mkdir -p "${folder}" && cp -R "\${0%/*}/_" "${folder}"; } ${ARM_WORKTREE}`;
  const forward = (hook: string): [string, string] => [
    hook,
    `old=$(git rev-parse --git-common-dir)/hooks/${hook}; [ ! -x "$old" ] || "$old" "$@" || exit ${FORWARD}`,
  ];
  return [['post-checkout', arm], ...forwarded.map(forward)];
}

/** Each goes first, so that the script's own last command still decides its result. Reads the script only when applied. */
export function addHelperLine(site: HookSite, hook: string, line: string): Step[] {
  const file = join(site.folder, hook);
  if (scriptAt(site, hook).includes(line)) return [];
  const apply = (): void => {
    const script = readIfThere(file) ?? `${SHEBANG}\n`;
    const text = script.replace(/^(?:#!.*\n)?/, (shebang) => `${shebang}${line}\n`);
    for (const step of write(file, text, { executable: !existsSync(file) })) step.apply();
  };
  return [{ verb: existsSync(file) ? 'Updated' : 'Wrote', file, apply }];
}

export function armsWorktrees(site: HookSite): boolean {
  return scriptAt(site, 'post-checkout').includes(ARM_WORKTREE);
}

/** Whether the folder holds nothing but what init wrote. */
export function holdsOnlyOurs(site: HookSite): boolean {
  const isOurs = (line: string): boolean => ['', SHEBANG].includes(line) || line.includes('# specgate');
  const holdsOurs = (name: string): boolean =>
    HUSKY_HOOKS.includes(name) && scriptAt(site, name).split(/\r?\n/).every(isOurs);
  return existsSync(site.folder) && readdirSync(site.folder).every((name) => name === '_' || holdsOurs(name));
}

export function removeWorktreeLine(site: HookSite): Step[] {
  if (!armsWorktrees(site)) return [];
  const lines = scriptAt(site, 'post-checkout').split('\n');
  const rest = lines.filter((line) => !line.includes(ARM_WORKTREE)).join('\n');
  const file = join(site.folder, 'post-checkout');
  return rest.trim() === SHEBANG ? remove(file) : write(file, rest);
}

/** Writes husky's stubs and points core.hooksPath at them. */
export function activateHusky(repository: Repository, site: HookSite): void {
  const program = join(dirname(createRequire(import.meta.url).resolve('husky')), 'bin.js');
  // husky works only from the root, does nothing under HUSKY=0, and prints only when it refuses.
  const refusal = execFileSync(process.execPath, [program, shownPath(repository, site.folder)], {
    cwd: repository.root,
    env: { ...process.env, HUSKY: '1' },
    encoding: 'utf8',
  });
  if (refusal) throw new CannotCheck(`husky could not set up: ${refusal}`);
}

/** The stubs are not tracked, and husky rewrites them at each install. */
export function keepGuardInStubs(site: HookSite): void {
  const stubs = ['prepare-commit-msg', 'commit-msg'].map((hook) => entryPoint(site, hook));
  for (const stub of stubs.filter((file) => existsSync(file))) {
    const text = readFileSync(stub, 'utf8');
    if (!text.includes(KEEP_GUARD))
      writeFileSync(
        stub,
        text.replace('\n', () => `\n${KEEP_GUARD}\n`),
      );
  }
}

export async function deactivateHusky(repository: Repository): Promise<void> {
  await repository.text(['config', '--local', '--unset-all', 'core.hooksPath'], {
    allowConfig: ['core.hookspath'],
  });
}
