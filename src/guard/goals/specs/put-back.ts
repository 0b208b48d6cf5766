import type { TextFile } from '../../../core/text-file.ts';
import type { Lines } from './blocks.ts';
import type { Undo } from './edit.ts';
import type { Gap } from './gaps.ts';
import { type Goal, isIn } from './goal.ts';
import type { Matching } from './matching.ts';
import { keyOf } from './wording.ts';

const NUMBER = /\d+(?:\.\d+)*/;

/** Where a gap is in the new file, and the replacements that fill it again. */
export function putBack(gap: Gap, file: TextFile, matching: Matching): { start: number; undo?: Undo } {
  const oldFile = (gap.lost[0] as Goal).file;
  const [previous, next] = [gap.previous, gap.next].map((old) => old && matching.partnerOf(old));
  const isInOrder = !previous || !next || previous.start < next.start;
  const oldSpan = { start: gap.previous?.own.end ?? 0, end: gap.next?.own.start ?? oldFile.text.length };
  const from = previous?.own.end ?? 0;
  const span = { start: from, end: isInOrder ? (next?.own.start ?? file.text.length) : from };

  // What stands between the neighbours in both versions, such as a heading, stays where it is.
  const [oldLines, lines] = [linesIn(oldFile, oldSpan), linesIn(file, span)];
  const firstLost = (gap.lost[0] as Goal).own.start;
  const lastLost = (gap.lost.at(-1) as Goal).own.end;
  const limit = startOfTail(oldLines, lines, lastLost) ?? span.end;
  let start = span.start;
  let cut = oldSpan.start;
  for (const old of oldLines.filter((line) => line.end <= firstLost)) {
    const line = lines.find((each) => each.start >= start && each.end <= limit && each.key === old.key);
    if (line) [start, cut] = [line.end, old.end];
  }
  const stays = (old: KeyedLine): boolean =>
    lines.some((line) => line.start >= start && line.key === old.key);
  const cutEnd = oldLines.find((old) => old.start >= lastLost && stays(old))?.start ?? oldSpan.end;

  const lost = oldFile.text.slice(cut, cutEnd);
  const blank = /^(?:[ \t]*\n)*/.exec(file.text.slice(start))?.[0] ?? '';
  const lead = start > 0 && file.text[start - 1] !== '\n' ? '\n' : '';
  const tail = lost.endsWith('\n') || start + blank.length === file.text.length ? '' : '\n';
  const repeatsKept = oldLines.some((old) => old.start >= firstLost && old.end <= lastLost && stays(old));
  const numbers = oldNumbers(gap, matching, file);
  const insertion = { start, end: start + blank.length, text: lead + lost + tail };
  // Two replacements that start at one offset would have no order.
  const touching = numbers?.[0]?.start === insertion.end ? numbers.shift() : undefined;
  const first = touching ? { start, end: touching.end, text: insertion.text + touching.text } : insertion;
  const undo = [first, ...(numbers ?? [])];
  const repeatsMoved = matching.old.some(
    (old) => isIn(old, oldFile) && old.start >= cut && old.start < cutEnd && matching.partnerOf(old),
  );
  const isSafe = numbers && !repeatsKept && !repeatsMoved;
  return {
    start: Math.min(start + blank.length, Math.max(0, file.text.length - 1)),
    undo: isSafe ? undo : undefined,
  };
}

interface KeyedLine extends Lines {
  key: string;
}

/**
 * Where the new lines that stood after a gap begin. Sections repeat lines such as "Subtasks:", and one that follows
 * the gap cannot also be the one before it.
 */
function startOfTail(
  oldLines: readonly KeyedLine[],
  lines: readonly KeyedLine[],
  gapEnd: number,
): number | undefined {
  const differs = lines.findIndex((line, index) => line.key !== oldLines[index]?.key);
  const rest = differs < 0 ? [] : lines.slice(differs);
  let first: KeyedLine | undefined;
  for (const old of oldLines.filter((line) => line.start >= gapEnd).reverse())
    first = rest.findLast((line) => line.start < (first?.start ?? Infinity) && line.key === old.key) ?? first;
  return first?.start;
}

function linesIn(file: TextFile, span: Lines): KeyedLine[] {
  return [...file.text.slice(span.start, span.end).matchAll(/.*\S.*\n?/g)].map(({ 0: text, index }) => ({
    start: span.start + index,
    end: span.start + index + text.length,
    key: keyOf(text) || text.trim(),
  }));
}

/** Gives the goals that moved up into the gap their numbers again. Undefined if tasks cite the new numbers. */
function oldNumbers({ lost, next }: Gap, matching: Matching, file: TextFile): Undo | undefined {
  const undo: Undo = [];
  const takesLostId = next && lost.some(({ id }) => id === matching.partnerOf(next)?.id);
  for (const old of takesLostId ? matching.old.slice(matching.old.indexOf(next)) : []) {
    const goal = matching.partnerOf(old);
    if (!goal || !isIn(goal, file) || goal.id === old.id) break;
    if (isCitedAnew(old, goal, matching)) return undefined;
    const [was, now] = [old, goal].map((each) =>
      NUMBER.exec(each.file.lineText(each.file.lineAt(each.start))),
    );
    if (!was || !now || was[0] === now[0]) continue;
    const start = goal.own.start + now.index;
    undo.push({ start, end: start + now[0].length, text: was[0] });
  }
  return undo;
}

function isCitedAnew(old: Goal, goal: Goal, matching: Matching): boolean {
  const cites = (citing: Goal | undefined, { id, kind }: Goal): boolean =>
    kind !== 'task' && !!citing?.task?.links.some((link) => (link.criterion ?? link.requirement).id === id);
  return matching.old.some((task) => {
    const now = matching.partnerOf(task);
    return cites(task, old) && !cites(task, goal) && cites(now, goal);
  });
}
