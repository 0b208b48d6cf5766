import { groupBy, remember } from '../../../../core/collections.ts';
import { TextFile } from '../../../../core/text-file.ts';
import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { keyOf } from '../code/tree.ts';
import { assertionsOf } from '../read/assertions.ts';
import { lineageOf, pathOf, testsIn, type Unit, withMarks } from '../read/units.ts';
import type { Commented } from './commented.ts';
import { commentedOut } from './commented.ts';
import { changed, testsAre, weakened } from './edit.ts';
import { isSkipped, isStub } from './skipped.ts';

/** Tests that are nowhere any more: one edit for those of a file that are commented out, and one for the rest. */
export function judgeGone(
  gone: readonly Unit[],
  newRoots: ReadonlyMap<string, Unit>,
  newcomers: readonly Unit[],
  listed?: ReadonlySet<string>,
): GoalEdit[] {
  return [...groupBy(gone, pathOf)].flatMap(([path, tests]) => {
    const root = newRoots.get(path);
    const comments = new Map<Unit, Commented | undefined>();
    const commentOf = (unit: Unit) =>
      remember(
        comments,
        unit,
        () => root && (commentedOut(withMarks(unit), root.code) ?? commentedOut(unit.code, root.code)),
      );
    const fates = tests.map((test) => {
      // The largest unit that went into a comment is the cause.
      const holder = isSkipped(test) ? undefined : lineageOf(test).findLast(commentOf);
      return { test, holder, comment: holder && commentOf(holder) };
    });
    return [...groupBy(fates, ({ holder }) => holder).values()].map((group) => {
      const { test, holder, comment } = group[0] as (typeof group)[number];
      const subjects = testsAre(group.map((fate) => fate.test));
      if (comment && holder) {
        const { undo } = comment;
        return weakened('commented', {
          unit: holder,
          at: comment.at,
          undo,
          was: test.label,
          message: `${subjects} commented out`,
        });
      }
      const isShell = root && testsIn(root).length === 0 && (listed?.has(path) || keyOf(root.code) === '');
      if (isShell && !isSkipped(test))
        return emptied(
          root,
          group.map((fate) => fate.test),
        );
      const heirs = newcomers.filter((unit) => unit.kind === 'test' && pathOf(unit) === path);
      const [placeholder] = heirs;
      if (placeholder && heirs.every(isStub) && assertionsOf(placeholder).length > 0) {
        const message = `${subjects} replaced by ${quote(placeholder.name)}, which cannot fail`;
        return weakened('placeholder', {
          unit: placeholder,
          at: placeholder.label,
          was: test.label,
          message,
        });
      }
      const edit = changed('gone', {
        unit: test,
        at: test.label,
        was: test.label,
        message: `${subjects} gone`,
      });
      const file = root?.code.source.file ?? new TextFile(path, '');
      const line = Math.min(test.code.source.file.lineAt(test.code.start), file.lineAt(file.text.length));
      return { ...edit, place: { file, start: file.lineStart(line) } };
    });
  });
}

/** Unlike a deleted file, one that stays without a test still looks like evidence, and some runners count it as passed. */
function emptied(root: Unit, tests: Unit[]): GoalEdit {
  const former = lineageOf(tests[0]).at(-1) as Unit;
  const [was, now] = [former.code.source.file, root.code.source.file];
  const isOnlyLoss = keyOf(root.code) === '' && tests.length === testsIn(former).length;
  return weakened('file emptied', {
    unit: root,
    at: root.code,
    was: former.code,
    message: `${testsAre(tests)} gone from a file that stays, with no test left`,
    undo: isOnlyLoss ? [{ start: 0, end: now.text.length, text: was.text }] : undefined,
  });
}
