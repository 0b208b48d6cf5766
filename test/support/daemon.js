import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN } from './repo.js';

/** Polls until `look` gives something. The patience is for a loaded machine; a pass takes milliseconds. */
export async function eventually(look, describe = () => String(look), patienceMs = 60_000) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(10)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`Gave up waiting: ${describe()}`);
}

/** `specgate watch` as a real process, killed when the test ends. */
export class Watch {
  stdout = '';
  stderr = '';
  #read = 0;

  constructor(t, repo, args = ['--format', 'json'], { bin = BIN, nodeArgs = [], cwd = '' } = {}) {
    const options = { cwd: repo.path(cwd), env: repo.env };
    this.child = spawn(process.execPath, [...nodeArgs, bin, 'watch', ...args], options);
    for (const name of ['stdout', 'stderr']) {
      this.child[name].setEncoding('utf8').on('data', (text) => {
        this[name] += text;
      });
    }
    this.exited = once(this.child, 'close').then(([code]) => code);
    t.after(() => this.kill());
    repo.stoppers.push(() => this.kill());
  }

  get reports() {
    return this.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }

  /** The next report that fits, of those not yet passed over. */
  next(fits = () => true) {
    const look = () => {
      const { reports } = this;
      const index = reports.findIndex((report, at) => at >= this.#read && fits(report));
      if (index >= 0) this.#read = index + 1;
      return reports[index];
    };
    return eventually(look, () => `${fits}\n${this.stdout.slice(-2000)}${this.stderr}`);
  }

  kill(signal = 'SIGKILL') {
    this.child.kill(signal);
    return this.exited;
  }
}

export function statusOf(repo, options) {
  const result = repo.specgate(['status', '--format', 'json'], options);
  assert.equal(result.status, 0, result.output);
  return JSON.parse(result.stdout);
}

/** A report's verdicts, without the one field that the cache may change. */
export function verdictsIn(report) {
  return report.specs.map(({ cached: _cached, ...verdict }) => verdict);
}
