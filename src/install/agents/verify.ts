import { spawnSync } from 'node:child_process';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../core/digest.ts';
import { CannotCheck } from '../../core/errors.ts';
import type { GuardedRepository } from '../../guard/history.ts';
import { HOME } from '../home.ts';
import { uncommittedPaths } from './after.ts';
import { verifyFailures } from './messages.ts';

const LAST_STATE = 'verified after a task';

/** Runs `specgate verify`, unless no file has changed since it last did. Gives its failures. */
export async function verifyTask(where: GuardedRepository): Promise<string | undefined> {
  const [last] = where.cache.values<string>(LAST_STATE);
  if (last === (await stateOf(where))) return undefined;
  // The agent that is already at work does the mending, so no second one is started.
  const args = [`${HOME}/bin/specgate.js`, 'verify', '--no-author', '--no-repair'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: where.repository.root,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  if (status !== 0 && status !== 1) throw new CannotCheck(stderr.trim().replace(/^specgate: /m, ''));
  // Taken afterwards, since verify writes tests and reports.
  where.cache.add(LAST_STATE, await stateOf(where));
  return status === 0 ? undefined : verifyFailures(stdout);
}

async function stateOf({ repository }: GuardedRepository): Promise<string> {
  const [head, paths] = await Promise.all([repository.commitId('HEAD'), uncommittedPaths(repository)]);
  const times = paths.map(
    (path) => lstatSync(join(repository.root, path), { throwIfNoEntry: false })?.ctimeMs,
  );
  return digest(JSON.stringify([head, paths, times]));
}
