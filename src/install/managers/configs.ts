import { join } from 'node:path';
import type { Repository } from '../../git/repository.ts';
import { HOOK_NAMES } from '../../guard/compare/hook-lines.ts';
import { readCalls } from '../../guard/compare/manager-calls.ts';
import type { ManagerName } from '../../guard/compare/manager-files.ts';
import type { Drafts } from '../drafts.ts';
import { remove, type Step } from '../edits.ts';
import { hasOtherWork } from '../scripts.ts';
import type { HookSite } from '../site.ts';
import { type FoundManager, findManagers, isProgram, wroteHook } from './find.ts';
import { lefthook } from './lefthook.ts';
import type { ConfigEditor } from './manager.ts';
import { hooksOnlyForSpecgate, preCommit } from './pre-commit.ts';
import { simpleGitHooks, simpleGitHooksCommand } from './simple-git-hooks.ts';

const EDITORS: Record<ManagerName, ConfigEditor> = {
  lefthook,
  'pre-commit': preCommit,
  'simple-git-hooks': simpleGitHooks,
};

/** Puts specgate into a manager's config. Gives what is left for a person to do. */
export function addToConfig(
  drafts: Drafts,
  manager: FoundManager,
  site: HookSite,
  modules: string,
): string[] {
  const { name, path } = manager;
  const text = drafts.read(path);
  if (isProgram(manager)) {
    if (text.includes('specgate-hook')) return [];
    const entries = HOOK_NAMES.map(
      (hook) => `  '${hook}': ${JSON.stringify(simpleGitHooksCommand(hook, modules))},`,
    );
    const advice = `${path} is a program, so init has not edited it. ${name} drops specgate's lines each time it runs, unless you add these, with && after a command that is there:`;
    return [[advice, ...entries].join('\n')];
  }
  const callFor = readCalls(path, text);
  const hooks = HOOK_NAMES.filter((hook) => !callFor(hook));
  if (hooks.length === 0) return [];
  drafts.write(path, EDITORS[name].add({ path, text }, { hooks, modules, site }));
  // pre-commit refuses every commit while its config has unstaged changes.
  return name === 'pre-commit' ? [`Before your next commit, run: git add ${path}`] : [];
}

/** Gives the steps that remove hooks which the manager has no more use for. */
export function removeFromConfigs(repository: Repository, drafts: Drafts, site: HookSite): Step[] {
  return findManagers(repository, site).flatMap((manager) => {
    const { name, path } = manager;
    const text = drafts.read(path);
    if (isProgram(manager) || !HOOK_NAMES.some(readCalls(path, text))) return [];
    drafts.write(path, EDITORS[name].remove({ path, text }));
    const idle = name === 'pre-commit' ? hooksOnlyForSpecgate(text, drafts.read(path)) : [];
    return idle
      .filter((hook) => wroteHook(name, site, hook) && !hasOtherWork(site, `${hook}.legacy`))
      .flatMap((hook) => remove(join(site.folder, hook)));
  });
}
