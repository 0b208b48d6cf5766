import { isUtf8 } from 'node:buffer';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { CannotCheck } from '../core/errors.ts';
import { findHookLine, type HookName, hookLine } from '../guard/compare/hook-lines.ts';
import { isShellScript, obstaclesIn } from '../syntax/shell/flow.ts';
import { readIfThere, remove, type Step, write } from './edits.ts';
import { type HookSite, isExecutable, lineAt, scriptAt } from './site.ts';

export const SHEBANG = '#!/bin/sh';
const KEPT = 'before-specgate';
/** A script's result is that of its last command, which a line after it would otherwise replace. */
const PASS_ON_FAILURE = '[ $? = 0 ] || exit 1 # specgate: a failure above still fails the hook';
const CALLS_KEPT = '# specgate: the hook that was here';
/** husky 5 to 8 run the script a second time from this line, so whatever stands above it runs twice. */
const HUSKY_HEADER = /^\. .*\/_\/husky\.sh"?\s*$/;

/** Puts the line into a hook, keeping whatever the hook did. */
export function addLine(site: HookSite, hook: HookName, modules: string): Step[] {
  const file = join(site.folder, hook);
  const line = site.prefix + hookLine(hook, modules);
  const options = { executable: !site.isHusky };
  const stats = lstatSync(file, { throwIfNoEntry: false });
  // husky 9 needs no run bit, but a project may be on an earlier one.
  if (!stats) return write(file, `${SHEBANG}\n${line}\n`, { executable: true });
  const present = lineAt(site, hook);
  const script = readIfThere(file) ?? '';
  if (present?.obstacles.length === 0) return write(file, script, options);

  const isInUse = site.isHusky || present !== undefined || isExecutable(file);
  const canEdit = stats.isFile() && isUtf8(readFileSync(file)) && isShellScript(script);
  if (!canEdit || !isInUse) return wrap(site, hook, line, script);
  return write(file, insert(withoutLine(site, hook, script), hook, line), options);
}

/** `name` is the file's, for a hook that a manager has renamed. */
export function removeLine(site: HookSite, hook: HookName, name: string = hook): Step[] {
  if (!lineAt(site, hook, name)) return [];
  const file = join(site.folder, name);
  const rest = withoutLine(site, hook, scriptAt(site, name));
  const others = rest.split(/\r?\n/).filter((line) => line !== '' && line !== SHEBANG);
  const kept = join(site.folder, `${KEPT}-${hook}`);
  if (others.some((line) => !line.endsWith(CALLS_KEPT))) return write(file, rest);
  if (others.length === 0 || !lstatSync(kept, { throwIfNoEntry: false })) return remove(file);
  return [
    ...remove(join(site.folder, KEPT, hook), site.folder),
    { verb: 'Restored', file, apply: () => renameSync(kept, file) },
  ];
}

/** Takes the line out of the hooks that lefthook and pre-commit moved aside to make room for their own. */
export function removeDisplacedLines(site: HookSite, hook: HookName): Step[] {
  return ['old', 'legacy'].flatMap((ending) => removeLine(site, hook, `${hook}.${ending}`));
}

/** Whether a hook does anything besides running specgate. */
export function hasOtherWork(site: HookSite, name: string): boolean {
  const isIdle = (line: string): boolean => /^\s*(?:#|$)/.test(line) || line.trimEnd().endsWith('# specgate');
  return !scriptAt(site, name).split('\n').every(isIdle);
}

/** The hooks in a folder that git would run for other tools. */
export function otherHooks(site: HookSite): string[] {
  const isLive = (name: string): boolean =>
    !name.includes('.') && !name.startsWith(KEPT) && isExecutable(join(site.folder, name));
  const names = existsSync(site.folder) ? readdirSync(site.folder) : [];
  return names.filter((name) => isLive(name) && hasOtherWork(site, name));
}

export function withoutLine(site: HookSite, hook: HookName, script: string): string {
  const index = findHookLine(hook, script, site.prefix)?.index ?? -1;
  const isOurs = (line: string, at: number): boolean =>
    at === index || (at === index - 1 && line.trim() === PASS_ON_FAILURE);
  return script
    .split('\n')
    .filter((line, at) => !isOurs(line, at))
    .join('\n');
}

/**
 * Last where the end is sure to be reached, so that a formatter's work is judged too; else first.
 * In prepare-commit-msg it is always first, so that init can fire that hook and run nothing else.
 */
function insert(script: string, hook: HookName, line: string): string {
  const lines = script.replace(/\n$/, '').split('\n');
  const header = Math.max(
    lines.findIndex((each) => HUSKY_HEADER.test(each)) + 1,
    script.startsWith('#!') ? 1 : 0,
  );
  const sourcesCode = lines.slice(header).some((each) => /(?:^|[\s;&|])(?:\.|source) /.test(each));
  const isHeaderSafe = obstaclesIn(lines.slice(0, header).join('\n')).length === 0;
  if (hook === 'prepare-commit-msg' || sourcesCode || obstaclesIn(script).length > 0) {
    lines.splice(isHeaderSafe ? header : Number(script.startsWith('#!')), 0, line);
  } else lines.push(PASS_ON_FAILURE, line);
  return lines.join('\n') + (script.endsWith('\n') || lines.at(-1) === line ? '\n' : '');
}

/** A link, a program in another language or a hook that is switched off moves aside and is called from there. */
function wrap(site: HookSite, hook: HookName, line: string, script: string): Step[] {
  const file = join(site.folder, hook);
  const kept = join(site.folder, `${KEPT}-${hook}`);
  if (existsSync(kept)) {
    throw new CannotCheck(`${file} has to move to ${kept}, which exists. Remove the one you no longer use.`);
  }
  // A dispatcher tells which hook it is from its own name, so it is called through a link that has it.
  const needsName = /basename|##\*\/|PROGRAM_NAME|argv\[0\]/i.test(script);
  const target = `"\${0%/*}/${KEPT}${needsName ? '/' : '-'}${hook}"`;
  const run = site.isHusky ? `sh -e ${target}` : `[ ! -x ${target} ] || ${target}`;
  const call = `${run} "$@" || exit ${CALLS_KEPT}`;
  const body = hook === 'prepare-commit-msg' ? [line, call] : [call, line];
  const apply = (): void => {
    if (needsName) {
      mkdirSync(join(site.folder, KEPT), { recursive: true });
      symlinkSync(join('..', `${KEPT}-${hook}`), join(site.folder, KEPT, hook));
    }
    renameSync(file, kept);
    writeFileSync(file, `${[SHEBANG, ...body].join('\n')}\n`, { mode: 0o755 });
  };
  return [{ verb: 'Kept the old hook as', file: kept, apply }];
}
