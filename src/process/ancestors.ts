import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** The command line of each process above this one, nearest first. It ends early where the system does not tell. */
export function* ancestorCommands(): Iterable<string[]> {
  try {
    for (let pid = process.ppid; pid > 1; ) {
      const [parent, words] = process.platform === 'linux' ? fromProc(pid) : fromPs(pid);
      yield words;
      pid = parent;
    }
  } catch {
    // Windows has no ps, and a sandbox may hide its parents.
  }
}

function fromProc(pid: number): [parent: number, words: string[]] {
  const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return [Number(parent), readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')];
}

function fromPs(pid: number): [parent: number, words: string[]] {
  const line = execFileSync('ps', ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', String(pid)], {
    encoding: 'utf8',
  });
  const [parent, ...words] = line.trim().split(/\s+/);
  return [Number(parent), words];
}
