import type { TextFile } from '../../core/text-file.ts';
import { plainText } from '../../syntax/inline.ts';
import type { MarkdownDocument } from '../../syntax/markdown.ts';
import { endOf, linesOf } from '../../syntax/passage.ts';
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

const ITEM = /^(?:[-*+]|(\d{1,9})[.)])\s+(?:\[([ xX~/-])\](\\?\*)?(?:\s+|$))?/;
const NUMBERED_TITLE = /^(?:~~)?(?:task )?(T?\d{1,9}(?:\.\d{1,9}){0,4}[a-z]?)(\\?\*)?[.:)：]?(?:\s+|$)/i;

export function readTasks({ file, prose, root, sections }: MarkdownDocument): TaskList {
  const links = linksOf(prose);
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
    for (const line of linesOf(section.body)) {
      const content = line.text.trimStart();
      const indent = line.text.slice(0, -content.length).replaceAll('\t', '    ').length;
      const [mark, listNumber, state, star] = ITEM.exec(content) ?? [];
      const text = content.slice(mark?.length);
      const isLinkLine = (links[unowned]?.start ?? Infinity) < endOf(line) && /^[*_]/.test(text);
      if (mark && (state !== undefined || (indent === 0 && !isLinkLine && !open[0]?.task.box))) {
        while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
        const task = add(endOf(line) - content.length, text, section.start, listNumber);
        if (state) task.box = { isOptional: star !== undefined || /^[\d.]+\\?\* /.test(text) };
        task.done = state?.toLowerCase() === 'x';
        open.push({ task, indent });
      }
      const holder =
        open.findLast((each) => each.indent < indent || each.task.start >= line.start) ?? open[0];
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
