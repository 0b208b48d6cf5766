import { resolve } from 'node:path';
import { callsIn, type GitCall, gitCall, withoutValues } from '../calls.ts';

/** A git command that fills the index. */
export interface Staging {
  folder: string;
  action: 'add' | 'rm';
  flags: string[];
  paths: string[];
}

/** How a shell command gets to its first commit. */
export interface CommitPlan {
  folder: string;
  stagings: Staging[];
  /** The paths that `git commit PATH…` takes from the disk, leaving out all else that is staged. */
  only: string[];
  /** Another program runs first, and may change what is judged here. */
  followsOtherWork: boolean;
}

const ONLY_LOOKS = ['status', 'diff', 'log', 'show', 'branch', 'config', 'fetch', 'rev-parse'];
const STAGING_FLAG = /^-(?:[Aufrqv]+|-(?:all|update|force|cached|quiet|verbose))$/;
const UNTOLD_COMMIT = /^(?:--(?:patch|interactive|dry-run|pathspec-from-file)|-[^-mFCct]*p)/;
/** What the shell would replace before git sees it. */
const EXPANDS = /^~|[$`{]/;

/** Undefined for a command that makes no commit, or one whose content cannot be told before it runs. */
export function commitPlan(script: string, start: string): CommitPlan | undefined {
  const plan: CommitPlan = { folder: start, stagings: [], only: [], followsOtherWork: false };
  for (const call of callsIn(script)) {
    const git = gitCall(call);
    if (call.program === 'specgate' && call.args.includes('restore')) return undefined;
    if (call.program === 'cd') {
      const [target] = call.args;
      if (target === undefined || EXPANDS.test(target) || call.isInSubshell) return undefined;
      plan.folder = resolve(plan.folder, target);
    } else if (!git) plan.followsOtherWork = true;
    else if (!ONLY_LOOKS.includes(git.action) && !startsBranch(git)) {
      const folder = folderOf(git, plan.folder);
      if (folder === undefined) return undefined;
      if (git.action === 'commit') return withCommit({ ...plan, folder }, withoutValues(git.rest));
      const staging = stagingOf(git, folder);
      if (!staging) return undefined;
      plan.stagings.push(staging);
    }
  }
  return undefined;
}

export function mayCommit(script: string): boolean {
  return callsIn(script).some((call) => gitCall(call)?.action === 'commit');
}

function startsBranch({ action, rest }: GitCall): boolean {
  return ['checkout -b', 'switch -c'].includes(`${action} ${rest[0]}`) && rest.length === 2;
}

function folderOf({ options }: GitCall, folder: string): string | undefined {
  const moves = options.filter((_option, index) => options[index - 1] === '-C');
  const isElsewhere = options.some((option) => /^--(?:git-dir|work-tree)/.test(option));
  return isElsewhere || moves.some((move) => EXPANDS.test(move)) ? undefined : resolve(folder, ...moves);
}

function split(args: readonly string[]): { flags: string[]; paths: string[] } {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const isFlag = (arg: string, index: number): boolean => index < end && arg.startsWith('-');
  return {
    flags: args.filter(isFlag),
    paths: args.filter((arg, index) => index !== end && !isFlag(arg, index)),
  };
}

function stagingOf({ action, rest }: GitCall, folder: string): Staging | undefined {
  const { flags, paths } = split(rest);
  const isPlain = flags.every((flag) => STAGING_FLAG.test(flag)) && !paths.some((path) => EXPANDS.test(path));
  if (!isPlain || !['add', 'stage', 'rm'].includes(action)) return undefined;
  return { folder, action: action === 'rm' ? 'rm' : 'add', flags, paths };
}

function withCommit(plan: CommitPlan, args: readonly string[]): CommitPlan | undefined {
  const { flags, paths } = split(args);
  const has = (flag: RegExp): boolean => flags.some((each) => flag.test(each));
  if (has(UNTOLD_COMMIT) || paths.some((path) => EXPANDS.test(path))) return undefined;
  if (has(/^(?:--only$|-[^-mFCct]*o)/) && paths.length === 0) return undefined;
  if (!has(/^(?:--(?:all|include)$|-[^-mFCct]*[ai])/)) return { ...plan, only: paths };
  return {
    ...plan,
    stagings: [...plan.stagings, { folder: plan.folder, action: 'add', flags: ['--update'], paths }],
  };
}
