// Keeps the real clients away from the network and from whatever this machine has set up for them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { dirname } from 'node:path';

/** Where the clients look for an administrator's settings. Those of a user are left behind with HOME. */
const SYSTEM_SETTINGS = ['claude-code', 'codex', 'gemini-cli', 'github-copilot', 'opencode'];

const SET_UP = `ip link set lo up || exit
for name in ${SYSTEM_SETTINGS.join(' ')}; do [ ! -d /etc/$name ] || mount -t tmpfs none /etc/$name || exit; done
exec unshare --map-user=1000 --map-group=1000 "$@"`;

/** Runs Node as a plain user, with an empty environment and only loopback. All that it starts ends with it. */
export function runIsolated(args) {
  const namespaces = [
    '--map-root-user',
    '--net',
    '--mount',
    '--pid',
    '--fork',
    '--kill-child',
    '--mount-proc',
  ];
  const { status, error } = spawnSync(
    'unshare',
    [...namespaces, 'sh', '-c', SET_UP, 'sh', process.execPath, ...args],
    { stdio: 'inherit', env: { PATH: `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin` } },
  );
  if (error) throw error;
  return status;
}

export function assertIsolated() {
  assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'The clients may only run with no network.');
  assert.equal(process.env.HOME, undefined, 'The clients may only run under an empty environment.');
}
