import { existsSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { messageOf } from '../../core/errors.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { LOCATORS } from '../../formats/registry.ts';
import { Foresight } from '../../live/foresight.ts';
import { KeepCurrent } from '../../live/keep-current.ts';
import type { WatchEvent } from '../../report/watch-event.ts';
import type { Lease } from './lease.ts';
import { watchInstallation } from './upgrade.ts';
import type { VerifyLoop } from './verify-loop.ts';

export interface DaemonOptions {
  /** Absent outside git, where there is nowhere to keep one. */
  lease?: Lease;
  emit(event: WatchEvent): void;
  /** Whether to run `specgate verify` after edits. */
  verify: boolean;
  onWatching?(): void;
  onProgress?(done: number, total: number): void;
}

export interface Ending {
  /** Absent when it was asked to stop. */
  reason?: string;
  isUpgrade?: true;
}

const TICK_MS = 250;
/** V8 would let garbage grow to several times what the daemon holds. */
const SMALL_HEAP = '--semi-space-growth-factor=1 --heap-growing-percent=20';

/** Watches until there is a reason to stop. The caller then ends the process. */
export async function runDaemon(workspace: Workspace, options: DaemonOptions): Promise<Ending> {
  const { lease, emit, onProgress } = options;
  const stopping = new AbortController();
  let verifyLoop: VerifyLoop | undefined;
  const current: KeepCurrent = new KeepCurrent(
    workspace,
    {
      onUpdate: (update, milliseconds) => emit({ kind: 'verdicts', ...update, milliseconds }),
      onFailure: (error) => emit({ kind: 'failure', message: messageOf(error) }),
      onBlind: (note) => {
        lease?.amend({ note });
        emit({ kind: 'note', message: note });
      },
      onSave: (path) => verifyLoop?.onSave(path),
      beforeUpdate: (changes) => foresight?.follow(changes),
    },
    { onProgress },
  );
  const { repository, cache } = workspace;
  const foresight = repository && new Foresight({ repository, cache }, current.monitor);
  const start = async (): Promise<void> => {
    if (options.verify)
      verifyLoop = await (await import('./verifier.ts')).verifyOnEdits(workspace, emit, stopping.signal);
    // Loaded now, so that the first save does not wait for a parser.
    await Promise.all(LOCATORS.map((locator) => locator.open()));
    setFlagsFromString(SMALL_HEAP);
    await current.watch();
    verifyLoop?.schedule();
    options.onWatching?.();
  };

  const crashed = (error: unknown): Ending => ({ reason: `It crashed: ${messageOf(error)}` });
  process.on('uncaughtExceptionMonitor', (error) => lease?.amend({ exit: crashed(error).reason }));
  const installation = watchInstallation();
  const ending = await new Promise<Ending>((end) => {
    setInterval(() => {
      const found = findEnding(workspace, lease, installation);
      if (found) end(found);
    }, TICK_MS);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => end({}));
    start().catch((error) => end(crashed(error)));
  });
  // The lease is held until the application under test has gone, so that two never run at once.
  stopping.abort();
  await verifyLoop?.idle();
  lease?.amend({ exit: ending.reason ?? '' });
  return ending;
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
