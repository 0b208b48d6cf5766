import { endOf, type Passage } from '../passage.ts';
import { checkboxOf } from './checkboxes.ts';
import type { MarkdownDocument } from './document.ts';
import { entriesOf } from './entries.ts';
import { blankStruck, plainText } from './inline.ts';

/** A checkbox with what is nested in it. */
export interface TaskNode {
  /** Offset of the list mark. */
  start: number;
  /** As written: `2.1` or `T004`. */
  id?: string;
  /** What follows the box, with struck text made spaces. */
  line: Passage;
  /** The entries below it that are no tasks of their own. */
  notes: Passage[];
  /** `aside` is struck out, or has a mark of the author's own, such as `[~]`. */
  state: 'done' | 'open' | 'aside';
  isOptional: boolean;
  /** The task that it is nested in, else the one whose number its own extends. */
  parent?: TaskNode;
}

const ID = /^(?:task )?(T-?\d{1,9}[a-z]?(?:\.\d{1,9})*|\d{1,9}(?:\.\d{1,9}){0,4}[a-z]?)(\\?\*)?(?![\w-])/i;

export function readTaskTree({ prose, root, sections }: MarkdownDocument): TaskNode[] {
  const tasks: TaskNode[] = [];
  for (const { body } of [root, ...sections]) {
    const byId = new Map<string | undefined, TaskNode>();
    const holders: { task: TaskNode; indent: number }[] = [];
    for (const entry of entriesOf(body)) {
      // One stray space nests nothing.
      while ((holders.at(-1)?.indent ?? -2) + 1 >= entry.indent) holders.pop();
      const box = checkboxOf(entry);
      if (!box) {
        holders.at(-1)?.task.notes.push({ start: entry.start, text: blankStruck(entry.text) });
        continue;
      }
      const [, id, star] = ID.exec(plainText(box.text.slice(0, 60))) ?? [];
      const line = { start: box.start, text: blankStruck(prose.slice(box.start, endOf(box))) };
      const isStruck = /^[^a-z]{0,16}~~/.test(box.text);
      const isOpen = /^\[[ \t-]*\]/.test(entry.text);
      const task: TaskNode = {
        start: box.itemStart,
        id,
        line,
        notes: [],
        state: isStruck ? 'aside' : box.done ? 'done' : isOpen ? 'open' : 'aside',
        isOptional: box.isOptional || star !== undefined,
        parent:
          holders.at(-1)?.task ?? (id?.includes('.') ? byId.get(id.replace(/\.[^.]+$/, '')) : undefined),
      };
      byId.set(id, task);
      holders.push({ task, indent: entry.indent });
      tasks.push(task);
    }
  }
  return tasks;
}
