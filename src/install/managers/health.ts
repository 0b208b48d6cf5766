import { join } from 'node:path';
import { quote } from '../../core/words.ts';
import { HOOK_NAMES, type HookName } from '../../guard/compare/hook-lines.ts';
import { callPattern, readCalls } from '../../guard/compare/manager-calls.ts';
import type { ManagerName } from '../../guard/compare/manager-files.ts';
import { type HookProblem, INIT } from '../problem.ts';
import { type HookSite, isExecutable, lineAt, scriptAt } from '../site.ts';
import { type FoundManager, isProgram, wroteHook } from './find.ts';

export interface ManagerHealth {
  /** The hooks that have no line of their own, and reach specgate through the manager. */
  hooks: HookName[];
  problems: HookProblem[];
  warnings: HookProblem[];
}

/** The variable that has each manager skip specgate, and the values that do it. */
const OFF_SWITCHES: Record<ManagerName, [name: string, value: RegExp][]> = {
  lefthook: [
    ['LEFTHOOK', /^(?:0|false)$/],
    ['LEFTHOOK_EXCLUDE', /specgate/],
  ],
  'pre-commit': [['SKIP', /specgate/]],
  'simple-git-hooks': [['SKIP_SIMPLE_GIT_HOOKS', /^1$/]],
};

export function managerHealth(manager: FoundManager, site: HookSite): ManagerHealth {
  const { name, path, text } = manager;
  const callFor = readCalls(path, text);
  const isCalled = (hook: HookName): boolean =>
    name === 'simple-git-hooks'
      ? callPattern(hook).test(scriptAt(site, hook))
      : Boolean(callFor(hook) ?? (name === 'pre-commit' && lineAt(site, hook, `${hook}.legacy`)));
  const hooks = HOOK_NAMES.filter(
    (hook) =>
      !lineAt(site, hook) &&
      wroteHook(name, site, hook) &&
      isExecutable(join(site.folder, hook)) &&
      isCalled(hook),
  );

  // A line at the top of the manager's hook runs whatever the manager skips, and init puts one there.
  const obstacles = hooks.flatMap((hook) =>
    (callFor(hook)?.obstacles ?? []).map(
      (each) => `In ${path}, ${quote(each)} can keep specgate's ${hook} line from running.`,
    ),
  );
  const switches = OFF_SWITCHES[name]
    .filter(([variable, value]) => hooks.length > 0 && value.test(process.env[variable] ?? ''))
    .map(([variable]) => `${variable} is set, so ${name} skips specgate.`);
  const isListed = isProgram(manager) ? text.includes('specgate-hook') : HOOK_NAMES.some(callFor);
  const unlisted = `${path} does not call specgate, so ${name} can drop the hooks when it next installs its own.`;
  return {
    hooks,
    problems: [...switches, ...obstacles].map((message) => ({ message, fix: INIT })),
    warnings: isListed ? [] : [{ message: unlisted, fix: INIT }],
  };
}
