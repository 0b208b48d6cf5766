import { simpleGit } from 'simple-git';
import { CannotCheck, messageOf } from '../core/errors.ts';

export interface GitOptions {
  input?: string;
  /** Exit codes other than 0 that are an answer rather than a failure, such as 1 from `config --get`. */
  okExitCodes?: readonly number[];
  /** Inherited GIT_* variables that this command must not see. */
  without?: readonly string[];
  /** Settings that the command is meant to change, of those that simple-git protects. */
  allowConfig?: string[];
}

/** Runs git in a folder and gives its exact output. Any failure becomes CannotCheck. */
export async function runGit(
  folder: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<Buffer> {
  const { input, okExitCodes = [], without = [], allowConfig } = options;
  // simple-git would leave stdin open and wait for ever.
  if (input === '') return Buffer.alloc(0);
  let output: Buffer[] = [];
  try {
    await simpleGit({
      baseDir: folder,
      // Without GIT_INDEX_FILE, `commit -a` and `commit <path>` would be judged on the wrong index.
      // Some clients export GIT_LITERAL_PATHSPECS, which would change what our own pathspecs mean.
      allowEnvironment: Object.keys(process.env).filter(
        (name) => /^GIT_/.test(name) && !without.includes(name) && !name.endsWith('_PATHSPECS'),
      ),
      allowConfig,
      completion: { onClose: true, onExit: false },
      input: () => input,
      // simple-git's own handling decodes the output as text, and takes a failure with no stderr for success.
      errors(error, { exitCode, stdOut, stdErr }) {
        output = stdOut.splice(0);
        if (exitCode === 0 || okExitCodes.includes(exitCode)) return undefined;
        return new Error(Buffer.concat(stdErr).toString().trim() || messageOf(error ?? `exit ${exitCode}`));
      },
    })
      // simple-git sleeps 50 ms after a command that printed nothing. An empty chunk prevents that.
      .outputHandler((_command, stdout) => stdout.once('end', () => stdout.emit('data', Buffer.alloc(0))))
      .raw(['--no-optional-locks', ...args]);
  } catch (error) {
    const reason = messageOf(error).replace(/^Error: /, '');
    if (/spawn git ENOENT/.test(reason)) throw new CannotCheck('git is not on PATH.');
    throw new CannotCheck(`git ${args[0]} failed: ${reason}`);
  }
  return Buffer.concat(output);
}

/** Points every git command of this process somewhere else while `work` runs, as git does for its hooks. */
export async function withGitVariables<Result>(
  variables: Record<string, string>,
  work: () => Promise<Result>,
): Promise<Result> {
  const earlier = Object.entries(process.env).filter(([name]) => name in variables);
  Object.assign(process.env, variables);
  try {
    return await work();
  } finally {
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(process.env, Object.fromEntries(earlier));
  }
}
