// What a repository's files say about its agents. `status` asks too, so this parses nothing.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type HookCall, hookCalls } from './hook-command.ts';
import { AGENT_NAMES, type AgentName, VENDORS } from './vendors.ts';

export function callsInFile(file: string): HookCall[] {
  return existsSync(file) ? hookCalls(readFileSync(file, 'utf8')) : [];
}

/** The calls in an agent's project settings. In the home folder, that file is the user's own too. */
export function projectCalls(folder: string, name: AgentName): HookCall[] {
  return callsInFile(join(folder, VENDORS[name].settingsFile)).filter(({ user }) => !user);
}

/** The agents that this repository is set up for, and that have no hooks yet. */
export function unhookedAgents(root: string): AgentName[] {
  const isSetUp = (name: AgentName): boolean =>
    VENDORS[name].signs.some((sign) => existsSync(join(root, sign)));
  return AGENT_NAMES.filter((name) => isSetUp(name) && projectCalls(root, name).length === 0);
}

export function outdatedAgents(root: string): AgentName[] {
  return AGENT_NAMES.filter((name) => projectCalls(root, name).some(({ isOutdated }) => isOutdated));
}
