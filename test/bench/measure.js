import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const GNU_TIME = '/usr/bin/time';

export function median(values) {
  return values.toSorted((left, right) => left - right)[values.length >> 1];
}

/** A whole process to time. `prepare` runs before each start, off the clock. */
export function processOf(repo, [program, ...args], { prepare = () => {}, statuses = [0], input } = {}) {
  const start = async (wrapper) => {
    await prepare();
    const [first, ...rest] = [...wrapper, program, ...args];
    const began = performance.now();
    const result = spawnSync(first, rest, { cwd: repo.root, env: repo.env, input, maxBuffer: 2 ** 30 });
    const elapsed = performance.now() - began;
    if (!statuses.includes(result.status))
      throw new Error(`${program} ${args.join(' ')}: exit ${result.status}\n${result.stderr}`);
    return elapsed;
  };
  return {
    time: () => start([]),
    async peakMegabytes() {
      if (process.platform !== 'linux' || !existsSync(GNU_TIME)) return undefined;
      const file = join(repo.home, 'peak');
      await start([GNU_TIME, '--quiet', '--format=%M', `--output=${file}`]);
      return Number(readFileSync(file, 'utf8')) / 1024;
    },
  };
}

/** Takes turns, so that a slow spell of the machine falls on all. The first turn only warms up. */
export async function alternate(subjects, runs) {
  const times = subjects.map(() => []);
  for (let turn = 0; turn <= runs; turn++) {
    for (const [index, subject] of subjects.entries()) times[index].push(await subject.time());
  }
  const results = [];
  for (const [index, subject] of subjects.entries()) {
    results.push({ ms: median(times[index].slice(1)), megabytes: await subject.peakMegabytes?.() });
  }
  return results;
}

/** Resident memory and processor time of a running process, from Linux's /proc. */
export function usageOf(pid) {
  const kilobytes = (key) =>
    Number(new RegExp(`${key}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11, 13)
    .map(Number);
  return {
    megabytes: kilobytes('VmRSS') / 1024,
    peakMegabytes: kilobytes('VmHWM') / 1024,
    cpuMs: (user + system) * 10,
  };
}
