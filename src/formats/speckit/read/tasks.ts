import { partitionPoint } from '../../../core/collections.ts';
import { type Checkbox, checkboxesIn } from '../../../syntax/markdown/checkboxes.ts';
import type { MarkdownDocument, Section } from '../../../syntax/markdown/document.ts';
import type { Passage } from '../../../syntax/passage.ts';
import { authoredParts } from './sections.ts';
import { storyId } from './stories.ts';

export interface StoryTag extends Passage {
  /** The id of the story. */
  target: string;
}

export interface FeatureTask extends Checkbox {
  id?: string;
  /** The text after the id and the tags. */
  title: string;
  tags: StoryTag[];
}

const ID = /T(?:-[A-Z]+)?-?\d+(?:[.-]\d{1,2}\b|-?[a-zA-Z]\d*\b)*/.source;
// "T001-T005" and "T001, T002" sum tasks up and define none.
const NO_FURTHER_ID = /(?![\w-]|\.\d|\s?[,~–/&+]\s?T\d| - T\d)/.source;
const TASK_ID = new RegExp(`^[*_[\`]{0,2}(${ID})${NO_FURTHER_ID}[*_\\]\`:.]{0,3}`);
const TAGS = /^(?:\s*[*`]{0,2}\[[^[\]\n]{1,60}\](?!\()[*`]{0,2})*/;

const SUMS_UP = /checklist|summary|progress|remaining|status|dependenc|execution order/i;
const TASK_RANGE = /\] \W{0,2}T\d+ ?[-–~] ?T\d/;

export function sectionOf({ sections }: MarkdownDocument, { start }: FeatureTask): Section | undefined {
  return sections[partitionPoint(sections, (section) => section.start <= start) - 1];
}

/** Its chapter, and whether it is nested. The template defines tasks under its phases, which count as one chapter. */
export function formOf(document: MarkdownDocument, task: FeatureTask): string {
  let section = sectionOf(document, task);
  while (section?.parent && section.depth > 2) section = section.parent;
  const chapter = section && /phase|^\D{0,12}\d/i.test(section.title) ? 'phases' : section?.start;
  return `${chapter} ${document.prose[task.itemStart - 1] === ' '}`;
}

/** Whether a task's line only recalls it: in a checklist or summary, or among ranges such as T001-T005. */
export function isRecap(document: MarkdownDocument, task: FeatureTask): boolean {
  const own = sectionOf(document, task);
  for (let section = own; section && section.depth > 1; section = section.parent)
    if (SUMS_UP.test(section.title) && !/^\W*phase/i.test(section.title)) return true;
  return TASK_RANGE.test(own?.body.text ?? '');
}

export function readTasks(document: MarkdownDocument): FeatureTask[] {
  // The template's notes explain the parallel tag in a line that starts "- [P]".
  const isLegend = (box: Checkbox): boolean => document.prose.slice(box.itemStart, box.start).includes('[P]');
  return authoredParts(document)
    .flatMap(checkboxesIn)
    .filter((box) => !isLegend(box))
    .map((box) => {
      const [written = '', id] = TASK_ID.exec(box.text) ?? [];
      const tagText = TAGS.exec(box.text.slice(written.length))?.[0] ?? '';
      const tags = Array.from(tagText.matchAll(/\bUS-?(\d+(?:\.\d+)?[a-z]?)\b/gi), (match) => ({
        start: box.start + written.length + match.index,
        text: match[0],
        target: storyId(match[1] ?? ''),
      }));
      return { ...box, id, title: box.text.slice(written.length + tagText.length).trim(), tags };
    });
}
