import { spawnSync } from 'node:child_process';

/** Options for a test that needs a toolchain. CI installs all, so there a missing one is a failure. */
export function needs(check) {
  const isInstalled = process.env.SPECGATE_ALL_TOOLCHAINS || spawnSync(check, { shell: true }).status === 0;
  return { skip: !isInstalled && `"${check}" fails` };
}
