import { HOOK_NAMES, type HookName } from '../../guard/compare/hook-lines.ts';
import { managerCommand, readCalls } from '../../guard/compare/manager-calls.ts';
import { type DataFile, JsonFile } from '../json-file.ts';
import { YamlFile } from '../yaml-file.ts';
import type { Addition, ConfigEditor, ManagerConfig } from './manager.ts';

const ARGUMENTS: Partial<Record<HookName, string>> = {
  'prepare-commit-msg': ' "{1}" "{2}" "{3}"',
  'commit-msg': ' "{1}"',
};
const TOML_TABLE = /(?:\r?\n){0,2}^\[[\w-]+\.commands\.specgate\](?:\r?\n\w.*)*/gm;

/** lefthook renames a hook that is in its way, such as Gerrit's commit-msg. `--with-old` keeps that one running. */
function command(hook: HookName, modules: string, isNewHook: boolean): string {
  return `${managerCommand(hook, modules)}${isNewHook ? ' --with-old' : ''}${ARGUMENTS[hook] ?? ''}`;
}

function open({ path, text }: ManagerConfig): DataFile {
  return /\.ya?ml$/.test(path) ? new YamlFile(path, text) : new JsonFile(path, text);
}

function addTables({ text }: ManagerConfig, { hooks, modules }: Addition): string {
  const lines = hooks.flatMap((hook) => {
    const run = command(hook, modules, !new RegExp(`^\\[*"?${hook}\\b`, 'm').test(text));
    return ['', `[${hook}.commands.specgate]`, `run = ${JSON.stringify(run)}`, 'interactive = true'];
  });
  const body = text.trimEnd();
  return [body, ...lines].join(text.includes('\r\n') ? '\r\n' : '\n') + text.slice(body.length);
}

/** `commands` works in every version, also beside `jobs`. `interactive` gives it the terminal, and shows output at once. */
export const lefthook: ConfigEditor = {
  add(config, addition) {
    if (config.path.endsWith('.toml')) return addTables(config, addition);
    const file = open(config);
    for (const hook of addition.hooks) {
      const run = command(hook, addition.modules, file.get(hook) === undefined);
      file.set([hook, 'commands', 'specgate'], { run, interactive: true });
    }
    return file.text;
  },
  remove(config) {
    if (config.path.endsWith('.toml')) return config.text.replace(TOML_TABLE, '');
    const file = open(config);
    for (const hook of HOOK_NAMES.toReversed()) {
      const call = readCalls(config.path, file.text)(hook);
      if (call) file.prune(call.at);
    }
    return file.text;
  },
};
