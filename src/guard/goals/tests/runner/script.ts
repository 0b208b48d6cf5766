import { shellWord } from '../../../../core/escape.ts';
import { nameOf, resolveWithin } from '../../../../core/paths.ts';
import type { Place } from '../../../../core/text-file.ts';
import { member, parseJson, placeOf } from '../../../../syntax/json.ts';
import { readShell, type ShellCommand } from '../../../../syntax/shell/commands.ts';
import type { Files } from '../change.ts';

/** A script that a test command leads to. */
export interface Script {
  name: string;
  text: string;
  place: Required<Place>;
}

/** A command that is no script of the project. */
export interface Step {
  words: string[];
  folder: string;
  /** Whether the test command fails when this does. */
  counts: boolean;
}

export interface Run {
  scripts: Script[];
  steps: Step[];
}

interface Shell {
  stopsOnError: boolean;
  hasPipefail: boolean;
}

const MOST_SCRIPTS = 50;
const SHELL_WITH_PIPEFAIL = /^(?:#!|(?:export )?\.?SHELL).*pipefail/m;
/** Programs that hand text on, and succeed whatever it says. */
export const PASSES_TEXT = /^(?:tee|cat|head|tail|sed|sort|uniq|cut|tr|wc|less|more|ts|grep -v\w*)(?: |$)/;
const MANAGER = /^(?:npm|pnpm|yarn|bun)$/;

/** Follows a command through package.json scripts, Makefile targets and shell files. */
export async function followCommand(command: string, files: Files): Promise<Run> {
  const run: Run = { scripts: [], steps: [] };
  const follow = async (
    text: string,
    start: string,
    counts: boolean,
    { stopsOnError, hasPipefail }: Shell,
  ): Promise<void> => {
    const { commands } = readShell(text);
    let folder = start;
    for (const [at, { words: written, after }] of commands.entries()) {
      const words = written.slice(
        Math.max(
          0,
          written.findIndex((word) => !/^\w+=|^(?:env|cross-env|exec)$/.test(word)),
        ),
      );
      if (words[0] === 'cd') folder = resolveWithin(folder, words[1] ?? '') ?? folder;
      if (words[0] === 'exit' && words[1] === '0' && after !== '||' && at <= 1) return;
      if (words[0] === 'set' && words.includes('pipefail')) hasPipefail = !words.includes('+o');
      const rest = commands.slice(at + 1);
      const isPiped = !hasPipefail && !/PIPESTATUS/i.test(text) && endsInPlainPipe(rest);
      const ownCounts = counts && !isPiped && !isMasked(rest, stopsOnError);
      const script = await scriptOf(words, folder, files);
      if (!script) run.steps.push({ words, folder, counts: ownCounts });
      else if (run.scripts.length < MOST_SCRIPTS) {
        run.scripts.push(script);
        const handedOn = MANAGER.test(words[0] ?? '') ? argumentsFor(script, words) : [];
        await follow([script.text, ...handedOn.map(shellWord)].join(' '), script.folder, ownCounts, {
          stopsOnError: words[0] === 'make' || /^set -\w*e/m.test(script.text),
          hasPipefail: SHELL_WITH_PIPEFAIL.test(script.place.file.text),
        });
      }
    }
  };
  await follow(command, '', true, { stopsOnError: false, hasPipefail: false });
  return run;
}

/** What a package manager adds to a script. npm keeps the options before `--` for itself. */
function argumentsFor({ name }: Script, words: string[]): string[] {
  const last = words.indexOf(words[0] === 'npm' || words.includes('--') ? '--' : name);
  return last < 0 ? [] : words.slice(last + 1);
}

/** A pipe has the status of its last command. A reporter such as `tap-spec` fails when the tests do, `tee` does not. */
function endsInPlainPipe(rest: ShellCommand[]): boolean {
  const end = rest.findIndex(({ after }) => after !== '|');
  return PASSES_TEXT.test((end < 0 ? rest : rest.slice(0, end)).at(-1)?.words.join(' ') ?? '');
}

/** Whether what follows a command hides its failure, as `|| true` and `; exit 0` do. */
function isMasked(rest: ShellCommand[], stopsOnError: boolean): boolean {
  const [next, ...later] = rest.slice(
    Math.max(
      0,
      rest.findIndex(({ after }) => after !== '&&' && after !== '|'),
    ),
  );
  const succeeds = ({ words }: ShellCommand): boolean =>
    /^(?:true|:|echo|printf|exit 0)(?: |$)/.test(words.join(' '));
  if (!next || !succeeds(next)) return false;
  if (next.after === '||') return !later.some(({ words }) => /^(?:exit|false)/.test(words[0] ?? ''));
  return (next.after === ';' || (next.after === '\n' && !stopsOnError)) && later.every(succeeds);
}

async function scriptOf(
  words: string[],
  start: string,
  files: Files,
): Promise<(Script & { folder: string }) | undefined> {
  const [program = '', ...args] = words;
  const option = args.findIndex((word) => /^(?:--prefix|--cwd|--dir|-C)$/.test(word));
  const folder = option < 0 ? start : (resolveWithin(start, args.splice(option, 2)[1] ?? '') ?? start);
  const names = args.filter((word) => !/^-|^run(?:-script)?$|=/.test(word));
  const read = (path: string) => files.read(resolveWithin(folder, path) ?? '');

  if (MANAGER.test(program) && !(program === 'bun' && args[0] === 'test')) {
    const name = names[0] === 't' ? 'test' : (names[0] ?? '');
    const file = await read('package.json');
    const node = file && member(member(parseJson(file).root, 'scripts'), name);
    return file && node?.type === 'string'
      ? { name, folder, text: node.value, place: placeOf(file, node) }
      : undefined;
  }
  if (program === 'make') {
    const file = (await read('GNUmakefile')) ?? (await read('makefile')) ?? (await read('Makefile'));
    const rules = [
      ...(file?.text ?? '').matchAll(/^([\w./ -]+):(?!=)([^#\n]*).*((?:\n(?:\t.*|#.*|(?=\n\t)))*)/gm),
    ];
    const rule = rules.find((each) => each[1]?.split(' ').includes(names[0] ?? ''));
    if (!file || !rule) return undefined;
    const needs = (rule[2]?.match(/\S+/g) ?? []).map((target) => `make ${target}\n`).join('');
    // A recipe line that starts with a dash may fail.
    const recipe = (rule[3] ?? '')
      .replace(/^\t@?-@?(.*)/gm, '$1 || true')
      .replace(/^\t@/gm, '')
      .replace(/\$\(MAKE\)/g, 'make')
      .replace(/\$\((\w+)\)/g, '$1');
    return {
      name: names[0] ?? '',
      folder,
      text: needs + recipe,
      place: { file, start: rule.index, end: rule.index + rule[0].length },
    };
  }
  const path = /^(?:ba|z)?sh$/.test(program) ? names[0] : program;
  const file = path?.endsWith('.sh') ? await read(path) : undefined;
  return (
    file && {
      name: nameOf(file.path),
      folder,
      text: file.text,
      place: { file, start: 0, end: file.text.length },
    }
  );
}
