import type { TextFile } from '../../../core/text-file.ts';
import { checkboxOf } from '../../../syntax/markdown/checkboxes.ts';
import type { MarkdownDocument } from '../../../syntax/markdown/document.ts';
import { entryLines } from '../../../syntax/markdown/entries.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';
import { endOf } from '../../../syntax/passage.ts';
import { type Link, linksOf } from './links.ts';

export interface EarsTask {
  start: number;
  /** As written. Without one, the task goes by its position. */
  number?: string;
  id: string;
  title: string;
  /** The heading that it stands under, since numbers may start again in each phase. */
  section: number;
  /** Absent for a heading or a plain item, which is a task only because it has links. */
  box?: { isOptional: boolean };
  done: boolean;
  links: Link[];
}

export interface TaskList {
  file: TextFile;
  tasks: EarsTask[];
  /** Also those outside any task. */
  links: Link[];
}

const NUMBERED_TITLE = /^(?:~~)?(?:task )?(T?\d{1,9}(?:\.\d{1,9}){0,4}[a-z]?)(\\?\*)?[.:)：]?(?:\s+|$)/i;

export function readTasks({ file, prose, root, sections }: MarkdownDocument, ownWord?: string): TaskList {
  const links = linksOf(prose, ownWord);
  const candidates: EarsTask[] = [];
  let unowned = 0;
  const giveLinks = (upTo: number, owner: EarsTask | undefined): void => {
    for (; (links[unowned]?.start ?? upTo) < upTo; unowned++) owner?.links.push(links[unowned] as Link);
  };
  const add = (start: number, text: string, section: number, listNumber?: string): EarsTask => {
    const plain = plainText(text);
    const [written = '', number = listNumber] = NUMBERED_TITLE.exec(plain) ?? [];
    const task = {
      start,
      number,
      id: '',
      title: plain.slice(written.length),
      section,
      done: false,
      links: [],
    };
    candidates.push(task);
    return task;
  };

  for (const section of [root, ...sections]) {
    const heading = /\d/.test(section.title) ? add(section.start, section.title, -1) : undefined;
    const firstItem = candidates.length;
    giveLinks(section.body.start, heading);
    const open: { task: EarsTask; indent: number }[] = [];
    // A line of its own may be a link, which is no part of the title above it.
    for (const line of entryLines(section.body)) {
      const { marker, indent } = line;
      const box = checkboxOf(line);
      const { text } = box ?? line;
      const isLinkLine = (links[unowned]?.start ?? Infinity) < endOf(line) && /^[*_]/.test(text);
      const isTask = marker && (box || (indent === 0 && !isLinkLine && !open[0]?.task.box));
      if (isTask) {
        while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
        const task = add(marker.start, text, section.start, /^\d+/.exec(marker.text)?.[0]);
        if (box) task.box = { isOptional: box.isOptional || /^[\d.]+\\?\* /.test(text) };
        task.done = box?.done ?? false;
        open.push({ task, indent });
      }
      const holder = isTask ? open.at(-1) : (open.findLast((each) => each.indent < indent) ?? open[0]);
      giveLinks(endOf(line), heading?.number && !holder?.task.number ? heading : (holder?.task ?? heading));
    }
    const boxes = candidates.slice(firstItem).filter((task) => task.box);
    if (heading)
      heading.done = boxes.length > 0 ? boxes.every((task) => task.done) : /✅|\[x\]/i.test(section.title);
  }
  const tasks = candidates.filter((task) => task.box || task.links.length > 0);
  for (const [index, task] of tasks.entries()) task.id = task.number ?? `#${index + 1}`;
  return { file, tasks, links };
}
