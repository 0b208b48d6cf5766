import { existsSync } from 'node:fs';
import { messageOf } from '../core/errors.ts';
import type { Workspace } from '../engine/workspace.ts';
import { LOCATORS } from '../formats/registry.ts';
import type { WatchEvent } from '../report/watch-event.ts';
import { KeepCurrent } from './keep-current.ts';
import type { Lease } from './lease.ts';
import { watchInstallation } from './upgrade.ts';

export interface DaemonOptions {
  /** Absent outside git, where there is nowhere to keep one. */
  lease?: Lease;
  emit(event: WatchEvent): void;
  onWatching?(): void;
  onProgress?(done: number, total: number): void;
}

export interface Ending {
  /** Absent when it was asked to stop. */
  reason?: string;
  isUpgrade?: true;
}

const TICK_MS = 250;

/** Watches until there is a reason to stop. The caller then ends the process. */
export function runDaemon(workspace: Workspace, options: DaemonOptions): Promise<Ending> {
  const { lease, emit, onProgress } = options;
  const current = new KeepCurrent(
    workspace,
    {
      onUpdate: (update, milliseconds) => emit({ kind: 'verdicts', ...update, milliseconds }),
      onFailure: (error) => emit({ kind: 'failure', message: messageOf(error) }),
      onBlind: (note) => {
        lease?.amend({ note });
        emit({ kind: 'note', message: note });
      },
    },
    { onProgress },
  );
  const installation = watchInstallation();

  return new Promise((resolve) => {
    const end = (ending: Ending): void => {
      clearInterval(ticks);
      lease?.amend({ exit: ending.reason ?? '' });
      resolve(ending);
    };
    const crash = (error: unknown): void => end({ reason: `It crashed: ${messageOf(error)}` });
    const ticks = setInterval(() => {
      const ending = findEnding(workspace, lease, installation);
      if (ending) end(ending);
    }, TICK_MS);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => end({}));
    process.on('uncaughtExceptionMonitor', crash);
    // Loaded now, so that the first save does not wait for a parser.
    Promise.all([current.watch(), ...LOCATORS.map((locator) => locator.open())]).then(
      options.onWatching,
      crash,
    );
  });
}

function findEnding(
  { root }: Workspace,
  lease: Lease | undefined,
  installation: ReturnType<typeof watchInstallation>,
): Ending | undefined {
  const held = lease?.renew();
  if (held === 'asked to stop') return {};
  if (held === 'replaced') return { reason: 'Another daemon took over.' };
  if (!existsSync(root)) return { reason: `${root} was moved or deleted.` };
  if (held === 'deleted')
    return { reason: 'The repository, or the specgate folder in its git dir, was deleted.' };
  const build = installation();
  if (build === 'replaced') return { reason: 'specgate was upgraded.', isUpgrade: true };
  return build === 'removed' ? { reason: 'specgate was removed.' } : undefined;
}
