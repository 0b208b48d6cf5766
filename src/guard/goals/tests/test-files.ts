import { UnreadableFile } from '../../../core/errors.ts';
import { nameOf } from '../../../core/paths.ts';
import type { TextFile } from '../../../core/text-file.ts';
import type { TestChange } from './change.ts';
import { languageOf } from './languages/table.ts';
import { isTestPath, mayHoldInlineTests } from './paths.ts';
import { readTestFile } from './read/test-file.ts';
import type { Unit } from './read/units.ts';

export interface Versions {
  path: string;
  old: Unit[];
  /** Empty where the file is deleted. */
  now: Unit[];
}

export function mayHoldTests(path: string, { listed }: TestChange): boolean {
  return isTestPath(path) || mayHoldInlineTests(path) || !!listed?.has(path);
}

function holdsTests({ path, text }: TextFile, { listed }: TestChange): boolean {
  return isTestPath(path) || !!listed?.has(path) || (mayHoldInlineTests(path) && /#\[[\w:]*test/.test(text));
}

/** Both versions of a file, if it held tests before the commit. */
export async function readVersions(path: string, change: TestChange): Promise<Versions | undefined> {
  const old = await change.before.read(path);
  if (!old || !holdsTests(old, change)) return undefined;
  const now = await change.after.read(path);
  if (now && testedPart(old) === testedPart(now)) return undefined;
  const language = languageOf(path);
  if (!language) throw new UnreadableFile(path, 'Tests in this language are not compared.');
  return { path, old: await readTestFile(old, language), now: now ? await readTestFile(now, language) : [] };
}

/** A file that tests may have moved to: a new test file, or any new file named after a deleted one. */
export async function readDestination(
  path: string,
  deleted: readonly string[],
  change: TestChange,
): Promise<Unit[]> {
  const origin = deleted.find((each) => isNamedAfter(path, each));
  const language = languageOf(path) ?? languageOf(origin ?? '');
  if (!language || (!origin && !mayHoldTests(path, change))) return [];
  const [old, now] = [await change.before.read(path), await change.after.read(path)];
  if (!now || (old && holdsTests(old, change))) return [];
  return holdsTests(now, change) || (origin && !old) ? readTestFile(now, language) : [];
}

/** `deck.test.js.off` and `deck.js` are named after `deck.test.js`. */
function isNamedAfter(path: string, origin: string): boolean {
  const [name, former] = [nameOf(path), nameOf(origin)];
  const stem = former.replace(/^test_|[._-]?(?:[tT]ests?|spec)?\.\w+$/g, '');
  const extension = former.slice(former.lastIndexOf('.'));
  return (
    (name.includes(former) && !name.endsWith('.snap')) || (name.includes(stem) && name.endsWith(extension))
  );
}

/** Most edits of a Rust source lie above its tests, and need no parser. */
function testedPart({ path, text }: TextFile): string {
  const start =
    mayHoldInlineTests(path) && !isTestPath(path) ? text.search(/#!?\[(?:cfg\([^\n]*|[\w:]*)test/) : 0;
  // An attribute may stand above the first.
  return text.slice(Math.max(0, text.lastIndexOf('\n\n', start)));
}
