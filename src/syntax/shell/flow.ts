import { readShell, type ShellCommand } from './commands.ts';

const REDIRECTING_VARIABLE = /^(?:GIT_(?:DIR|INDEX_FILE|WORK_TREE)|NODE_OPTIONS|SPECGATE_\w+)=/i;

export function isShellScript(script: string): boolean {
  const first = script.split('\n', 1)[0] ?? '';
  return (
    !first.startsWith('#!') || /^#! ?\S*\/(?:env +(?:-S +)?)?(?:ba|da|a|k)?sh(?: +-[eux]+)*\s*$/.test(first)
  );
}

/** The lines of a script that can let it succeed without running what follows, or run that elsewhere. */
export function obstaclesIn(script: string): string[] {
  if (!isShellScript(script)) return script.split('\n', 1);
  const { commands, unclosed } = readShell(script);
  return [...commands.filter(diverts).map(({ line }) => line), ...unclosed].map((line) => line.trim());
}

/** A script that ends by running `command`. Undefined where that might not be reached, or would change the script's sense. */
export function appendCommand(script: string, command: string): string | undefined {
  if (script === '') return command;
  const endsInCommand = !/#|[;&\s]$/.test(script);
  return endsInCommand && obstaclesIn(script).length === 0 ? `${script} && ${command}` : undefined;
}

function diverts({ words, after, isInSubshell }: ShellCommand): boolean {
  const [name, first] = words;
  if (isInSubshell) return false;
  if (name === 'exit' || name === 'return') {
    const passesOnFailure = after === '||' && (first === undefined || first === '$?');
    return !passesOnFailure && !(Number(first) % 256 > 0);
  }
  if (name === 'exec') return first !== undefined;
  if (name === 'set') return words.some((word) => /^(?:--|-[a-z]*n[a-z]*|noexec)$/.test(word.slice(0, 20)));
  if (name === 'trap') return words.some((word) => /\bexit 0/.test(word));
  const assigned = name === 'export' || words.every((word) => word.includes('=')) ? words : [];
  if (assigned.some((word) => REDIRECTING_VARIABLE.test(word))) return true;
  return ['cd', 'pushd', 'shift', 'alias', 'git()', 'node()', 'exit()', 'specgate()'].includes(name ?? '');
}
