import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CannotCheck, messageOf } from '../core/errors.ts';
import { BlobReader } from './blobs.ts';
import { type GitOptions, runGit } from './command.ts';

export class Repository {
  readonly root: string;
  /** This worktree's own git dir. */
  readonly gitDir: string;
  /** The git dir that all worktrees share. */
  readonly commonDir: string;
  readonly blobs: BlobReader = new BlobReader((input) => this.bytes(['cat-file', '--batch'], { input }));

  constructor(root: string, gitDir: string, commonDir: string) {
    this.root = root;
    this.gitDir = gitDir;
    this.commonDir = commonDir;
  }

  bytes(args: readonly string[], options?: GitOptions): Promise<Buffer> {
    return runGit(this.root, args, options);
  }

  /** The output without its last line end. */
  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, '');
  }

  /** The fields of a command that was given `-z`. */
  async fields(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString().split('\0').slice(0, -1);
  }

  /** For a command that writes, and must start none of the project's hooks. */
  withoutHooks(args: readonly string[], options?: GitOptions): Promise<string> {
    return this.text(['-c', 'core.hooksPath=/dev/null', ...args], {
      ...options,
      allowConfig: ['core.hookspath'],
    });
  }

  /** The id of a commit, or undefined when there is none by that name, as with HEAD before the first commit. */
  async commitId(revision: string): Promise<string | undefined> {
    const args = ['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`];
    return (await this.text(args, { okExitCodes: [1] })) || undefined;
  }
}

/** The repository whose working tree holds the folder, if any. */
export async function findRepository(folder: string): Promise<Repository | undefined> {
  const { GIT_DIR, GIT_WORK_TREE, GIT_COMMON_DIR } = process.env;
  if (!GIT_DIR && !GIT_WORK_TREE && !GIT_COMMON_DIR && isKnownRoot(folder)) {
    const root = realpathSync.native(folder);
    return new Repository(root, join(root, '.git'), join(root, '.git'));
  }
  if (GIT_DIR && !GIT_WORK_TREE) {
    // In a linked worktree's hook git sets GIT_DIR alone, and then takes any folder for the root.
    const found = await askGit(folder, ['GIT_DIR']);
    if (found?.gitDir === resolve(folder, GIT_DIR)) return found;
  }
  return askGit(folder, []);
}

/** Whether git would answer with this folder and its `.git`. specgate has asked it here before, and no setting moves the files. */
function isKnownRoot(folder: string): boolean {
  const [gitDir, config] = [join(folder, '.git'), join(folder, '.git', 'config')];
  if (!existsSync(join(gitDir, 'specgate')) || !existsSync(config) || lstatSync(gitDir).isSymbolicLink())
    return false;
  return !/worktree|\bbare\b(?! = false)/i.test(readFileSync(config, 'utf8'));
}

async function askGit(folder: string, without: string[]): Promise<Repository | undefined> {
  const args = ['rev-parse', '--path-format=absolute', '--show-toplevel', '--git-dir', '--git-common-dir'];
  try {
    const lines = (await runGit(folder, args, { without })).toString().split('\n');
    const [root, gitDir, commonDir] = lines.map((line) => resolve(line));
    if (!root || !gitDir || !commonDir || lines.length !== 4)
      throw new CannotCheck('git 2.31 or later is needed.');
    return new Repository(root, gitDir, commonDir);
  } catch (error) {
    // Git translates its messages, but each translation of this one names the `.git` that it looked for.
    if (/not a git repository|: \.git\b|[：:] ?\.git$/im.test(messageOf(error))) return undefined;
    throw error;
  }
}
