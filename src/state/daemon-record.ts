import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { DaemonState } from '../core/status.ts';
import type { Repository } from '../git/repository.ts';
import { birthOf } from '../process/facts.ts';
import { statePath } from './files.ts';

/** What a daemon writes about itself. The file's modification time is its heartbeat. */
export interface DaemonRecord {
  pid: number;
  /** Tells this process from a later one that is given its pid. */
  birth: string;
  /** Why it works less well than it should. */
  note?: string;
  /** Present once it has exited: why, or '' when it was asked to. */
  exit?: string;
}

/** A daemon that is silent for longer is taken to be hung, and another may replace it. */
const HEARTBEAT_TIMEOUT_MS = 30_000;

export function daemonFolder(repository: Repository): string {
  return statePath(repository, 'daemon');
}

export function recordFile(folder: string, generation: number): string {
  return join(folder, `${generation}.json`);
}

/** Each start takes the next number, and only the highest counts. 0 when no daemon has run. */
export function newestGeneration(folder: string): number {
  try {
    return Math.max(
      0,
      ...readdirSync(folder).map((name) => Number(/^(\d{1,15})\.json$/.exec(name)?.[1] ?? 0)),
    );
  } catch {
    return 0;
  }
}

/** Undefined when the record is missing, half written or damaged. */
export function readRecord(folder: string, generation = newestGeneration(folder)): DaemonState | undefined {
  try {
    const file = recordFile(folder, generation);
    const { pid, birth, note, exit }: DaemonRecord = JSON.parse(readFileSync(file, 'utf8'));
    if (exit !== undefined) return { running: false, reason: String(exit) || undefined };
    if (!Number.isInteger(pid) || pid <= 0) return undefined;
    if (birthOf(pid) !== birth) return { running: false, reason: 'It was killed.' };
    if (Date.now() - statSync(file).mtimeMs > HEARTBEAT_TIMEOUT_MS)
      return { running: false, reason: 'It stopped responding.' };
    return { running: true, pid, note: note && String(note) };
  } catch {
    return undefined;
  }
}

export function daemonState(repository: Repository | undefined): DaemonState {
  return (repository && readRecord(daemonFolder(repository))) ?? { running: false };
}

export function stopFile(folder: string, generation: number): string {
  return join(folder, `${generation}.stop`);
}
