import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CannotCheck } from '../../core/errors.ts';
import { describeEnd, runToEnd } from '../../process/group.ts';
import { withScratchFolder } from '../../process/scratch.ts';
import type { Job } from '../job.ts';

/** The variables by which a shell, npm or git would tell the author where the project is. */
const WHEREABOUTS = /^(?:OLDPWD$|INIT_CWD$|npm_|GIT_|CLAUDE_PROJECT_DIR$)/;

/** Runs the author command in a folder that holds only the given texts, by name, and reads what it leaves there. */
export function askAuthor<Result>(
  job: Job,
  command: string,
  given: ReadonlyMap<string, string>,
  input: string,
  read: (folder: string) => Result,
): Promise<Result> {
  return withScratchFolder(async (cwd) => {
    for (const [name, text] of given) writeFileSync(join(cwd, name), text);
    const hidden = Object.keys(process.env).filter((name) => WHEREABOUTS.test(name));
    const env = { ...Object.fromEntries(hidden.map((name) => [name, undefined])), PWD: cwd };
    const end = await runToEnd({ command, cwd, env, input }, job.settings.timeouts.agent, job.signal);
    if (end.exitCode !== 0) throw new CannotCheck(`The author command ${describeEnd(end)}`);
    return read(cwd);
  });
}
