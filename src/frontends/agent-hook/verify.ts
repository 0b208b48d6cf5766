import { spawnSync } from 'node:child_process';
import type { Config } from '../../core/config.ts';
import { CannotCheck } from '../../core/errors.ts';
import type { GuardedRepository } from '../../guard/compare/history.ts';
import { SPECGATE } from '../../installation.ts';
import { contentStamp } from '../../proof/disk-stamp.ts';
import { verifyFailures } from './messages.ts';

const LAST_STATE = 'verified after a task';

/** Runs `specgate verify`, unless there is no application to test or no file has changed since. Gives its failures. */
export async function verifyTask(where: GuardedRepository, config: Config): Promise<string | undefined> {
  const { verify } = config;
  if (verify.start === undefined && verify.baseUrl === undefined) return undefined;
  const [last] = where.cache.values<string>(LAST_STATE);
  if (last === (await contentStamp(where.repository, config))) return undefined;
  // The agent that is already at work does the mending, so no second one is started.
  const args = [SPECGATE, 'verify', '--no-author', '--no-repair'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: where.repository.root,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  if (status !== 0 && status !== 1) throw new CannotCheck(stderr.trim().replace(/^specgate: /m, ''));
  // Taken afterwards, since verify writes tests and reports.
  where.cache.add(LAST_STATE, await contentStamp(where.repository, config));
  return status === 0 ? undefined : verifyFailures(stdout);
}
