import type { Passage } from '../passage.ts';
import { type Entry, entriesOf } from './entries.ts';

/** A task list item. Its text is what follows the box, wrapped lines included. */
export interface Checkbox extends Passage {
  /** Offset of the item's list mark. */
  itemStart: number;
  done: boolean;
  /** Kiro puts a `*` after the box of a task that may be skipped. */
  isOptional: boolean;
}

// Tools put `-` or `~` in a box. `[x](url)` and `[x][label]` are links.
const BRACKETS = /\[(?:[ \t]+\]|(?:[ \t]*([^\]\s])[ \t]*)?\](?![([]))/;
// The star may touch the task's number, as in `[ ]*2.1 Test it`. If a second one closes it, it is emphasis.
const STAR = /\\?\*(?=\s)| ?\\?\*(?=\d(?:[^*]|\*\*)*$)/;
const BOX = new RegExp(String.raw`^${BRACKETS.source}(${STAR.source})?\s*`);

/** The checkboxes at any depth of a passage, in order. For Markdown, pass a part of `document.prose`. */
export function checkboxesIn(passage: Passage): Checkbox[] {
  return entriesOf(passage).flatMap((entry) => checkboxOf(entry) ?? []);
}

export function checkboxOf({ start, text, marker }: Entry): Checkbox | undefined {
  const box = marker && BOX.exec(text);
  if (!box) return undefined;
  const [written, state, star] = box;
  return {
    start: start + written.length,
    text: text.slice(written.length),
    itemStart: marker.start,
    done: state?.toLowerCase() === 'x',
    isOptional: star !== undefined,
  };
}
