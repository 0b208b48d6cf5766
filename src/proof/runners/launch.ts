import { withoutHookVariables } from '../../process/environment.ts';
import { type Finished, type Launch, runToEnd } from '../../process/group.ts';
import { plainText } from './read/excerpt.ts';
import type { RunOptions } from './run.ts';

export const NOT_STARTED = 127;

const QUIET = {
  // Turns off watch modes, prompts and the writing of snapshots in most runners.
  CI: 'true',
  NO_COLOR: '1',
  FORCE_COLOR: undefined,
  CLICOLOR_FORCE: undefined,
  CARGO_TERM_COLOR: 'never',
  PY_COLORS: '0',
  PYTHONDONTWRITEBYTECODE: '1',
  UPDATE_SNAPSHOT: undefined,
  INSTA_UPDATE: 'no',
  // Inside another run of node:test, it would report to that one.
  NODE_TEST_CONTEXT: undefined,
};

export type Launcher = (launch: Launch) => Promise<Finished>;

/** Runs the project's programs, which share one time limit. */
export function launcher({ seconds, signal }: RunOptions): Launcher {
  const deadline = Date.now() + seconds * 1000;
  const own = Object.keys(process.env).filter((name) => name.startsWith('SPECGATE_'));
  const env = {
    ...withoutHookVariables(),
    ...Object.fromEntries(own.map((name) => [name, undefined])),
    ...QUIET,
  };
  return async (launch) => {
    const left = (deadline - Date.now()) / 1000;
    if (left <= 0) return { exitCode: undefined, output: '' };
    const { exitCode, output } = await runToEnd({ ...launch, env: { ...env, ...launch.env } }, left, signal);
    return { exitCode, output: plainText(output) };
  };
}
