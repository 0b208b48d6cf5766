import type { MarkdownDocument } from '../../../syntax/markdown/document.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';
import { slicePassage } from '../../../syntax/passage.ts';
import { readHeading } from './ids.ts';
import { type Item, itemsOf, labelOf } from './items.ts';
import { opensWithKeyword } from './keywords.ts';
import { CRITERIA_LABEL } from './vocabulary.ts';

/** A heading, or a bold label that does a heading's job, with the entries up to the next one. */
export interface Part {
  title: string;
  start: number;
  /** Labels rank below every heading. */
  depth: number;
  entries: Item[];
  parent?: Part;
  children: Part[];
  /** Holds criteria by its place, under a title in an unknown language. */
  isLabelByPlace?: true;
}

const ID_LABEL_DEPTH = 7;
const LABEL_DEPTH = 8;

export function isHeading(part: Part): boolean {
  return part.depth < ID_LABEL_DEPTH;
}

export function isCriteriaLabel(part: Part): boolean {
  return part.isLabelByPlace ?? CRITERIA_LABEL.test(part.title);
}

/** The root part, which holds the rest. */
export function outlineOf(document: MarkdownDocument): Part {
  const root: Part = { title: '', start: 0, depth: 0, entries: [], children: [] };
  let open = root;
  const begin = (title: string, start: number, depth: number): void => {
    const part: Part = { title, start, depth, entries: [], children: [] };
    // "### Acceptance Criteria" after "### Requirement 1" is that requirement's, though its level is off.
    const isCriteria = isCriteriaLabel(part);
    const holds = (holder: Part): boolean =>
      holder.depth < depth ||
      (isCriteria && holder.depth === depth && !!readHeading(holder.title)?.isExplicit);
    while (open.parent && !holds(open)) open = open.parent;
    part.parent = open;
    open.children.push(part);
    open = part;
  };

  for (const section of [document.root, ...document.sections]) {
    if (section.parent) begin(section.title, section.start, section.depth);
    for (const entry of itemsOf(section.body)) {
      const label = opensWithKeyword(entry.text) ? undefined : labelOf(entry);
      const title = plainText(label ?? '').replace(/ ?[:：]$/, '');
      if (label === undefined || (entry.isListed && !CRITERIA_LABEL.test(title))) {
        open.entries.push(entry);
        continue;
      }
      begin(title, entry.start, readHeading(title)?.isExplicit ? ID_LABEL_DEPTH : LABEL_DEPTH);
      const rest = slicePassage(entry, label.length);
      open.entries = [...(rest.text === '' ? [] : [{ ...entry, ...rest, details: [] }]), ...entry.details];
    }
  }
  return root;
}

/** The part and all below it, in document order, leaving out the branches that `isApart` names. */
export function partsWithin(part: Part, isApart: (part: Part) => boolean = () => false): Part[] {
  return [part, ...part.children.flatMap((child) => (isApart(child) ? [] : partsWithin(child, isApart)))];
}
