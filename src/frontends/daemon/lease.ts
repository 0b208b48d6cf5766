import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CannotCheck, codeOf } from '../../core/errors.ts';
import { birthOf } from '../../process/facts.ts';
import {
  type DaemonRecord,
  newestGeneration,
  readRecord,
  recordFile,
  stopFile,
} from '../../state/daemon-record.ts';
import { writeAtomically } from '../../state/files.ts';

const HALF_WRITTEN_WAIT_MS = 300;
const STOP = { pollMs: 20, timeoutMs: 15_000 };

/** Ensures one daemon for each worktree. A stop is requested through a file, never with a signal. */
export class Lease {
  readonly #folder: string;
  readonly #generation: number;
  readonly #record: DaemonRecord = { pid: process.pid, birth: birthOf(process.pid) ?? '' };

  private constructor(folder: string, generation: number) {
    this.#folder = folder;
    this.#generation = generation;
  }

  /**
   * Returns the lease, or the pid of the daemon that has it. Two starting daemons could both overwrite a dead
   * one's record, so each tries to create the next numbered record instead, and only one can succeed.
   */
  static async take(folder: string): Promise<Lease | number> {
    mkdirSync(folder, { recursive: true });
    for (;;) {
      const newest = newestGeneration(folder);
      if (newest > 0 && !readRecord(folder, newest)) await sleep(HALF_WRITTEN_WAIT_MS);
      const state = readRecord(folder, newest);
      if (state?.running) return state.pid;
      const lease = new Lease(folder, newest + 1);
      if (lease.#create()) return lease;
    }
  }

  /** Touches the record to show that the daemon is alive. Anything but `held` means that it must exit. */
  renew(): 'held' | 'asked to stop' | 'replaced' | 'deleted' {
    const newest = newestGeneration(this.#folder);
    if (newest > this.#generation) return 'replaced';
    if (newest < this.#generation) return 'deleted';
    if (existsSync(stopFile(this.#folder, newest))) return 'asked to stop';
    this.#ifWritable((file) => utimesSync(file, new Date(), new Date()));
    return 'held';
  }

  amend(fields: Pick<DaemonRecord, 'note' | 'exit'>): void {
    const text = JSON.stringify(Object.assign(this.#record, fields));
    this.#ifWritable((file) => writeAtomically(file, text));
  }

  #create(): boolean {
    const file = recordFile(this.#folder, this.#generation);
    try {
      writeFileSync(file, JSON.stringify(this.#record), { flag: 'wx' });
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      throw error;
    }
    for (const name of readdirSync(this.#folder)) {
      if (Number.parseInt(name, 10) < this.#generation) rmSync(join(this.#folder, name), { force: true });
    }
    return newestGeneration(this.#folder) === this.#generation;
  }

  #ifWritable(write: (file: string) => void): void {
    try {
      write(recordFile(this.#folder, this.#generation));
    } catch {
      // A full or read-only disk is no reason to stop watching.
    }
  }
}

/** Asks the daemon to exit and waits until it has. Gives its pid, or undefined when none ran. */
export async function stopDaemon(folder: string): Promise<number | undefined> {
  const generation = newestGeneration(folder);
  const state = readRecord(folder, generation);
  // The stop file is also written for a daemon that seems hung, so that it exits if it resumes.
  if (state) writeFileSync(stopFile(folder, generation), '');
  if (!state?.running) return undefined;
  const deadline = Date.now() + STOP.timeoutMs;
  while (readRecord(folder, generation)?.running) {
    if (Date.now() > deadline)
      throw new CannotCheck(`The daemon (pid ${state.pid}) does not answer. It will exit when it next runs.`);
    await sleep(STOP.pollMs);
  }
  return state.pid;
}
