import { spawnSync } from 'node:child_process';
import { shellWord } from '../../core/escape.ts';
import { HOOK_NAMES, type HookName } from '../../guard/compare/hook-lines.ts';
import { managerCommand, OLD_STAGE_NAMES, readCalls } from '../../guard/compare/manager-calls.ts';
import { YamlFile } from '../yaml-file.ts';
import { wroteHook } from './find.ts';
import type { ConfigEditor } from './manager.ts';

const TYPES = 'default_install_hook_types';
const STAGES = 'default_stages';
const OTHER_STAGES = ['pre-push', 'post-checkout', 'post-commit', 'post-merge', 'post-rewrite', 'manual'];
/** A comment on the line of each of those two keys says what init added, so that uninstall takes no more. */
const NOTE = ' # specgate added ';
const WHOLE_KEY = 'this';

/** Versions before 3.2 reject the new names of stages, and those from 4 on warn about the old ones. */
function needsOldNames(text: string): boolean {
  if (/stages:[^:]*\bpre-(?:commit|push)\b(?!-)/.test(text)) return false;
  const { stdout } = spawnSync('pre-commit', ['--version'], { encoding: 'utf8' });
  return /^pre-commit (?:[12]\.|3\.[01]\.)/.test(stdout ?? '');
}

function entry(hook: HookName, modules: string, stage: string): object {
  // `pre-commit run --all-files` stages nothing, and often runs in a CI that has no specgate.
  const condition = hook === 'pre-commit' ? 'git diff --cached --quiet || ' : '';
  return {
    id: `specgate-${hook}`,
    name: 'specgate',
    entry: `sh -c ${shellWord(`${condition}${managerCommand(hook, modules)} "$@"`)} --`,
    language: 'system',
    stages: [stage],
    always_run: true,
    verbose: true,
    ...(hook.endsWith('-msg') ? {} : { pass_filenames: false }),
  };
}

function keyLine(key: string, rest = '.*'): RegExp {
  return new RegExp(`^${key}:${rest}`, 'm');
}

/**
 * The hooks that pre-commit installed only for specgate. Once uninstall has taken `default_stages` away, they would
 * run the project's own checks on commit messages.
 */
export function hooksOnlyForSpecgate(before: string, after: string): HookName[] {
  const stages = keyLine(STAGES, `.*${NOTE}`).exec(before)?.[0];
  if (stages === undefined) return [];
  const words = new Set(`${stages} ${after}`.split(/[^\w-]+/));
  return HOOK_NAMES.filter((hook) => !words.has(hook) && !words.has(OLD_STAGE_NAMES[hook] ?? hook));
}

export const preCommit: ConfigEditor = {
  add({ path, text }, { hooks, modules, site }) {
    const file = new YamlFile(path, text);
    const useOldNames = needsOldNames(text);
    const stage = (name: string): string => (useOldNames ? (OLD_STAGE_NAMES[name] ?? name) : name);
    const entries = hooks.map((hook) => entry(hook, modules, stage(hook)));
    file.set(['repos', [file.get('repos') ?? []].flat().length], { repo: 'local', hooks: entries });

    const listed = file.get(TYPES) as string[] | undefined;
    const added = HOOK_NAMES.filter((hook) => !(listed ?? ['pre-commit']).includes(hook));
    const notes = new Map<string, string>();
    if (added.length === 0) return file.text;
    if (listed) for (const [index, hook] of added.entries()) file.set([TYPES, listed.length + index], hook);
    else file.set([TYPES], HOOK_NAMES);
    notes.set(TYPES, listed ? added.join(' ') : WHOLE_KEY);

    // A hook without `stages` runs in every installed stage. It must not start to run in those that we add.
    if (file.get(STAGES) === undefined) {
      const inUse = HOOK_NAMES.filter((hook) => !added.includes(hook) || wroteHook('pre-commit', site, hook));
      file.set([STAGES], [...new Set(['pre-commit', ...inUse, ...OTHER_STAGES])].map(stage));
      notes.set(STAGES, WHOLE_KEY);
    }
    return [...notes].reduce((all, [key, note]) => all.replace(keyLine(key), `$&${NOTE}${note}`), file.text);
  },

  remove({ path, text }) {
    const file = new YamlFile(path, text.replace(new RegExp(`${NOTE}.*`, 'g'), ''));
    for (const key of [STAGES, TYPES]) {
      const note = keyLine(key, `.*${NOTE}(.*)`).exec(text)?.[1];
      if (note === WHOLE_KEY) file.remove([key]);
      for (const hook of note?.split(' ') ?? []) {
        const index = [file.get(key)].flat().indexOf(hook);
        if (index >= 0) file.remove([key, index]);
      }
    }
    for (const hook of HOOK_NAMES) {
      const at = readCalls(path, file.text)(hook)?.at;
      if (!at) continue;
      const isLastOfRepo = [file.get(...at.slice(0, -1))].flat().length === 1;
      file.remove(isLastOfRepo ? at.slice(0, 2) : at);
    }
    return file.text;
  },
};
