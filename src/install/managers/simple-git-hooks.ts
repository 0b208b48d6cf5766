import { join } from 'node:path';
import { HOOK_NAMES, type HookName } from '../../guard/compare/hook-lines.ts';
import { callPattern, managerCommand, scriptsHolder } from '../../guard/compare/manager-calls.ts';
import { appendCommand } from '../../syntax/shell/flow.ts';
import { remove, type Step, write } from '../edits.ts';
import { JsonFile } from '../json-file.ts';
import { hasOtherWork, withoutLine } from '../scripts.ts';
import { type HookSite, scriptAt } from '../site.ts';
import { wroteHook } from './find.ts';
import type { ConfigEditor } from './manager.ts';

const THEN = ' || exit; ';

export function simpleGitHooksCommand(hook: HookName, modules: string): string {
  return `${managerCommand(hook, modules)} "$@"`;
}

function withoutCall(script: string, hook: HookName): string {
  const call = callPattern(hook).source;
  return script.replace(new RegExp(` && ${call}|${call}(?: \\|\\| exit; | && )?`), '');
}

/** simple-git-hooks copies each script into the hook, where the call would outlive the package. */
export function removeCopiedCall(site: HookSite, hook: HookName): Step[] | undefined {
  const script = withoutLine(site, hook, scriptAt(site, hook));
  if (!wroteHook('simple-git-hooks', site, hook) || !callPattern(hook).test(script)) return undefined;
  const rest = withoutCall(script, hook);
  const file = join(site.folder, hook);
  // Its own preamble ends with `fi` and a blank line.
  return rest.endsWith('fi\n\n') ? remove(file) : write(file, rest);
}

export const simpleGitHooks: ConfigEditor = {
  add({ path, text }, { hooks, modules, site }) {
    const file = new JsonFile(path, text);
    const holder = scriptsHolder(path);
    const preserved = [file.get(...holder, 'preserveUnused')].flat();
    for (const hook of hooks) {
      const script = String(file.get(...holder, hook) ?? '');
      const command = simpleGitHooksCommand(hook, modules);
      // Naming a hook that the project preserves would have it overwritten. Our line in it is preserved too.
      const isPreserved = preserved.includes(true) || preserved.includes(hook);
      if (!script && isPreserved && hasOtherWork(site, hook)) continue;
      file.set([...holder, hook], appendCommand(script, command) ?? command + THEN + script);
    }
    return file.text;
  },
  remove({ path, text }) {
    const file = new JsonFile(path, text);
    for (const hook of HOOK_NAMES) {
      const at = [...scriptsHolder(path), hook];
      const script = String(file.get(...at) ?? '');
      if (callPattern(hook).test(script)) file.set(at, withoutCall(script, hook) || undefined);
    }
    return file.text;
  },
};
