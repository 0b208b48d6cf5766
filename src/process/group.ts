import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { CannotCheck, messageOf } from '../core/errors.ts';
import { groupsBelow } from './descendants.ts';

export interface Launch {
  /** A shell command, or a program with its arguments. */
  command: string | readonly string[];
  cwd: string;
  /** Changes to the inherited environment. Undefined removes a variable. */
  env?: Record<string, string | undefined>;
  input?: string;
}

const IS_WINDOWS = process.platform === 'win32';
const GRACE_MS = 5000;
/** Enough to read what is left in a pipe. */
const DRAIN_MS = 250;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const MOST_OUTPUT = 2 ** 24;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A process in a group of its own, so that all that it starts can be stopped with it. */
export class ProcessGroup {
  /** The end of what it has printed. */
  output = '';
  /** Undefined while it runs. */
  exitCode: number | undefined;
  readonly exited: Promise<void>;
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  readonly #watchdog: ChildProcess | undefined;

  constructor({ command, cwd, env, input }: Launch) {
    const [program = '', ...args] = typeof command === 'string' ? [command] : command;
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      shell: typeof command === 'string',
      detached: !IS_WINDOWS,
      windowsHide: true,
    });
    this.#child = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        this.output += text;
        if (this.output.length > 2 * MOST_OUTPUT) this.output = this.output.slice(-MOST_OUTPUT);
      });
    }
    // A command need not read its input, and a server may take the end of its input as an order to quit.
    child.stdin.on('error', () => {});
    if (input !== undefined) child.stdin.end(input);
    this.#closed = new Promise((resolve) => child.once('close', resolve));
    this.exited = new Promise<number>((resolve) => {
      child.once('exit', (code) => resolve(code ?? 1));
      child.once('error', (error) => {
        this.output += `${program} could not be started. Is it installed and on PATH? (${messageOf(error)})`;
        resolve(127);
      });
    }).then((code) => {
      this.exitCode = code;
    });
    // Its input ends when specgate dies in any way, even by SIGKILL.
    if (child.pid && !IS_WINDOWS) {
      this.#watchdog = spawn('/bin/sh', ['-c', `read _; kill -s KILL -- -${child.pid}`], {
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
      });
    }
  }

  /** `withDetached` also stops the groups that its descendants have opened. */
  async stop({ withDetached = false } = {}): Promise<void> {
    const { pid } = this.#child;
    const groups = pid === undefined ? [] : [pid, ...(withDetached && !IS_WINDOWS ? groupsBelow(pid) : [])];
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      const living = groups.filter((group) => signalGroup(group, signal));
      // A daemon that has left the group may hold the pipes open for ever.
      await Promise.race([
        this.#closed,
        sleep(living.length > 0 ? GRACE_MS : DRAIN_MS, undefined, { ref: false }),
      ]);
    }
    this.#watchdog?.kill('SIGKILL');
    for (const stream of this.#child.stdio) stream?.destroy();
  }
}

/** False when the group is already gone. */
function signalGroup(leader: number, signal: NodeJS.Signals): boolean {
  try {
    if (IS_WINDOWS) return spawnSync('taskkill', ['/pid', String(leader), '/t', '/f']).status === 0;
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}

export interface Finished {
  /** Undefined when it ran out of time. */
  exitCode: number | undefined;
  output: string;
}

export async function runToEnd(launch: Launch, seconds: number, signal?: AbortSignal): Promise<Finished> {
  signal?.throwIfAborted();
  const group = new ProcessGroup({ input: '', ...launch });
  await new Promise<void>((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, Math.min(seconds * 1000, LONGEST_TIMER_MS));
    signal?.addEventListener('abort', end);
    group.exited.then(end);
  });
  const { exitCode } = group;
  await group.stop({ withDetached: exitCode === undefined });
  signal?.throwIfAborted();
  return { exitCode, output: group.output };
}

/** How a command ended, with its last lines. */
export function describeEnd({ exitCode, output }: Finished): string {
  const tail = output.slice(-4000).trim().split(/\r?\n/).slice(-20).join('\n  ');
  const end = exitCode === undefined ? 'ran out of time' : `exited with ${exitCode}`;
  return `${end}.${tail && ` Its last output:\n  ${tail}`}`;
}

/** Turns Ctrl-C into an abort, so that the work can stop what it started before specgate exits. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const abort = (): void => controller.abort(new CannotCheck('Interrupted.'));
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
  }
}
