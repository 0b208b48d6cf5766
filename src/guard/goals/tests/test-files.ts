import { UnreadableFile } from '../../../core/errors.ts';
import { nameOf } from '../../../core/paths.ts';
import { isTestPath } from '../../../core/test-paths.ts';
import type { TextFile } from '../../../core/text-file.ts';
import type { TestChange } from './change.ts';
import { languageOf } from './languages/table.ts';
import { mayHoldInlineTests } from './paths.ts';
import { readFolded, readTestFile, startOfTests } from './read/test-file.ts';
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
export async function readVersions(
  path: string,
  change: TestChange,
  mayFold: boolean,
): Promise<Versions | undefined> {
  const old = await change.before.read(path);
  if (!old || !holdsTests(old, change)) return undefined;
  const now = await change.after.read(path);
  if (now && old.text.slice(startOfTests(old)) === now.text.slice(startOfTests(now))) return undefined;
  const language = languageOf(path);
  if (!language) throw new UnreadableFile(path, 'Tests in this language are not compared.');
  const units = now && mayFold && (await readFolded([old, now], language));
  if (units) return { path, old: units[0], now: units[1] };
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

/** The first line that the commit writes and the grammar cannot read. The rest of its file is still compared. */
export function unreadLine({ old, now }: Versions): number | undefined {
  const { file, faults = [] } = now[0]?.code.source ?? {};
  const before = new Set(old[0]?.code.source.file.text.split('\n').map((line) => line.trim()));
  // A bracket that is never closed shows on a line that the commit may not have touched.
  const wasWhole = old[0]?.code.source.faults.length === 0;
  return (
    file &&
    faults
      .map(({ start }) => file.lineAt(start))
      .find((line) => wasWhole || !before.has(file.lineText(line).trim()))
  );
}
