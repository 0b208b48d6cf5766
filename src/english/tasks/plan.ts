import { folderOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { MarkdownDocument } from '../../syntax/markdown/document.ts';
import { readTaskTree, type TaskNode } from '../../syntax/markdown/task-tree.ts';
import { anyOf } from '../word-list.ts';
import { type CreatedFile, findCreatedFiles } from './created-files.ts';

/** A tasks.md of any format, as the rules on false "done" read it. */
export interface Plan {
  document: MarkdownDocument;
  tasks: TaskNode[];
  missingFiles: CreatedFile[];
  /** How many of the files that ticked tasks create are there. */
  filesFound: number;
  /** Whether other work has followed it, and may have removed its files. Asked only if one is missing. */
  isPast: boolean;
}

/** `isPast` is told of the other tasks.md files in the folders beside this one's. */
export async function loadPlan(
  document: MarkdownDocument,
  files: Snapshot,
  isPast?: (others: string[]) => boolean,
): Promise<Plan> {
  const tasks = readTaskTree(document);
  const plan = { document, tasks, ...(await findCreatedFiles(tasks, files)), isPast: false };
  if (!isPast || plan.missingFiles.length === 0) return plan;
  return { ...plan, isPast: isPast(plansBeside(document, files)) };
}

export function plansBeside({ file: { path } }: MarkdownDocument, files: Snapshot): string[] {
  return files.matching(`${folderOf(folderOf(path))}/*/tasks.md`).filter((each) => each !== path);
}

const WAIVER = anyOf(
  'optional, opcional, deferred, skipped, cancell?ed, postponed, not needed, n/a, out of scope, future',
);
/** The word must stand apart, as a remark does: "Reject future dates" is work like any other. */
const PUT_OFF = new RegExp(
  String.raw`(?:^|[^\w\s] ?|\d )${WAIVER}\b|\b${WAIVER}\*{0,2}(?:[:)\]]| for now|\.?$)|可选|可選|任意`,
  'im',
);

/** Whether it, or a task above it, is marked as one that need not be done. */
export function isWaived(task: TaskNode | undefined): boolean {
  if (!task) return false;
  const remarks = [task.line, ...task.notes.filter(({ text }) => /^[*_]*status[*_]*:/i.test(text))];
  return (
    task.isOptional ||
    task.state === 'aside' ||
    remarks.some(({ text }) => PUT_OFF.test(text)) ||
    isWaived(task.parent)
  );
}

export function isBegun({ tasks }: Plan): boolean {
  return tasks.some(({ state }) => state === 'done');
}

export function isFinished(plan: Plan): boolean {
  return isBegun(plan) && plan.tasks.every((task) => task.state === 'done' || isWaived(task));
}

/** Whether a line below it, or the line of its parent, may say why it was left open. */
export function mayBeWaived({ line, notes, parent }: TaskNode): boolean {
  const remarks = [line, ...notes, ...(parent ? [parent.line] : [])];
  return remarks.some(({ text }) => PUT_OFF.test(text) || /\b(?:deferred|postponed)\b/i.test(text));
}
