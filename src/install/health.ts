import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { shellWord } from '../core/escape.ts';
import { quote } from '../core/words.ts';
import type { Repository } from '../git/repository.ts';
import { HOOK_NAMES, type HookName } from '../guard/compare/hook-lines.ts';
import { pathFolders } from '../process/environment.ts';
import { holdsNode, notedByInit } from '../state/home.ts';
import { outdatedAgents } from './agents/present.ts';
import { VENDORS } from './agents/vendors.ts';
import { armsWorktrees } from './husky.ts';
import { lfsWarnings } from './lfs.ts';
import { findManagers } from './managers/find.ts';
import { type HookProblem, INIT } from './problem.ts';
import {
  activeSite,
  defaultSite,
  entryPoint,
  type HookSite,
  type HooksPath,
  huskySite,
  isExecutable,
  lineAt,
  readHooksPath,
  shownPath,
} from './site.ts';

export interface HookHealth {
  /** Whether a commit made from this environment would be judged. */
  active: boolean;
  /** Why it would not be. */
  problems: HookProblem[];
  /** Why a commit made some other way, such as from a GUI client, might not be, and what else needs mending. */
  warnings: HookProblem[];
}

const HUSKY_OFF = "turns husky's hooks off.";
/** All that a program started from the desktop can count on. */
const DESKTOP_PATH = process.platform === 'darwin' ? ['/usr/bin'] : ['/usr/local/bin', '/usr/bin', '/bin'];

/** Runs no hook. */
export async function hookHealth(repository: Repository): Promise<HookHealth> {
  const hooksPath = await readHooksPath(repository);
  const site = activeSite(repository, hooksPath);
  const manager = site && !site.isHusky ? findManagers(repository, site)[0] : undefined;
  const managed = site && manager && (await import('./managers/health.ts')).managerHealth(manager, site);
  if (!site || !(holdsLines(site) || managed?.hooks.length)) {
    return { active: false, problems: [whyNoLines(repository, hooksPath, site)], warnings: [] };
  }
  const noted = notedByInit(repository);
  const unmanaged = HOOK_NAMES.filter((hook) => !managed?.hooks.includes(hook));
  const problems = [
    ...scriptProblems(repository, site, unmanaged),
    ...(site.isHusky ? huskyProblems() : (managed?.problems ?? [])),
  ];
  if (!noted.hasPackage && !findsPackage(repository, site)) {
    problems.push({ message: 'The hooks cannot find specgate, so every commit fails.', fix: INIT });
  }
  const warnings = [...(managed?.warnings ?? []), ...(await lfsWarnings(repository, site))];
  if (site.isHusky && !armsWorktrees(site)) {
    warnings.push({ message: 'A new worktree would have no hooks.', fix: INIT });
  }
  for (const name of outdatedAgents(repository.root)) {
    const message = `The hooks in ${VENDORS[name].settingsFile} are from an older specgate, and can lock an agent in a clone that lacks it.`;
    warnings.push({ message, fix: INIT });
  }
  if (!noted.hasNode && !pathFolders().some(holdsNode)) {
    problems.push({ message: 'Node is not on PATH, so the hooks cannot start specgate.', fix: INIT });
  } else if (!noted.hasNode && process.platform !== 'win32' && !DESKTOP_PATH.some(holdsNode)) {
    const message = "Node is on this shell's PATH but not on a GUI client's, where the hooks would fail.";
    warnings.push({ message, fix: INIT });
  }
  return { active: problems.length === 0, problems, warnings };
}

/** The command that takes the setting away again. */
export function unsetHooksPath({ scope }: HooksPath): string {
  if (scope === 'command') return 'unset GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS';
  if (scope === 'local' || scope === 'worktree') return `git config --${scope} --unset-all core.hooksPath`;
  // Other repositories may rely on a wider setting.
  return 'git config core.hooksPath "$(git rev-parse --path-format=absolute --git-common-dir)/hooks"';
}

function holdsLines(site: HookSite): boolean {
  return HOOK_NAMES.some((hook) => lineAt(site, hook));
}

function whyNoLines(repository: Repository, hooksPath?: HooksPath, site?: HookSite): HookProblem {
  const setting = hooksPath ? `core.hooksPath is ${quote(hooksPath.value)}` : 'core.hooksPath is not set';
  if (hooksPath?.scope === 'command') {
    return {
      message: `${setting} in this environment, which hides the hooks.`,
      fix: unsetHooksPath(hooksPath),
    };
  }
  const husky = huskySite(repository.root);
  const hidden = [husky, defaultSite(repository)].find(holdsLines);
  if (hidden) {
    const message = `${setting}, so git does not run the hooks in ${shownPath(repository, hidden.folder)}.`;
    if (!hooksPath || (site?.isHusky && hidden !== husky)) return { message, fix: INIT };
    if (hidden !== husky) return { message, fix: unsetHooksPath(hooksPath) };
    const scope = hooksPath.scope === 'worktree' ? '--worktree ' : '';
    return { message, fix: `git config ${scope}core.hooksPath .husky/_ && ${INIT}` };
  }
  if (hooksPath && !site) {
    return {
      message: `${setting}, which turns all hooks off.`,
      fix: `${unsetHooksPath(hooksPath)} && ${INIT}`,
    };
  }
  return { message: "specgate's hooks are not installed.", fix: INIT };
}

function scriptProblems(repository: Repository, site: HookSite, hooks: readonly HookName[]): HookProblem[] {
  const entries = HOOK_NAMES.map((hook) => entryPoint(site, hook));
  if (site.isHusky && ![entryPoint(site, 'h'), ...entries].every((file) => existsSync(file))) {
    const folder = shownPath(repository, entryPoint(site, ''));
    return [{ message: `husky's ${folder} is missing.`, fix: INIT }];
  }
  return hooks.flatMap((hook): HookProblem[] => {
    const line = lineAt(site, hook);
    const script = shownPath(repository, join(site.folder, hook));
    const entry = entryPoint(site, hook);
    if (!line) return [{ message: `${script} lacks specgate's line.`, fix: INIT }];
    if (line.obstacles[0] !== undefined) {
      const message = `In ${script}, ${quote(line.obstacles[0])} can keep specgate's line from running.`;
      return [{ message, fix: INIT }];
    }
    if (isExecutable(entry)) return [];
    const message = `${shownPath(repository, entry)} is not executable, so git skips it.`;
    return [{ message, fix: `chmod +x ${shellWord(relative('.', entry))}` }];
  });
}

function huskyProblems(): HookProblem[] {
  if (process.env.HUSKY === '0') return [{ message: `HUSKY=0 ${HUSKY_OFF}`, fix: 'unset HUSKY' }];
  const startup = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'husky', 'init.sh');
  const turnsOff = /^(?:export +)?HUSKY=["']?0\b/m;
  if (!existsSync(startup) || !turnsOff.test(readFileSync(startup, 'utf8'))) return [];
  const fix = `sed -i.bak -E '/^(export +)?HUSKY=/d' ${shellWord(startup)}`;
  return [{ message: `${startup} sets HUSKY=0, which ${HUSKY_OFF}`, fix }];
}

function findsPackage(repository: Repository, site: HookSite): boolean {
  const modules = resolve(repository.root, lineAt(site, 'pre-commit')?.modules ?? 'node_modules');
  const commands = [join(modules, '.bin'), ...pathFolders()].map((folder) => join(folder, 'specgate'));
  return existsSync(join(modules, 'specgate', 'hooks', 'start.sh')) || commands.some(isExecutable);
}
