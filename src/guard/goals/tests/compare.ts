import { compareText } from '../../../core/collections.ts';
import { UnreadableFile } from '../../../core/errors.ts';
import { nameOf } from '../../../core/paths.ts';
import type { GoalComparison } from '../goal-edit.ts';
import type { TestChange } from './change.ts';
import { judgeUnits } from './judge/units.ts';
import { languageOf } from './languages/table.ts';
import { isTestPath, mayHoldInlineTests } from './paths.ts';
import { readTestFile } from './read/test-file.ts';
import { testsIn, type Unit } from './read/units.ts';

/** What a commit does to its tests that may ask less than before. */
export async function compareTests(change: TestChange): Promise<GoalComparison> {
  const { before, after, paths, listed } = change;
  const notChecked: GoalComparison['notChecked'] = [];
  const attempt = async (path: string, work: () => Promise<unknown>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      notChecked.push({
        path,
        reason: error.line > 1 ? `Line ${error.line}: ${error.message}` : error.message,
      });
    }
  };

  const [olds, news]: [Unit[][], Unit[][]] = [[], []];
  const deleted: string[] = [];
  const compared = new Set<string>();
  const holdsTests = (path: string): boolean => isTestPath(path) || !!listed?.has(path);
  for (const path of paths.filter((each) => holdsTests(each) || mayHoldInlineTests(each))) {
    await attempt(path, async () => {
      const old = await before.read(path);
      if (!old || !(holdsTests(path) || /#\[[\w:]*test/.test(old.text))) return;
      compared.add(path);
      const now = await after.read(path);
      if (old.text === now?.text) return;
      const language = languageOf(path);
      if (!language) throw new UnreadableFile(path, 'Tests in this language are not compared.');
      const [oldUnits, newUnits] = [
        await readTestFile(old, language),
        now ? await readTestFile(now, language) : [],
      ];
      olds.push(oldUnits);
      news.push(newUnits);
      if (!now && testsIn(oldUnits[0] as Unit).length > 0) deleted.push(path);
    });
  }

  let edits = judgeUnits(olds.flat(), news.flat());
  // Added files matter only as places that a test or an assertion may have moved to.
  if (edits.length > 0) {
    const count = news.length;
    for (const path of paths.filter((each) => !compared.has(each))) {
      const origin = deleted.find((each) => nameOf(path).includes(stemOf(each)));
      const language = holdsTests(path) || mayHoldInlineTests(path) ? languageOf(path) : undefined;
      const reader = language ?? (origin === undefined ? undefined : languageOf(origin));
      if (!reader) continue;
      try {
        const now = await after.read(path);
        const isCandidate =
          now &&
          (holdsTests(path) ||
            /#\[[\w:]*test/.test(now.text) ||
            (origin !== undefined && !(await before.read(path))));
        if (isCandidate) news.push(await readTestFile(now, reader));
      } catch (error) {
        if (!(error instanceof UnreadableFile)) throw error;
      }
    }
    if (news.length > count) edits = judgeUnits(olds.flat(), news.flat());
  }
  edits.sort((a, b) => compareText(a.place.file.path, b.place.file.path) || a.place.start - b.place.start);
  return { edits, notChecked };
}

/** `deck` for `tests/test_deck.py` and for `deck.test.js`. */
function stemOf(path: string): string {
  return nameOf(path).replace(/^test_|[._-]?(?:[tT]ests?|spec)?\.\w+$/g, '');
}
