import { HOOK_NAMES } from '../../guard/compare/hook-lines.ts';
import { AGENT_NAMES, VENDORS } from '../../install/agents/vendors.ts';
import { type Call, callsIn, gitCall, withoutValues } from './calls.ts';

const COMMITTING = ['commit', 'merge', 'pull', 'rebase', 'am', 'cherry-pick', 'revert'];
const HOOK_FILE = new RegExp(
  `(?:^|/)(?:(?:\\.git/hooks|\\.githooks|\\.husky(?:/_)?)(?:/(?:\\*|h|${HOOK_NAMES.join('|')})?)?|\\.git/specgate(?:/.*)?)$`,
);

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
    if (action === 'agent-hook') return 'calls the agent hook, which only the client may do';
    if (action === 'uninstall' || setsOffSwitch(call) || skipsHooks(call))
      return 'switches the git hooks off';
    const file = damagedFiles(call).find(isHookFile);
    if (file !== undefined) return `changes ${file}, which specgate's hooks depend on`;
  }
  return undefined;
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
    AGENT_NAMES.some((name) => path.replace(/^(?:\.|~|\$home)\//, '') === VENDORS[name].settingsFile)
  );
}
