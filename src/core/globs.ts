import picomatch from 'picomatch';
import { remember } from './collections.ts';
import { ancestorsOf } from './paths.ts';

const matchers = new WeakMap<readonly string[], (path: string) => boolean>();

export function matchesGlobs(path: string, globs: readonly string[]): boolean {
  return globs.length > 0 && path !== '' && remember(matchers, globs, () => matcherOf(globs))(path);
}

/** Most paths lack the plain part of every glob, and most runs are then spared compiling any. */
function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const telltales = globs.map(telltaleOf);
  let compiled: ((path: string) => boolean) | undefined;
  return (path) => {
    if (!telltales.some((telltale) => telltale === '/' || path.includes(telltale))) return false;
    compiled ??= picomatch(
      globs.map((glob) => glob.replace(/\/$/, '')),
      { dot: true, windows: false, nonegate: true },
    );
    return compiled(path);
  };
}

/** Text that every path at or below a match of the glob holds. A path is taken to start with a slash. */
export function telltaleOf(glob: string): string {
  if (glob.includes('|')) return '/';
  const [plain = ''] = glob.split(/[!+@]?\(|[[{\\"\n]/);
  const pieces = plain.split(/[*?+]|(?:^|\/)\.+(?=\/|$)|\/\//).map((piece) => piece.replace(/^\/|\/$/g, ''));
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest)) || '/';
}

/** Whether a glob names the path or a folder that holds it. */
export function isUnderGlobs(path: string, globs: readonly string[]): boolean {
  return globs.length > 0 && [path, ...ancestorsOf(path)].some((each) => matchesGlobs(each, globs));
}
