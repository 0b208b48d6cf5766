import { groupBy } from '../../../../core/collections.ts';
import { nameOf } from '../../../../core/paths.ts';
import { TextFile } from '../../../../core/text-file.ts';
import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import type { Splice } from '../code/splices.ts';
import { replacement } from '../code/splices.ts';
import type { Code } from '../code/tree.ts';
import { textOf, tokensOf } from '../code/tree.ts';
import { assertionsOf } from '../read/assertions.ts';
import { lineageOf, pathOf, type Unit } from '../read/units.ts';
import { commentedOut } from './commented.ts';
import type { Pair } from './difference.ts';
import { changed, testsAre, weakened } from './edit.ts';
import { isSkipped, isStub } from './skipped.ts';

/** Tests that are nowhere any more: one edit for those of a file that are commented out, and one for the rest. */
export function judgeGone(
  gone: readonly Unit[],
  newRoots: ReadonlyMap<string, Unit>,
  newcomers: readonly Unit[],
): GoalEdit[] {
  return [...groupBy(gone, pathOf)].flatMap(([path, tests]) => {
    const root = newRoots.get(path);
    const fates = tests.map((test) => {
      // The largest unit that went into a comment is the cause.
      const holders = root && !isSkipped(test) ? lineageOf(test).reverse() : [];
      const comments = holders.map((holder) => ({
        holder,
        comment: root && (commentedOut(withMarks(holder), root.code) ?? commentedOut(holder.code, root.code)),
      }));
      return { test, ...comments.find(({ comment }) => comment) };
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

/** Whether a test still stands, under a name or in a file that the runner does not collect. */
export function isUncollected({ old, now }: Pair, newRoots: ReadonlyMap<string, Unit>): boolean {
  if (old.kind !== 'test') return false;
  if (hasLeftTheRun({ old, now })) return !newRoots.has(pathOf(old));
  // A test that has become a helper of other tests still runs.
  const root = lineageOf(now).at(-1) as Unit;
  return now.kind === 'helper' && tokensOf(root.code).filter((token) => token === now.name).length === 1;
}

function hasLeftTheRun({ old, now }: Pair): boolean {
  const { collectedPath } = old.language;
  return collectedPath.test(pathOf(old)) && !collectedPath.test(pathOf(now));
}

export function judgeUncollected(pairs: readonly Pair[]): GoalEdit[] {
  const causeOf = (pair: Pair): Unit | string => {
    if (hasLeftTheRun(pair)) return pathOf(pair.now);
    const { old, now } = pair;
    return old.name === now.name && old.parent?.name !== now.parent?.name && now.parent?.parent
      ? now.parent
      : now;
  };
  return [...groupBy(pairs, causeOf)].map(([cause, group]) => {
    const { old, now } = group[0] as Pair;
    const start = `${testsAre(group.map((pair) => pair.old))} no longer run`;
    if (typeof cause === 'string')
      return weakened('moved', {
        unit: now,
        at: now.label,
        was: old.label,
        message: `${start}: the runner does not collect ${nameOf(cause)}`,
      });
    const former = cause === now ? old : (old.parent as Unit);
    const isRenamed = former.name !== cause.name;
    const reason = isRenamed
      ? `the runner does not collect the name ${cause.name}`
      : 'it is not marked as a test';
    const undo = isRenamed ? [replacement(cause.label, former.label)] : markRestored({ old, now });
    return weakened('uncollected', {
      unit: cause,
      at: cause.label,
      was: former.label,
      undo,
      message: `${start}: ${reason}`,
    });
  });
}

function withMarks({ code, marks }: Unit): Code {
  return { ...code, start: Math.min(code.start, marks[0]?.start ?? code.start) };
}

/** Puts back what stood above a function, if its test mark was all of that. */
function markRestored({ old, now }: Pair): Splice[] | undefined {
  const [was, is] = [old, now].map((unit) => textOf({ ...withMarks(unit), end: unit.label.start })) as [
    string,
    string,
  ];
  const { start } = withMarks(now);
  return was.endsWith(is) ? [{ start, end: start, text: was.slice(0, was.length - is.length) }] : undefined;
}
