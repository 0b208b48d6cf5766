import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { CONFIG_FILE } from '../../core/config.ts';
import { CannotCheck } from '../../core/errors.ts';
import { quote } from '../../core/words.ts';
import { describeEnd, ProcessGroup, runToEnd } from '../../process/group.ts';
import type { Job } from '../job.ts';

const MOST_RESTARTS = 10;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** Judged by its text alone, before anything is looked up or connected to. */
export function checkBaseUrl(written: string, allowsRemote: boolean): string {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new CannotCheck(
      'The base URL must be an http or https address with no login or query, such as http://127.0.0.1:3000.',
    );
  }
  if (!LOOPBACK.test(url.hostname) && !allowsRemote) {
    throw new CannotCheck(
      `${quote(url.host)} is not a loopback address, and the tests create and delete data. To test it anyway, add --allow-remote.`,
    );
  }
  return url.href.replace(/\/$/, '');
}

async function freeAddress(): Promise<string> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return `http://127.0.0.1:${port}`;
}

async function statusAt(url: string): Promise<number | undefined> {
  try {
    const response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(3000) });
    await response.body?.cancel();
    return response.status;
  } catch {
    return undefined;
  }
}

async function waitUntilReady(
  { settings, signal }: Job,
  baseUrl: string,
  application?: ProcessGroup,
): Promise<void> {
  const { readyPath, timeouts, start } = settings;
  const url = baseUrl + (readyPath ?? '/');
  // An application that specgate did not start should already be up, so the wait is short.
  const seconds = application ? timeouts.start : Math.min(timeouts.start, 5);
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    signal.throwIfAborted();
    const status = await statusAt(url);
    if (status !== undefined && (readyPath ? status < 400 : status < 502)) return;
    // With a stop command, the start command may be one that detaches.
    const hasEnded =
      application?.exitCode !== undefined &&
      !(application.exitCode === 0 && (settings.stop || /&\s*$/.test(start ?? '')));
    if (hasEnded)
      throw new CannotCheck(`The application never started: its command ${describeEnd(application)}`);
    if (Date.now() > deadline) {
      const found = status === undefined ? 'did not answer' : `answered only with ${status}`;
      const command = application
        ? ` It must listen on PORT or at verify.baseUrl. Its command ${describeEnd(application)}`
        : '';
      throw new CannotCheck(`The application never started: ${url} ${found} in ${seconds} s.${command}`);
    }
    await sleep(50);
  }
}

/**
 * Starts the application if there is a command for it, and stops it whatever becomes of the work.
 * `revive` starts it again if it has crashed, so that one crash does not cost every test after it.
 */
export async function withApplication<Result>(
  job: Job,
  work: (baseUrl: string, revive: () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const { start, stop, timeouts } = job.settings;
  if (start === undefined && job.settings.baseUrl === undefined) {
    throw new CannotCheck(
      `Found no application to test. Set verify.start in ${CONFIG_FILE} to the command that starts it, or pass --base-url URL. To only write the tests, pass --no-exec.`,
    );
  }
  const baseUrl = job.settings.baseUrl ?? (await freeAddress());
  if (start === undefined) return waitUntilReady(job, baseUrl).then(() => work(baseUrl, async () => {}));
  if ((await statusAt(baseUrl)) !== undefined) {
    throw new CannotCheck(
      `Something already answers at ${baseUrl}, and it may be running other code. Stop it, or test it with --base-url ${baseUrl}.`,
    );
  }
  const launch = {
    cwd: job.workspace.root,
    env: { PORT: new URL(baseUrl).port || undefined, SPECGATE_BASE_URL: baseUrl },
  };
  let application = new ProcessGroup({ ...launch, command: start });
  let restarts = 0;
  const revive = async (): Promise<void> => {
    // The connection closes a moment before the end of the process is known.
    await sleep(300);
    if (!application.exitCode || restarts++ >= MOST_RESTARTS) return;
    job.tell(`During the tests, the application ${describeEnd(application)}\nIt is started again.`);
    await application.stop();
    application = new ProcessGroup({ ...launch, command: start });
    await waitUntilReady(job, baseUrl, application);
  };
  try {
    await waitUntilReady(job, baseUrl, application);
    const result = await work(baseUrl, revive);
    if (application.exitCode) job.tell(`During the tests, the application ${describeEnd(application)}`);
    return result;
  } finally {
    await application.stop();
    const stopped =
      stop === undefined ? undefined : await runToEnd({ ...launch, command: stop }, timeouts.start);
    if (stopped && stopped.exitCode !== 0) job.tell(`The stop command ${describeEnd(stopped)}`);
  }
}
