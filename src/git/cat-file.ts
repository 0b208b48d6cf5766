import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { CannotCheck } from '../core/errors.ts';

/** One `git cat-file --batch` for many requests. Starting a process is slow once this one holds much memory. */
export class CatFile {
  readonly #folder: string;
  /** Git answers this name with "missing", which shows where the answer to a request ends. */
  readonly #endName = randomUUID();
  #child?: ChildProcessWithoutNullStreams;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    this.#folder = folder;
  }

  ask(input: string): Promise<Buffer> {
    const answer = this.#queue.then(() => this.#exchange(input));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Lets git end, once it has answered all that was asked. */
  async close(): Promise<void> {
    await this.#queue;
    this.#child?.stdin.end();
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = spawn('git', ['--no-optional-locks', 'cat-file', '--batch'], { cwd: this.#folder });
    const forget = (): void => {
      this.#child = undefined;
    };
    // The request that is waiting reports why git has gone.
    child.on('error', forget).on('close', forget).stdin.on('error', forget);
    return child;
  }

  #exchange(input: string): Promise<Buffer> {
    this.#child ??= this.#start();
    const child = this.#child;
    const end = Buffer.from(`${this.#endName} missing\n`);
    const [output, errors]: [Buffer[], Buffer[]] = [[], []];
    let tail = Buffer.alloc(0);
    return new Promise((resolve, reject) => {
      const fail = (cause: unknown): void =>
        reject(new CannotCheck(`git cat-file failed: ${Buffer.concat(errors).toString().trim() || cause}`));
      child.on('error', fail).on('close', fail);
      child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
      child.stdout.on('data', (chunk: Buffer) => {
        output.push(chunk);
        tail = Buffer.concat([tail, chunk.subarray(-end.length)]).subarray(-end.length);
        if (!tail.equals(end)) return;
        child.off('error', fail).off('close', fail);
        for (const stream of [child.stdout, child.stderr]) stream.removeAllListeners('data');
        resolve(Buffer.concat(output));
      });
      child.stdin.write(`${input}${this.#endName}\n`);
    });
  }
}
