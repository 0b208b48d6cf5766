import { UnreadableFile } from '../../../core/errors.ts';
import type { SpecRef } from '../../../core/format.ts';
import { nameOf } from '../../../core/paths.ts';
import type { SpecCommit, TaskEvents } from './commit.ts';
import { isGoalPath } from './paths.ts';
import { nameOfTask } from './task-line.ts';

const ANY_TICK = /\[\s*x\s*\]|✅/i;
const BOX = /^(\s*(?:[-*+]|\d{1,9}[.)])\s*)\[([ xX~-])\]/;
/** What opens or closes a comment or a code block, which hide the lines in them. */
const HIDING_MARK = /<!--|-->|```|~~~/;
const HIDDEN = /<!--[\s\S]*?(?:-->|$)|(```|~~~)[\s\S]*?(?:\1|$)/g;
const LINES_OF_A_TITLE = 12;

/** The tasks ticked and reopened, if the bare text proves that there is nothing else to say. */
export async function quickLook(
  specs: readonly SpecRef[],
  commit: SpecCommit,
): Promise<TaskEvents | undefined> {
  try {
    const paths = new Set(commit.paths);
    const looks = await Promise.all(specs.map((spec) => lookAtSpec(spec, commit, paths)));
    return joined(looks);
  } catch (error) {
    if (error instanceof UnreadableFile) return undefined;
    throw error;
  }
}

function joined(looks: readonly (TaskEvents | undefined)[]): TaskEvents | undefined {
  if (!looks.every((look) => look !== undefined)) return undefined;
  return { ticked: looks.flatMap((look) => look.ticked), reopened: looks.flatMap((look) => look.reopened) };
}

async function lookAtSpec(
  spec: SpecRef,
  commit: SpecCommit,
  paths: ReadonlySet<string>,
): Promise<TaskEvents | undefined> {
  const { before, after, config } = commit;
  const nothing = { ticked: [], reopened: [] };
  if (before.list(spec.path).length === 0) return nothing;
  const own = [...new Set([before, after].flatMap((tree) => tree.pathsBelow(spec.path)))].sort();
  const changed = own.filter((path) => paths.has(path) && isGoalPath(path, config));
  const looks = changed.map(async (path) => {
    const [old, current] = await Promise.all([before.read(path), after.read(path)]);
    return lookAtFile(spec.path, path, old?.text ?? '', current?.text ?? '');
  });
  const events = joined(await Promise.all(looks));
  if (events) return events;

  const texts = [before, after].flatMap((tree) =>
    tree
      .list(spec.path)
      .filter((path) => isGoalPath(path, config))
      .map((path) => tree.read(path)),
  );
  const hasTick = (await Promise.all(texts)).some((file) => file && ANY_TICK.test(file.text));
  return hasTick || (await commit.mayTestsCite?.()) ? undefined : nothing;
}

/** Undefined unless every old line is still there, in order, with at most another mark in its box. */
function lookAtFile(spec: string, path: string, oldText: string, text: string): TaskEvents | undefined {
  const oldLines = oldText.split('\n').filter((line) => line.trim() !== '');
  const lines = text.split('\n');
  const events: TaskEvents = { ticked: [], reopened: [] };
  let shown: string[] | undefined;
  let kept = 0;
  for (const [index, line] of lines.entries()) {
    const old = oldLines[kept];
    const isKept = old !== undefined && (old === line || old.replace(BOX, '$1') === line.replace(BOX, '$1'));
    if (isKept) kept++;
    if (old === line) continue;
    // A box that is taken away is no mere change of its mark.
    if (isKept ? !BOX.test(line) || !BOX.test(old) : old !== undefined && HIDING_MARK.test(line))
      return undefined;
    if (isTicked(line) === (isKept && isTicked(old))) continue;

    shown ??= text.replace(HIDDEN, (hidden) => hidden.replace(/[^\n]/g, '')).split('\n');
    const name = nameOfTask(lines.slice(index, index + LINES_OF_A_TITLE).join('\n'));
    // Only the format knows whether any other box is a task, and what it is called.
    if (nameOf(path) !== 'tasks.md' || !name?.id || shown[index] !== line) return undefined;
    (isTicked(line) ? events.ticked : events.reopened).push({ spec, id: name.id, title: name.title });
  }
  return kept === oldLines.length ? events : undefined;
}

function isTicked(line: string): boolean {
  return BOX.exec(line)?.[2]?.toLowerCase() === 'x';
}
