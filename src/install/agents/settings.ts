import { join } from 'node:path';
import { inside, readIfThere, remove, type Step, write } from '../edits.ts';
import { JsonFile } from '../json-file.ts';
import { hookCalls, projectCommand, searchPath, userCommand } from './hook-command.ts';
import { callsInFile, projectCalls } from './present.ts';
import { SLASH_COMMANDS, SLASH_MARK, slashPrompt } from './slash-commands.ts';
import { AGENT_NAMES, type AgentName, type Phase, VENDORS, type Vendor } from './vendors.ts';

export interface AgentSetup {
  root: string;
  modules: string;
  /** Whether to run `specgate verify` when the agent ends a task. */
  verify: boolean;
}

/** A commit or a stop may run the project's tests, which have a time limit of their own. */
const HOOK_SECONDS = 900;
/** How every command that init ever wrote finds specgate. One without it is the user's own wording. */
const WRITTEN_BY_INIT = '$(git rev-parse --git-common-dir';

export function planAgent(name: AgentName, { root, modules, verify }: AgentSetup): Step[] {
  const vendor = VENDORS[name];
  const file = inside(root, vendor.settingsFile);
  const settings = new JsonFile(vendor.settingsFile, readIfThere(file));
  // A later init without the option does not take it back.
  const verifies = verify || hookCalls(settings.text).some((call) => call.verify);
  addHooks(settings, vendor, (phase) => projectCommand(name, phase, modules, verifies));

  const slash = vendor.slashCommand;
  const wanted = SLASH_COMMANDS.filter((command) => verifies || command.subcommand !== 'verify');
  const slashSteps = wanted.flatMap((command) => {
    if (!slash) return [];
    const target = inside(root, slash.file(command.name));
    const prompt = slashPrompt(command, `${searchPath(modules)} specgate`, slash.placeholder);
    const text = slash.text(command.description, prompt);
    return (readIfThere(target) ?? SLASH_MARK).includes(SLASH_MARK) ? write(target, text) : [];
  });
  return [...write(file, settings.text), ...slashSteps];
}

/** No step for an agent that needs no hooks in the user's own settings. */
export function planUserAgent(name: AgentName): Step[] {
  const file = VENDORS[name].user?.settingsFile(process.env);
  if (file === undefined) return [];
  const settings = new JsonFile(file, readIfThere(file));
  addHooks(settings, VENDORS[name], () => userCommand(name));
  return write(file, settings.text);
}

export function planAgentRemoval(root: string): Step[] {
  return AGENT_NAMES.flatMap((name) => {
    const vendor = VENDORS[name];
    const slashFiles = SLASH_COMMANDS.flatMap((command) => vendor.slashCommand?.file(command.name) ?? []);
    const slashSteps = slashFiles
      .filter((path) => readIfThere(join(root, path))?.includes(SLASH_MARK))
      .flatMap((path) => remove(inside(root, path), root));
    if (projectCalls(root, name).length === 0) return slashSteps;
    return [...removeHooks(inside(root, vendor.settingsFile), vendor, root), ...slashSteps];
  });
}

export function planUserRemoval(): Step[] {
  return Object.values(VENDORS).flatMap((vendor) => {
    const file = vendor.user?.settingsFile(process.env);
    return file && callsInFile(file).length > 0 ? removeHooks(file, vendor) : [];
  });
}

function addHooks(settings: JsonFile, vendor: Vendor, commandFor: (phase: Phase) => string): void {
  if (vendor.header && settings.get('version') === undefined)
    settings.set(['version'], vendor.header.version);
  for (const registration of vendor.registrations) {
    const command = commandFor(registration.phase);
    const path = vendor.listOf(registration.event);
    const entries = entriesAt(settings, path);
    const index = entries.findIndex(
      (entry) => isOurs(entry) && (entry.trigger ?? registration.event) === registration.event,
    );
    if (index >= 0) {
      const present = JSON.stringify(entries[index]);
      if (present.includes(JSON.stringify(command)) || !present.includes(WRITTEN_BY_INIT)) continue;
      removeOurs(settings, [...path, index]);
    }
    settings.set(
      [...path, entriesAt(settings, path).length],
      vendor.entry(registration, command, HOOK_SECONDS),
    );
  }
}

/** A file that this leaves empty goes too, with its empty folders below `top`. */
function removeHooks(file: string, vendor: Vendor, top?: string): Step[] {
  const settings = new JsonFile(file, readIfThere(file));
  for (const path of vendor.registrations.map(({ event }) => vendor.listOf(event))) {
    const ours = entriesAt(settings, path).flatMap((entry, index) => (isOurs(entry) ? [index] : []));
    for (const index of ours.reverse()) removeOurs(settings, [...path, index]);
  }
  const isEmpty = settings.text.replace(/\s/g, '') === JSON.stringify(vendor.header ?? {});
  return isEmpty ? remove(file, top) : write(file, settings.text);
}

function entriesAt(settings: JsonFile, path: (string | number)[]): { trigger?: string }[] {
  const entries = settings.get(...path);
  return Array.isArray(entries) ? entries : [];
}

function isOurs(entry: unknown): boolean {
  return hookCalls(JSON.stringify(entry)).length > 0;
}

/** A user may have put a hook of their own into the group that holds ours. */
function removeOurs(settings: JsonFile, path: (string | number)[]): void {
  const group = entriesAt(settings, [...path, 'hooks']);
  settings.prune(group.length > 1 ? [...path, 'hooks', group.findIndex(isOurs)] : path);
}
