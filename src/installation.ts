import { readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

/** The folder that holds bin/, dist/ and hooks/. It is one level up from both src/ and dist/. */
export const PACKAGE_ROOT: string = dirname(import.meta.dirname);

/** The bundler writes the digest of the build here, and the same value to dist/build-id. */
export const BUILD_ID: string = process.env.SPECGATE_BUILD_ID ?? 'source';

export function packageVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;
}

export const SPECGATE: string = join(PACKAGE_ROOT, 'bin', 'specgate.js');

/** The package's folder, as the hooks' shell takes it. */
export const HOME: string = PACKAGE_ROOT.split(sep).join('/');
