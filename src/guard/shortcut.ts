import type { Config } from '../core/config.ts';
import { readState, writeState } from '../engine/state.ts';
import { LOCATORS } from '../formats/registry.ts';
import type { Repository } from '../git/repository.ts';

/** Text that every path at or below a match of the glob holds. The shell puts a slash before each path. */
export function telltaleOf(glob: string): string {
  if (glob.includes('|')) return '/';
  const [plain = ''] = glob.split(/[!+@]?\(|[[{\\"\n]/);
  const pieces = plain.split(/[*?+]|(?:^|\/)\.+(?=\/|$)|\/\//).map((piece) => piece.replace(/^\/|\/$/g, ''));
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest)) || '/';
}

/** Lets hooks/run.sh pass over later commits without reading the config, for as long as its key stays the same. */
export function notePlaces(repository: Repository, key: string, config: Config): void {
  const globs = [
    ...Object.values(config.paths).flat(),
    ...LOCATORS.flatMap((locator) => locator.configuredGlobs?.(config) ?? []),
  ];
  const text = `${[key, ...new Set(globs.map(telltaleOf))].join('\n')}\n`;
  try {
    if (readState(repository, 'places') !== text) writeState(repository, 'places', text);
  } catch {
    // A full or read-only disk costs only time.
  }
}
