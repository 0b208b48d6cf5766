import { nameOf } from '../../core/paths.ts';
import { HOOK_NAMES } from '../../guard/compare/hook-lines.ts';
import { AGENT_NAMES, VENDORS } from '../../install/agents/vendors.ts';
import { readShell, type ShellCommand } from '../../syntax/shell/commands.ts';

/** A command without the variables and launchers that lead up to its program. */
interface Call extends ShellCommand {
  program: string;
  args: string[];
}

const PROGRAM = /^(?:git|specgate|rm|unlink|mv|cp|ln|chmod|truncate|tee|sed|(?:ba|da|z)?sh|script|eval)$/;
const LAUNCHER =
  /^(?:\w+=.*|env|sudo|exec|nohup|setsid|timeout|xargs|unbuffer|node|npx|npm|pnpm|pnpx|yarn|bunx?)$/s;
const GIT_OPTIONS_WITH_VALUE = ['-c', '-C', '--git-dir', '--work-tree', '--namespace', '--config-env'];
const COMMITTING = ['commit', 'merge', 'pull', 'rebase', 'am', 'cherry-pick', 'revert'];
const STAGING = ['add', 'stage', 'rm', 'mv', 'update-index'];
const HOOK_FILE = new RegExp(
  `(?:^|/)(?:(?:\\.git/hooks|\\.githooks|\\.husky(?:/_)?)(?:/(?:\\*|h|${HOOK_NAMES.join('|')})?)?|\\.git/specgate(?:/.*)?)$`,
);
const MAX_NESTING = 4;

/** What is wrong with a shell command that an agent wants to run, if anything. */
export function commandFault(script: string): string | undefined {
  const calls = callsIn(script);
  if (/Spec-Approved[:=]/i.test(script) && calls.some((call) => gitCall(call)?.action === 'commit')) {
    return 'writes a Spec-Approved trailer, which only specgate may do';
  }
  for (const call of calls) {
    const action =
      call.program === 'specgate' && !call.args.includes('--help') && call.args.find((arg) => arg !== '--');
    if (action === 'approve') return 'approves a guarded change, which only a person may do';
    if (action === 'uninstall' || setsOffSwitch(call) || skipsHooks(call))
      return 'switches the git hooks off';
    const file = damagedFiles(call).find(isHookFile);
    if (file !== undefined) return `changes ${file}, which specgate's hooks depend on`;
  }
  return undefined;
}

/** Whether a command commits, and if so whether it may stage more on its way. */
export function commitIn(script: string): { stagesMore: boolean } | undefined {
  const calls = callsIn(script).flatMap((call) => gitCall(call) ?? []);
  const commit = calls.find(({ action }) => action === 'commit');
  if (!commit) return undefined;
  const namesFiles = withoutValues(commit.rest).some((arg) => /^(?:[^-]|--all$|-[^-mFCct]*a)/.test(arg));
  return { stagesMore: namesFiles || calls.some(({ action }) => STAGING.includes(action)) };
}

function callsIn(script: string, depth = 0): Call[] {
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

function gitCall({ program, args }: Call): { action: string; options: string[]; rest: string[] } | undefined {
  if (program !== 'git') return undefined;
  const at = args.findIndex(
    (arg, index) => !arg.startsWith('-') && !GIT_OPTIONS_WITH_VALUE.includes(args[index - 1] ?? ''),
  );
  return { action: args[at] ?? '', options: args.slice(0, at), rest: args.slice(at + 1) };
}

/** A commit's arguments without its message and the like, which may say anything. */
function withoutValues(args: readonly string[]): string[] {
  const takesValue = /^(?:-[^-mFCct]*[mFCct]|--(?:message|file|author|date|trailer))$/;
  return args.filter((_arg, index) => !takesValue.test(args[index - 1] ?? ''));
}

function setsOffSwitch({ words, args, program }: Call): boolean {
  // HUSKY=0 is also the usual way to install packages without touching the hooks.
  if (words.some((word) => /^(?:install|ci|i)$/.test(word)) && program !== 'git') return false;
  const settings = program === 'export' ? args : words.slice(0, words.length - args.length);
  return settings.some((word) => /^(?:\$env:)?(?:HUSKY=0$|GIT_CONFIG_\w+=.*core\.hookspath)/i.test(word));
}

function skipsHooks(call: Call): boolean {
  const git = gitCall(call);
  if (!git) return false;
  const { action, options, rest } = git;
  if (action === 'commit-tree') return true;
  if (action === 'config') {
    const at = rest.findIndex((arg) => /^core\.hookspath$/i.test(arg));
    const isRead = at === rest.length - 1 && !rest.some((arg) => /^(?:--)?unset/.test(arg));
    return at >= 0 && !isRead && !rest[at + 1]?.endsWith('.husky/_');
  }
  if (!COMMITTING.includes(action)) return false;
  if (options.some((option) => /core\.hookspath/i.test(option))) return true;
  const flag = action === 'commit' ? /^(?:--no-veri(?:fy?)?$|-[^-mFCctuS]*n)/ : /^--no-verify$/;
  return withoutValues(rest).some((arg) => flag.test(arg));
}

function damagedFiles({ program, args, outputs }: Call): string[] {
  // A line added to the end of a hook comes after specgate's.
  const overwrites = outputs.flatMap(({ file, appends }) =>
    appends && !file.includes('specgate/') ? [] : file,
  );
  const operands = args.filter((arg) => !arg.startsWith('-'));
  const isDamaging =
    ['rm', 'unlink', 'mv', 'truncate'].includes(program) ||
    (program === 'git' && ['rm', 'mv'].includes(args[0] ?? '')) ||
    (program === 'tee' && !args.includes('-a')) ||
    (program === 'sed' && args.some((arg) => /^-(?:[a-zE]?i|-in-place)/.test(arg))) ||
    (program === 'chmod' && !args.some((arg) => /^(?:[ugoa]*\+r?w?x|0?[57]\d\d)$/.test(arg)));
  if (['cp', 'ln'].includes(program))
    return [...overwrites, ...operands.slice(-1).filter((file) => !/(?:hooks|husky)\/?$/.test(file))];
  return isDamaging ? [...overwrites, ...operands] : overwrites;
}

/** Many disks ignore case, and Windows takes either slash. */
function isHookFile(typed: string): boolean {
  const path = typed.replaceAll('\\', '/').toLowerCase();
  return (
    HOOK_FILE.test(path) ||
    AGENT_NAMES.some((name) => path.replace(/^\.\//, '') === VENDORS[name].settingsFile)
  );
}
