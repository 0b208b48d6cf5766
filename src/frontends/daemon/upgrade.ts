import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_ID, PACKAGE_ROOT } from '../../installation.ts';

/** An install removes the old files some time before it writes the new ones. */
const INSTALL_TIMEOUT_MS = 60_000;

/** Returns a function to poll. After an upgrade, the old build's cache entries are useless and its files are gone. */
export function watchInstallation(): () => 'same' | 'replaced' | 'removed' {
  let missingSince: number | undefined;
  return () => {
    const installed = installedBuild();
    // If the files were missing for a while, even the same build must restart: Node caches a failed import.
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
