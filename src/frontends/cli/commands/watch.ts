import { CannotCheck, messageOf } from '../../../core/errors.ts';
import { openWorkspace, requireRepository, type Workspace } from '../../../engine/workspace.ts';
import { forgetHookEnvironment } from '../../../process/environment.ts';
import { watchLines } from '../../../report/watch-lines.ts';
import { appendLog, logFile } from '../../../state/daemon-log.ts';
import { daemonFolder } from '../../../state/daemon-record.ts';
import { print, tell } from '../../../terminal/output.ts';
import { detach, greetStarter, isInBackground } from '../../daemon/detach.ts';
import { Lease, stopDaemon } from '../../daemon/lease.ts';
import { type Command, defineCommand } from '../command.ts';
import { openOutput, WATCH_FORMATS, type WatchOutput } from '../watch-output.ts';

const HOW_TO_STOP = 'To stop it, run: specgate watch --stop';

async function stop(workspace: Workspace): Promise<void> {
  const pid = await stopDaemon(daemonFolder(requireRepository(workspace, '--stop')));
  print(pid === undefined ? 'No daemon is running.' : `Stopped the daemon (pid ${pid}).`);
}

async function startDetached(workspace: Workspace, verify: boolean): Promise<void> {
  const log = logFile(daemonFolder(requireRepository(workspace, '--detach')));
  const { pid, isNew } = await detach(workspace.root, verify);
  if (verify && !isNew) throw new CannotCheck(`${alreadyRunning(pid)} ${HOW_TO_STOP}`);
  print(isNew ? `Started the daemon (pid ${pid}). Its log is ${log}` : alreadyRunning(pid));
}

function alreadyRunning(pid: number): string {
  return `A daemon is already running in this worktree (pid ${pid}).`;
}

async function runInBackground(workspace: Workspace, verify: boolean): Promise<never> {
  const folder = daemonFolder(requireRepository(workspace, '--detach'));
  const lease = await Lease.take(folder);
  if (typeof lease === 'number') {
    await greetStarter({ pid: lease, isNew: false });
    process.exit(0);
  }
  const emit: WatchOutput['emit'] = (event) => appendLog(folder, watchLines(event, new Date()));
  const { runDaemon } = await import('../../daemon/daemon.ts');
  const { reason, isUpgrade } = await runDaemon(workspace, {
    lease,
    verify,
    emit,
    onWatching: () => greetStarter({ pid: process.pid, isNew: true }),
  });
  emit({ kind: 'note', message: reason ?? 'Stopped.' });
  if (isUpgrade) await detach(workspace.root, verify);
  process.exit(0);
}

async function runInForeground(
  workspace: Workspace,
  verify: boolean,
  format: (typeof WATCH_FORMATS)[number],
): Promise<never> {
  const lease = workspace.repository && (await Lease.take(daemonFolder(workspace.repository)));
  if (typeof lease === 'number') throw new CannotCheck(`${alreadyRunning(lease)} ${HOW_TO_STOP}`);
  const { runDaemon } = await import('../../daemon/daemon.ts');
  const output = openOutput(format);
  // Nobody is left to read, as after `watch | head`.
  process.stdout.on('error', () => process.emit('SIGHUP'));
  const { reason } = await runDaemon(workspace, { lease, verify, ...output });
  output.close?.();
  if (reason) tell(`specgate: Stopped watching. ${reason}`);
  await new Promise((flushed) => process.stdout.write('', flushed));
  process.exit(reason ? 2 : 0);
}

export const command: Command = defineCommand({
  details: 'On a terminal it is a live view; piped, it prints plain lines. One daemon runs in each worktree.',
  options: {
    detach: { description: 'Run in the background' },
    stop: { description: "Stop this worktree's daemon" },
    verify: { description: 'Also run "specgate verify", at the start and after edits' },
    format: { description: 'What to print after each check', value: 'FORMAT', choices: WATCH_FORMATS },
  },
  examples: ['specgate watch', 'specgate watch --detach', 'specgate watch --format json'],
  async run(values) {
    if (values.stop && values.detach) throw new CannotCheck('Give either --detach or --stop, not both.');
    const { verify = false } = values;
    forgetHookEnvironment();
    const workspace = await openWorkspace(process.cwd());
    if (values.stop) await stop(workspace);
    else if (values.detach) await startDetached(workspace, verify);
    else if (!isInBackground()) await runInForeground(workspace, verify, values.format ?? 'text');
    else
      await runInBackground(workspace, verify).catch((error) => greetStarter({ failure: messageOf(error) }));
    return 0;
  },
});
