import { parse as parseJson } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import { nameOf } from '../../core/paths.ts';
import { obstaclesIn } from '../../syntax/shell/flow.ts';
import type { HookName } from './hook-lines.ts';
import { managerOf } from './manager-files.ts';

/** Where a hook manager's config calls specgate. */
export interface ManagerCall {
  /** The keys that lead to the job, the hook or the script that holds the call. */
  at: (string | number)[];
  text: string;
  /** The settings and commands that can keep it from running. */
  obstacles: string[];
}

type Fields = Record<string, unknown>;

const LEFTHOOK_FILTERS = ['skip', 'only', 'files', 'exclude', 'exclude_tags'];
const LEFTHOOK_JOB_FILTERS = [...LEFTHOOK_FILTERS, 'glob', 'file_types', 'root', 'tags', 'env', 'args'];
/** What pre-commit called these stages before 3.2. */
export const OLD_STAGE_NAMES: Record<string, string> = {
  'pre-commit': 'commit',
  'pre-merge-commit': 'merge-commit',
  'pre-push': 'push',
};

/** A stored format: every later release must accept this command, and ship bin/specgate-hook. */
export function managerCommand(hook: HookName, modules: string): string {
  const folders = [`${modules.replace(/["$`\\]/g, '\\$&')}/.bin`, '$PATH'];
  return `PATH="${folders.join(':')}:$(git rev-parse --git-common-dir)/specgate/bin" specgate-hook ${hook}`;
}

/** Matches that command with its arguments, and `specgate hook NAME` as a person may have written it. */
export function callPattern(hook: HookName): RegExp {
  return new RegExp(`(?:PATH="[^"]*" |(?<!\\S)\\S*/)?specgate[- ]hook ${hook}(?![\\w-])(?: +[^\\s;&|]+)*`);
}

/** Gives the call for each hook. A config that cannot be read has none, and its manager would run none. */
export function readCalls(path: string, text: string): (hook: HookName) => ManagerCall | undefined {
  if (!/specgate[- ]hook/.test(text)) return () => undefined;
  if (path.endsWith('.toml')) return (hook) => tomlCall(text, hook);
  const config = readData(path, text.replace(/^\ufeff/, ''));
  const manager = managerOf(path);
  if (manager === 'lefthook') return (hook) => lefthookCall(fieldsOf(config[hook]), hook);
  if (manager === 'pre-commit') return (hook) => preCommitCall(config, hook);
  const holder = scriptsHolder(path);
  return (hook) => {
    const call = scriptCall((holder[0] ? fieldsOf(config[holder[0]]) : config)[hook], hook);
    return call && { ...call, at: [...holder, hook] };
  };
}

/** The keys under which a config of simple-git-hooks has its scripts. */
export function scriptsHolder(path: string): string[] {
  return nameOf(path) === 'package.json' ? ['simple-git-hooks'] : [];
}

function readData(path: string, text: string): Fields {
  try {
    return fieldsOf(
      /\.ya?ml$/.test(path) ? parseYaml(text, { merge: true, logLevel: 'error' }) : parseJson(text),
    );
  } catch {
    return {};
  }
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function itemsOf(value: unknown): [key: string | number, item: Fields][] {
  return Object.entries(fieldsOf(value)).map(([key, item]) => [
    Array.isArray(value) ? Number(key) : key,
    fieldsOf(item),
  ]);
}

function settingsAmong(fields: Fields, keys: readonly string[]): string[] {
  return keys.filter((key) => fields[key]).map((key) => `${key}: ${JSON.stringify(fields[key])}`);
}

function scriptCall(script: unknown, hook: HookName): Omit<ManagerCall, 'at'> | undefined {
  const match = typeof script === 'string' ? callPattern(hook).exec(script) : null;
  if (!match) return undefined;
  const before = match.input.slice(0, match.index);
  const after = match.input.slice(match.index + match[0].length).trim();
  if (/(?:^|\s)#/.test(before.slice(before.lastIndexOf('\n') + 1))) return undefined;
  const isOwnCommand = /(?:^|[\n;&|])\s*$/.test(before);
  const keepsFailure = after === '' || after.startsWith('|| exit;') || /^&&[^;|\n]*$/.test(after);
  const obstacles = [
    ...(isOwnCommand ? obstaclesIn(before.replace(/&&\s*$/, '')) : [before.trim()]),
    ...(keepsFailure ? [] : [after]),
  ];
  return { text: match[0], obstacles };
}

function lefthookCall(section: Fields, hook: HookName): ManagerCall | undefined {
  for (const kind of ['commands', 'jobs']) {
    for (const [key, job] of itemsOf(section[kind])) {
      const call = scriptCall(job.run, hook);
      if (!call) continue;
      const filters = [
        ...settingsAmong(section, LEFTHOOK_FILTERS),
        ...settingsAmong(job, LEFTHOOK_JOB_FILTERS),
      ];
      return { at: [hook, kind, key], text: call.text, obstacles: [...call.obstacles, ...filters] };
    }
  }
  return undefined;
}

/** Reads only the form that init writes: a table of its own, with one key a line. */
function tomlCall(text: string, hook: HookName): ManagerCall | undefined {
  const tables = text.split(/^(?=\[)/m).map((table) => table.split('\n').map((line) => line.trim()));
  const linesOf = (name: string): string[] => tables.find(([header]) => header === `[${name}]`) ?? [];
  const job = linesOf(`${hook}.commands.specgate`);
  const run = job.find((line) => /^run\b/.test(line) && callPattern(hook).test(line));
  const isFilter = (line: string): boolean => LEFTHOOK_JOB_FILTERS.includes(line.split(/[ =]/, 1)[0] ?? '');
  const obstacles = [...linesOf(hook), ...job].filter(isFilter);
  return run === undefined ? undefined : { at: [hook, 'commands', 'specgate'], text: run, obstacles };
}

function preCommitCall(config: Fields, hook: HookName): ManagerCall | undefined {
  const names = (list: unknown, ...wanted: unknown[]): boolean =>
    [list].flat().some((name) => wanted.includes(name));
  for (const [repoKey, repo] of itemsOf(config.repos)) {
    for (const [key, job] of itemsOf(repo.hooks)) {
      if (!callPattern(hook).test(String(job.entry))) continue;
      const stages = job.stages ?? config.default_stages ?? hook;
      const isInstalled = names(config.default_install_hook_types ?? 'pre-commit', hook);
      const obstacles = [
        ...(names(stages, hook, OLD_STAGE_NAMES[hook]) ? [] : [`stages: ${JSON.stringify(stages)}`]),
        ...(isInstalled ? [] : [`default_install_hook_types without ${hook}`]),
        ...(job.always_run === true ? [] : ['always_run: false']),
        ...settingsAmong(job, ['args']),
      ];
      return { at: ['repos', repoKey, 'hooks', key], text: `${job.language} ${job.entry}`, obstacles };
    }
  }
  return undefined;
}
