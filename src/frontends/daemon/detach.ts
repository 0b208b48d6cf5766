import { spawn } from 'node:child_process';
import { CannotCheck } from '../../core/errors.ts';
import { SPECGATE } from '../../installation.ts';

/** What a background daemon tells the process that started it. */
export type Greeting = { pid: number; isNew: boolean } | { failure: string };

export const BACKGROUND_FLAG = 'SPECGATE_BACKGROUND';

export function isInBackground(): boolean {
  return process.env[BACKGROUND_FLAG] === '1';
}

/** Starts `watch` in the background, and waits until it is watching or has found another that is. */
export function detach(root: string, verify: boolean): Promise<{ pid: number; isNew: boolean }> {
  const child = spawn(process.execPath, [SPECGATE, 'watch', ...(verify ? ['--verify'] : [])], {
    cwd: root,
    env: { ...process.env, [BACKGROUND_FLAG]: '1' },
    detached: true,
    windowsHide: true,
    // If the daemon inherited our output, a caller that captures it would wait until the daemon ends.
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise((resolve, reject) => {
    const fail = (reason: string): void => reject(new CannotCheck(`The daemon did not start: ${reason}`));
    child.once('error', (error) => fail(error.message));
    child.once('disconnect', () => fail('it exited. Run "specgate watch" to see why.'));
    child.once('message', (greeting: Greeting) => {
      if ('failure' in greeting) fail(greeting.failure);
      else resolve(greeting);
      child.unref();
      if (child.connected) child.disconnect();
    });
  });
}

export function greetStarter(greeting: Greeting): Promise<void> {
  return new Promise((sent) => (process.connected ? process.send?.(greeting, () => sent()) : sent()));
}
