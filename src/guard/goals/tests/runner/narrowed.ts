import { groupBy } from '../../../../core/collections.ts';
import { UnreadableFile } from '../../../../core/errors.ts';
import { ancestorsOf, folderOf } from '../../../../core/paths.ts';
import { isTestPath } from '../../../../core/test-paths.ts';
import { TextFile } from '../../../../core/text-file.ts';
import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import type { TestChange } from '../change.ts';
import { removal } from '../code/splices.ts';
import { keyOf } from '../code/tree.ts';
import type { Pair } from '../judge/difference.ts';
import { changed, testsAre, weakened } from '../judge/edit.ts';
import { isSkipped, isStub } from '../judge/skipped.ts';
import { languageOf } from '../languages/table.ts';
import { isRunnerConfig, mayHoldInlineTests } from '../paths.ts';
import { tagsOf, titlesOf } from '../read/tags.ts';
import { readTestFile } from '../read/test-file.ts';
import { pathOf, testsIn, type Unit } from '../read/units.ts';
import { type Loss, lossOf, mayLose, type Reach, readReach } from './reach.ts';
import { type CommandChange, compareCommand, scriptEdit } from './test-command.ts';

/** How many test files are read in search of one that a new filter leaves out. */
const MOST_FILES = 300;
const MAY_FILTER = /addopts|-[et] |--tag|--example|grep|testNamePattern|modifyitems|exclude(?:dGroups|Tags)/;

const labelsOf = (test: Unit): string => [pathOf(test), ...titlesOf(test), ...tagsOf(test)].join('\n');

/** Tests that still stand and are not skipped, but that the test command or a runner's filter no longer reaches. */
export async function judgeReach(change: TestChange, pairs: readonly Pair[]): Promise<GoalEdit[]> {
  const outer = pairs.filter(({ old }) => old.parent?.kind !== 'test');
  const byChange = groupBy(outer, ({ old, now }) => labelsOf(old) === labelsOf(now));
  const [same, relabelled] = [byChange.get(true) ?? [], byChange.get(false) ?? []];
  const configs = change.paths.filter(isRunnerConfig);
  if (relabelled.length + configs.length === 0) return [];
  const command = await compareCommand(change.testCommand ?? '', change);
  const hasNewSetUp = !!command.edited || (await mayChangeFilters(configs, change));
  if (relabelled.length === 0 && !hasNewSetUp) return [];

  const moved = relabelled.flatMap(({ old, now }) => [pathOf(old), pathOf(now)]);
  const needsAll =
    hasNewSetUp || (!!change.testCommand && relabelled.some(({ old, now }) => pathOf(old) !== pathOf(now)));
  const all = needsAll
    ? (await change.allPaths()).filter((path) => isTestPath(path) || mayHoldInlineTests(path))
    : [];
  const paths = [...new Set([...moved, ...all])];
  const folders = ['', ...configs.map(folderOf), ...moved.flatMap(ancestorsOf)];
  const old = await readReach(command.oldSteps, change.before, folders, { judged: [], paths });
  const now = await readReach(command.newSteps, change.after, folders, { judged: configs, paths });
  return [
    ...judgeRelabelled(relabelled, old, now),
    ...(hasNewSetUp ? await judgeSetUp(all, same, { old, now, command }, change) : []),
  ];
}

async function mayChangeFilters(configs: readonly string[], { before, after }: TestChange): Promise<boolean> {
  for (const path of configs) {
    const [old, now] = [await before.read(path), await after.read(path)];
    if (now && MAY_FILTER.test(now.text) && now.text !== old?.text) return true;
  }
  return false;
}

/** Tests that have left the run by a new place, name or marker. */
function judgeRelabelled(pairs: readonly Pair[], before: Reach, after: Reach): GoalEdit[] {
  const lost = pairs.flatMap((pair) => {
    const loss = lossOf(before, after, pair.old, pair.now);
    const isLost = loss && (loss.filter || pathOf(pair.old) !== pathOf(pair.now));
    return isLost && !isStub(pair.old) ? [{ ...pair, ...loss }] : [];
  });
  return [...groupBy(lost, ({ now, filter }) => (filter ? now : pathOf(now))).values()].map((group) => {
    const { old, now, filter, isProven } = group[0] as (typeof group)[number];
    const report = isProven ? weakened : changed;
    const finding = { unit: now, at: now.label, was: old.label };
    const tests = testsAre(group.map((pair) => pair.old));
    if (!filter) {
      const message = `${tests} no longer run: the test command does not reach ${pathOf(now)}`;
      return { ...report('moved', { ...finding, message }), isRename: true };
    }
    const [mark, ...more] = now.marks.filter((each) => !old.marks.map(keyOf).includes(keyOf(each)));
    const isOnlyCause =
      mark && more.length === 0 && old.name === now.name && mark.parent?.type !== 'attribute_list';
    return report('filtered', {
      ...finding,
      message: `${tests} now left out of the run by ${quote(filter.text)}`,
      ...(isOnlyCause && { at: mark, undo: [removal(mark)] }),
    });
  });
}

/** One edit for each script or filter that leaves out tests which are as they were. It names the first file's. */
async function judgeSetUp(
  paths: readonly string[],
  same: readonly Pair[],
  { old, now, command }: { old: Reach; now: Reach; command: CommandChange },
  change: TestChange,
): Promise<GoalEdit[]> {
  const edits = new Map<string, GoalEdit>();
  for (const path of paths.filter((each) => mayLose(old, now, each)).slice(0, MOST_FILES)) {
    const tests = change.paths.includes(path)
      ? same.filter((pair) => pathOf(pair.now) === path && !isStub(pair.old)).map((pair) => pair.now)
      : await testsAt(path, change);
    const losses = tests
      .map((test) => ({ test, loss: lossOf(old, now, test, test) }))
      .filter(({ loss }) => loss);
    const [first] = losses;
    if (!first?.loss) continue;
    const what = first.loss.filter ? `${quote(first.test.name)} of ${path}` : path;
    const edit = await setUpEdit(what, first.loss, command, change);
    if (edit && !edits.has(edit.subject)) edits.set(edit.subject, edit);
    if (edit?.rule === 'guard/weakened-test') return [edit];
  }
  return [...edits.values()];
}

async function setUpEdit(
  what: string,
  { filter, isProven }: Loss,
  { edited }: CommandChange,
  { before, paths }: TestChange,
): Promise<GoalEdit | undefined> {
  const rule = isProven ? 'guard/weakened-test' : 'guard/changed-test';
  const place = filter?.place;
  if (!filter || !place || !paths.includes(place.file.path))
    return edited && { ...scriptEdit(edited, `now leaves out ${what}`), rule };
  const { path } = place.file;
  const file = (await before.read(path)) ?? new TextFile(path, '');
  const line = Math.min(place.file.lineAt(place.start), file.lineAt(file.text.length));
  return {
    rule,
    message: `${what} is now left out of the run by ${quote(filter.text)}`,
    place,
    was: { file, start: file.lineStart(line) },
    subject: `${path}\n${filter.text}`,
  };
}

async function testsAt(path: string, { after }: TestChange): Promise<Unit[]> {
  const language = languageOf(path);
  try {
    const file = language?.collectedPath.test(path) ? await after.read(path) : undefined;
    const [root] = file && language ? await readTestFile(file, language) : [];
    return root ? testsIn(root).filter((test) => !isSkipped(test) && !isStub(test)) : [];
  } catch (error) {
    // The commit has not touched this file, and the next one serves as well.
    if (error instanceof UnreadableFile) return [];
    throw error;
  }
}
