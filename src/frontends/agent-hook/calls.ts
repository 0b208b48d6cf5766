import { nameOf } from '../../core/paths.ts';
import { readShell, type ShellCommand } from '../../syntax/shell/commands.ts';

/** A command without the variables and launchers that lead up to its program. */
export interface Call extends ShellCommand {
  program: string;
  args: string[];
}

export interface GitCall {
  action: string;
  /** Git's own, before the action. */
  options: string[];
  rest: string[];
}

const PROGRAM = /^(?:git|specgate|rm|unlink|mv|cp|ln|chmod|truncate|tee|sed|(?:ba|da|z)?sh|script|eval)$/;
const LAUNCHER =
  /^(?:\w+=.*|env|sudo|exec|nohup|setsid|timeout|xargs|unbuffer|node|npx|npm|pnpm|pnpx|yarn|bunx?)$/s;
const GIT_OPTIONS_WITH_VALUE = ['-c', '-C', '--git-dir', '--work-tree', '--namespace', '--config-env'];
const MAX_NESTING = 4;

export function callsIn(script: string, depth = 0): Call[] {
  return readShell(script).commands.flatMap((command) => {
    const names = command.words.map((word) => nameOf(word).replace(/(?:\.(?:js|cmd|exe)|@.*)$/, ''));
    const isLaunched = [command.words[0], names[0]].some((first) => LAUNCHER.test(first ?? ''));
    const first = command.words.findIndex((word) => !/^\w+=/.test(word));
    const canLaunch = isLaunched && LAUNCHER.test(names[first] ?? '');
    const at = canLaunch ? names.findIndex((name, index) => index > first && PROGRAM.test(name)) : first;
    const call = { ...command, program: names[at] ?? '', args: at < 0 ? [] : command.words.slice(at + 1) };
    if (!/^(?:(?:ba|da|z)?sh|script|eval)$/.test(call.program) || depth === MAX_NESTING) return [call];
    const scripts = call.program === 'eval' ? [call.args.join(' ')] : call.args;
    return [call, ...scripts.flatMap((inner) => callsIn(inner, depth + 1))];
  });
}

export function gitCall({ program, args }: Call): GitCall | undefined {
  if (program !== 'git') return undefined;
  const at = args.findIndex(
    (arg, index) => !arg.startsWith('-') && !GIT_OPTIONS_WITH_VALUE.includes(args[index - 1] ?? ''),
  );
  return { action: args[at] ?? '', options: args.slice(0, at), rest: args.slice(at + 1) };
}

/** A commit's arguments without its message and the like, which may say anything. */
export function withoutValues(args: readonly string[]): string[] {
  const takesValue = /^(?:-[^-mFCct]*[mFCct]|--(?:message|file|author|date|trailer))$/;
  return args.filter((_arg, index) => !takesValue.test(args[index - 1] ?? ''));
}
