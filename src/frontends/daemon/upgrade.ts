import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_ID, PACKAGE_ROOT } from '../../installation.ts';

/** An install removes the old files some time before it writes the new ones. */
const INSTALL_TIMEOUT_MS = 60_000;

/** Gives a function to poll. An old build fills the cache in vain, and can no longer load its own parts. */
export function watchInstallation(): () => 'same' | 'replaced' | 'removed' {
  let missingSince: number | undefined;
  return () => {
    const installed = installedBuild();
    // Even the same build needs a restart once it has been away, since Node remembers a failed import.
    if (installed) return installed === BUILD_ID && missingSince === undefined ? 'same' : 'replaced';
    missingSince ??= Date.now();
    return Date.now() - missingSince > INSTALL_TIMEOUT_MS ? 'removed' : 'same';
  };
}

function installedBuild(): string {
  try {
    return readFileSync(join(PACKAGE_ROOT, 'dist', 'build-id'), 'utf8');
  } catch {
    return '';
  }
}
