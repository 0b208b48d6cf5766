import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor } from '../support/editor.js';
import { BIN } from '../support/repo.js';
import { kiroSpec, manySpecs, otherFiles } from './generate.js';
import { usageOf } from './measure.js';
import { context, edit, repoOf } from './repos.js';

const IDLE_MS = 10_000;

const peakOf = (pid) => (process.platform === 'linux' ? usageOf(pid).peakMegabytes : undefined);

/** Starts `watch`. `next` waits for a report, which is one line. */
async function startWatch(repo) {
  const child = spawn(process.execPath, [BIN, 'watch', '--format', 'json'], {
    cwd: repo.root,
    env: repo.env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = () =>
    child.exitCode === null && child.kill() && new Promise((resolve) => child.once('close', resolve));
  context.after(stop);
  const lines = createInterface(child.stdout);
  const next = () => new Promise((resolve) => lines.once('line', resolve));
  await next();
  return { pid: child.pid, next };
}

/** Times a save until the daemon reports on it. */
export async function savesTo(repo, change) {
  const watch = await startWatch(repo);
  return {
    async time() {
      // Long enough for the daemon to finish with whatever happened before, such as a commit.
      await sleep(600);
      const [report, began] = [watch.next(), performance.now()];
      change(repo);
      await report;
      return performance.now() - began;
    },
    peakMegabytes: () => peakOf(watch.pid),
  };
}

/** Times a keystroke that makes or mends a fault, until the language server publishes the change. */
export async function keystrokesIn(repo, path, textAt) {
  const editor = await Editor.start(context, repo);
  await editor.open(path, repo.read(path));
  let [typed, count] = [textAt(0), 0];
  return {
    async time() {
      await sleep(300);
      const published = new Promise((resolve) => {
        editor.onDiagnostics = resolve;
      });
      const [old, began] = [typed, performance.now()];
      typed = textAt(++count);
      await editor.type(path, old, typed);
      await published;
      return performance.now() - began;
    },
    peakMegabytes: () => peakOf(editor.child.pid),
  };
}

export async function soakDaemon(specCount, otherCount, saveCount) {
  const repo = repoOf({ ...manySpecs(specCount, kiroSpec), ...otherFiles(otherCount) });
  const { pid, next } = await startWatch(repo);
  const megabytes = [usageOf(pid).megabytes];
  for (let save = 1; save <= saveCount; save++) {
    const report = next();
    edit(repo, `.kiro/specs/ledger-${save % specCount}/requirements.md`);
    await report;
    if (save % (saveCount / 5) === 0) megabytes.push(usageOf(pid).megabytes);
  }
  await sleep(2000);
  const { cpuMs } = usageOf(pid);
  await sleep(IDLE_MS);
  const end = usageOf(pid);
  return { megabytes, peakMegabytes: end.peakMegabytes, idlePercent: ((end.cpuMs - cpuMs) * 100) / IDLE_MS };
}
