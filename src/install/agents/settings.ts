import { join } from 'node:path';
import { shellWord } from '../../core/escape.ts';
import { inside, readIfThere, remove, type Step, write } from '../edits.ts';
import { JsonFile } from '../json-file.ts';
import { SLASH_COMMANDS, SLASH_MARK, slashPrompt } from './slash-commands.ts';
import { AGENT_NAMES, type AgentName, VENDORS, type Vendor } from './vendors.ts';

export interface AgentSetup {
  root: string;
  modules: string;
  /** Whether to run `specgate verify` when the agent ends a task. */
  verify: boolean;
}

const HOOK_SECONDS = 60;
const VERIFY_SECONDS = 900;

export function callsAgentHook(text: string): boolean {
  return text.includes(' specgate agent-hook ');
}

/** A stored format. It looks where the git hooks look, and names no path of this machine. */
function specgateCommand(modules: string): string {
  const project = `"$(git rev-parse --show-toplevel)"/${shellWord(modules)}/.bin`;
  return `PATH=${project}:"$PATH":"$(git rev-parse --git-common-dir)"/specgate/bin specgate`;
}

export function planAgent(name: AgentName, { root, modules, verify }: AgentSetup): Step[] {
  const vendor: Vendor = VENDORS[name];
  const file = inside(root, vendor.settingsFile);
  const settings = new JsonFile(vendor.settingsFile, readIfThere(file));
  const specgate = specgateCommand(modules);
  // A later init without the option does not take it back.
  const verifies = verify || settings.text.includes(`agent-hook ${name} --verify`);
  if (vendor.header && settings.get('version') === undefined)
    settings.set(['version'], vendor.header.version);

  for (const registration of vendor.registrations) {
    const isSlow = verifies && registration.phase === 'stop';
    const command = `${specgate} agent-hook ${name}${isSlow ? ' --verify' : ''}`;
    const path = vendor.listOf(registration.event);
    const entries = entriesAt(settings, path);
    const index = entries.findIndex(
      (entry) => isOurs(entry) && (entry.trigger ?? registration.event) === registration.event,
    );
    if (JSON.stringify(entries[index])?.includes(JSON.stringify(command))) continue;
    const entry = vendor.entry(registration, command, isSlow ? VERIFY_SECONDS : HOOK_SECONDS);
    if (index >= 0) removeOurs(settings, [...path, index]);
    settings.set([...path, entriesAt(settings, path).length], entry);
  }

  const slash = vendor.slashCommand;
  const wanted = SLASH_COMMANDS.filter((command) => verifies || command.subcommand !== 'verify');
  const slashSteps = wanted.flatMap((command) => {
    if (!slash) return [];
    const target = inside(root, slash.file(command.name));
    const text = slash.text(command.description, slashPrompt(command, specgate, slash.placeholder));
    return (readIfThere(target) ?? SLASH_MARK).includes(SLASH_MARK) ? write(target, text) : [];
  });
  return [...write(file, settings.text), ...slashSteps];
}

export function planAgentRemoval(root: string): Step[] {
  return AGENT_NAMES.flatMap((name) => {
    const vendor: Vendor = VENDORS[name];
    const slashFiles = SLASH_COMMANDS.flatMap((command) => vendor.slashCommand?.file(command.name) ?? []);
    const slashSteps = slashFiles
      .filter((path) => readIfThere(join(root, path))?.includes(SLASH_MARK))
      .flatMap((path) => remove(inside(root, path), root));
    const text = readIfThere(join(root, vendor.settingsFile)) ?? '';
    if (!callsAgentHook(text)) return slashSteps;

    const file = inside(root, vendor.settingsFile);
    const settings = new JsonFile(vendor.settingsFile, text);
    for (const path of vendor.registrations.map(({ event }) => vendor.listOf(event))) {
      const ours = entriesAt(settings, path).flatMap((entry, index) => (isOurs(entry) ? [index] : []));
      for (const index of ours.reverse()) removeOurs(settings, [...path, index]);
    }
    const isEmpty = settings.text.replace(/\s/g, '') === JSON.stringify(vendor.header ?? {});
    return [...(isEmpty ? remove(file, root) : write(file, settings.text)), ...slashSteps];
  });
}

function entriesAt(settings: JsonFile, path: (string | number)[]): { trigger?: string }[] {
  const entries = settings.get(...path);
  return Array.isArray(entries) ? entries : [];
}

function isOurs(entry: unknown): boolean {
  return callsAgentHook(JSON.stringify(entry));
}

/** A user may have put a hook of their own into the group that holds ours. */
function removeOurs(settings: JsonFile, path: (string | number)[]): void {
  const group = entriesAt(settings, [...path, 'hooks']);
  settings.prune(group.length > 1 ? [...path, 'hooks', group.findIndex(isOurs)] : path);
}
