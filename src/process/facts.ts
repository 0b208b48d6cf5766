// What the system says of a process: from /proc on Linux, else from ps.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { codeOf } from '../core/errors.ts';

/** Where each of ps's columns stands in /proc/PID/stat, counted from after the program's name. */
const STAT_FIELDS = { state: 0, ppid: 1, pgid: 2, tpgid: 5, start: 19 };
const HAS_PROC = process.platform === 'linux';

function fromPs(pid: number, column: string): string {
  return execFileSync('ps', ['-ww', '-o', `${column}=`, '-p', String(pid)], { encoding: 'utf8' }).trim();
}

function factOf(pid: number, column: keyof typeof STAT_FIELDS): string {
  if (!HAS_PROC) return fromPs(pid, column);
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ')[STAT_FIELDS[column]] ?? '';
}

/** The command line of each process above this one, nearest first. It ends early where the system does not tell. */
export function* ancestorCommands(): Iterable<string[]> {
  try {
    for (let pid = process.ppid; pid > 1; pid = Number(factOf(pid, 'ppid')))
      yield HAS_PROC
        ? readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')
        : fromPs(pid, 'args').split(/\s+/);
  } catch {
    // Windows has no ps, and a sandbox may hide its parents.
  }
}

/** Whether this process may read its terminal. */
export function isInForeground(): boolean {
  return process.platform === 'win32' || factOf(process.pid, 'pgid') === factOf(process.pid, 'tpgid');
}

/** Null when no such process lives. Only Linux tells start times cheaply; elsewhere a reused pid looks the same. */
export function birthOf(pid: number): string | null {
  try {
    if (!HAS_PROC) return process.kill(pid, 0) && 'unknown';
    return factOf(pid, 'state') === 'Z' ? null : factOf(pid, 'start');
  } catch (error) {
    return codeOf(error) === 'EPERM' ? 'unknown' : null;
  }
}
