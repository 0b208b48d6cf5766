// The shell commands that stand in agents' settings. They are a stored format, and name no path of this machine.
// Gemini CLI and Copilot take a failing hook for a denial, so each command succeeds whatever becomes of specgate.
import { shellWord } from '../../core/escape.ts';
import { type AgentName, type Phase, VENDORS } from './vendors.ts';

const CALL = /(\/specgate\/bin )?\bspecgate agent-hook [a-z]+((?: --[a-z]+)*)(")?/g;
/** Claude Code shows its model the whole command beside any answer, so this gives no instruction. */
const NOT_RUN = JSON.stringify({ systemMessage: 'specgate did not run. Is it installed?' });

export interface HookCall {
  verify: boolean;
  user: boolean;
  /** As the first release wrote it, with nothing after the call to catch a failure. */
  isOutdated: boolean;
}

/** Each call of the hook in the JSON text of some settings. */
export function hookCalls(text = ''): HookCall[] {
  return Array.from(text.matchAll(CALL), ([, searchPathEnd, options = '', commandEnd]) => ({
    verify: options.includes('--verify'),
    user: options.includes('--user'),
    isOutdated: searchPathEnd !== undefined && commandEnd !== undefined,
  }));
}

/** It looks where the git hooks look. */
export function searchPath(modules: string): string {
  const project = `"$(git rev-parse --show-toplevel)"/${shellWord(modules)}/.bin`;
  return `PATH=${project}:"$PATH":"$(git rev-parse --git-common-dir)"/specgate/bin`;
}

export function projectCommand(name: AgentName, phase: Phase, modules: string, verify: boolean): string {
  const call = `specgate agent-hook ${name}${verify && phase === 'stop' ? ' --verify' : ''}`;
  const path = searchPath(modules);
  if (!VENDORS[name].readsExitCode)
    return `${path} ${call} || ${phase === 'stop' ? `echo '${NOT_RUN}'` : 'true'}`;
  // The exit code is the answer, unless it comes from a copy of specgate that cannot start.
  return `${path}; ${call} || { code=$?; ! specgate --version >/dev/null || exit $code; }`;
}

/** This runs in every folder, so it starts only the launcher that init left in the git dir, and no file that a clone brings. */
export function userCommand(name: AgentName): string {
  const launcher = '"$(git rev-parse --git-common-dir 2>/dev/null)"/specgate/bin/specgate';
  return `[ ! -x ${launcher} ] || ${launcher} agent-hook ${name} --user || true`;
}
