import picomatch from 'picomatch';
import { ancestorsOf } from './paths.ts';

const matchers = new WeakMap<readonly string[], (path: string) => boolean>();

export function matchesGlobs(path: string, globs: readonly string[]): boolean {
  if (globs.length === 0 || path === '') return false;
  let matcher = matchers.get(globs);
  if (!matcher) {
    const withoutEndSlash = globs.map((glob) => glob.replace(/\/$/, ''));
    matcher = picomatch(withoutEndSlash, { dot: true, windows: false, nonegate: true });
    matchers.set(globs, matcher);
  }
  return matcher(path);
}

/** Whether a glob names the path or a folder that holds it. */
export function isUnderGlobs(path: string, globs: readonly string[]): boolean {
  return globs.length > 0 && [path, ...ancestorsOf(path)].some((each) => matchesGlobs(each, globs));
}
