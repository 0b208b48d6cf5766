import { shellWord } from '../../core/escape.ts';
import { nameOf } from '../../core/paths.ts';
import { obstaclesIn } from '../../syntax/shell/flow.ts';
import { managerOf } from './manager-files.ts';

export const HOOK_NAMES = ['pre-commit', 'pre-merge-commit', 'prepare-commit-msg', 'commit-msg'] as const;
export type HookName = (typeof HOOK_NAMES)[number];

export interface InstalledLine {
  /** Counted from 0. */
  index: number;
  text: string;
  /** The folder in which the line looks for the package first. */
  modules: string;
  /** The lines above it that can keep it from running. */
  obstacles: string[];
}

const NOT_FOUND =
  'specgate: not found in node_modules, on PATH or where init ran. Install it, then run: specgate init';

/**
 * A stored format: every later release must accept this line, and ship hooks/start.sh and the `home` command.
 * It only finds some copy of the package, whose start.sh then picks the right one. The closing comment
 * takes the CR of a CRLF checkout.
 */
export function hookLine(hook: HookName, modules = 'node_modules'): string {
  return [
    `(set -- ${hook} "$@"`,
    `m=${shellWord(modules)} g=\${GIT_DIR:-.git}`,
    '[ ! -f "$g/commondir" ] || g=$g/../..',
    'h=$m/specgate',
    '[ -f "$h/hooks/start.sh" ] || { read -r h <"$g/specgate/home" && [ -f "$h/hooks/start.sh" ]; } 2>/dev/null ' +
      `|| h=$(PATH=$m/.bin:$PATH specgate home) || { echo "${NOT_FOUND}" >&2; exit 2; }`,
    '. "$h/hooks/start.sh") || exit # specgate',
  ].join('; ');
}

/** What goes before the line in a hooks folder that other repositories share. */
export function onlyIn(commonDir: string): string {
  return `[ ! "$(git rev-parse --git-common-dir)" -ef ${shellWord(commonDir)} ] || `;
}

/** Whether a tracked file could be a hook or a hook manager's config. core.hooksPath can name any folder. */
export function isHookPath(path: string): boolean {
  return HOOK_NAMES.includes(nameOf(path) as HookName) || managerOf(path) !== undefined;
}

export function findHookLine(hook: HookName, script: string, prefix = ''): InstalledLine | undefined {
  const lines = script.split(/\r?\n/);
  for (const [index, line] of lines.entries()) {
    const text = line.trim();
    const word = text.endsWith('# specgate') ? /; m=(.*?) g=/.exec(text.slice(0, 5000))?.[1] : undefined;
    const modules = word?.replace(/^'|'$/g, '').replaceAll("'\\''", "'");
    if (modules !== undefined && text === prefix + hookLine(hook, modules)) {
      return { index, text, modules, obstacles: obstaclesIn(lines.slice(0, index).join('\n')) };
    }
  }
  return undefined;
}
