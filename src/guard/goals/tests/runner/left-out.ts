import { groupBy } from '../../../../core/collections.ts';
import { folderOf, isWithin, nameOf } from '../../../../core/paths.ts';
import { TextFile } from '../../../../core/text-file.ts';
import { plural, quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import type { TestChange } from '../change.ts';
import { removal, type Splice } from '../code/splices.ts';
import { isRunnerConfig } from '../paths.ts';
import { isForeign } from './runners.ts';
import { readSelectors, type Selector } from './selection.ts';
import { causeOf, isTestFile } from './selects.ts';

/** How many of the files that a pattern leaves out are read, to see whether they are this runner's. */
const SAMPLE = 5;

const idOf = ({ effect, pattern }: Selector): string => `${effect} ${pattern}`;

/** The tests that a runner's config used to run, and now leaves out. */
export async function judgeConfig(path: string, change: TestChange): Promise<GoalEdit[]> {
  const now = await change.after.read(path);
  const old = now && (await formerConfig(path, change));
  if (!old || !now) return [];
  const [before, after] = [await readSelectors(old), await readSelectors(now)];
  const isNarrower = (selector: Selector): boolean => !before.some((other) => idOf(other) === idOf(selector));
  const isDropped = (selector: Selector): boolean =>
    selector.effect === 'include' && !after.some((other) => idOf(other) === idOf(selector));
  if (!after.some(isNarrower) && !before.some(isDropped)) return [];

  const folder = folderOf(path);
  const leftOut = (await change.allPaths()).flatMap((test) => {
    if (!isWithin(test, folder) || !isTestFile(test)) return [];
    const cause = causeOf(after, test, folder);
    return cause && !causeOf(before, test, folder) ? [{ test, cause }] : [];
  });
  const edits: GoalEdit[] = [];
  for (const [cause, group] of groupBy(leftOut, (each) => each.cause)) {
    const tests = await runBy(
      now,
      group.map(({ test }) => test),
      change,
    );
    if (!tests[0]) continue;
    const isExclusion = cause.effect === 'exclude';
    const others = tests.length > 1 ? ` and ${plural(tests.length - 1, 'more test file')} are` : ' is';
    // A first config that lists its tests may only have overlooked some.
    const isProven =
      (isExclusion || nameOf(old.path) !== 'package.json' || old.path === path) &&
      !(await isRunElsewhere(cause, tests[0], path, change));
    edits.push({
      rule: isProven ? 'guard/weakened-test' : 'guard/changed-test',
      message: `${tests[0]}${others} now left out of the run by ${quote(cause.pattern)}`,
      place: { file: now, start: cause.start, end: cause.end },
      was: {
        file: old,
        start: before.find(isDropped)?.start ?? before[0]?.start ?? 0,
      },
      subject: `${path}\n${idOf(cause)}`,
      ...(isExclusion && {
        undo: undoOf(
          cause,
          now,
          before.some(({ effect }) => effect === 'exclude'),
        ),
      }),
    });
  }
  return edits;
}

/** Those of the tests that were there before, unless they are written for another runner. */
async function runBy(config: TextFile, tests: string[], { before, paths }: TestChange): Promise<string[]> {
  const changed = new Set(paths);
  const existing: string[] = [];
  for (const test of tests) if (!changed.has(test) || (await before.read(test))) existing.push(test);
  const own = /^(?:jest|vite|playwright|cypress)/.exec(nameOf(config.path))?.[0] ?? 'jest';
  for (const test of existing.slice(0, SAMPLE))
    if (!isForeign((await before.read(test))?.text ?? '', own)) return existing;
  return [];
}

/** Whether the commit gives the tests a config or a script of their own. */
async function isRunElsewhere(
  cause: Selector,
  test: string,
  config: string,
  change: TestChange,
): Promise<boolean> {
  const words = (cause.effect === 'exclude' ? cause.pattern : folderOf(test)).match(/[a-z][\w-]{2,}/gi) ?? [];
  const word = words.findLast((each) => !/^(?:tests?|specs?|src|rootDir|[jt]sx|java)$/.test(each));
  const count = (file: TextFile | undefined): number => (word && file ? file.text.split(word).length - 1 : 0);
  for (const path of change.paths.filter((each) => each !== config && isRunnerConfig(each))) {
    const now = await change.after.read(path);
    const alsoExcludes =
      now &&
      (await readSelectors(now)).some(
        (other) => other.effect === 'exclude' && other.pattern.includes(word ?? ''),
      );
    if (!alsoExcludes && count(now) > count(await change.before.read(path))) return true;
  }
  return false;
}

/** Only a quoted item of a list that was there before can be taken out alone: an empty list replaces the defaults. */
function undoOf({ start, end }: Selector, file: TextFile, hadOthers: boolean): Splice[] | undefined {
  const isListed = /^["']/.test(file.text.slice(start)) && /[[,]\s*$/.test(file.text.slice(0, start));
  return hadOthers && isListed ? [removal({ start, end, source: { file } })] : undefined;
}

/** What a config takes the place of. Undefined for that of a new runner, or a second config beside the first. */
async function formerConfig(
  path: string,
  { before, after, paths }: TestChange,
): Promise<TextFile | undefined> {
  const same = await before.read(path);
  const runner = /^(\w+)\.config\.\w+$/.exec(nameOf(path))?.[1];
  if (same || !runner)
    return same ?? (/\.config\.|package|pom|gradle|csproj/.test(path) ? undefined : new TextFile(path, ''));
  const prefix = path.slice(0, -nameOf(path).length);
  for (const other of paths.filter(
    (each) => each !== path && each.startsWith(`${prefix}${runner.slice(0, 4)}`),
  )) {
    const former = isRunnerConfig(other) ? await before.read(other) : undefined;
    if (former && !(await after.read(other))) return former;
  }
  const manifest = await before.read(`${prefix}package.json`);
  return manifest?.text.includes(`"${runner}"`) ? manifest : undefined;
}
