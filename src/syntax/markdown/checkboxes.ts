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

// Tools put `-` or `~` in a box, and `*` after it. `[x](url)` and `[x][label]` are links.
const BOX = /^\[(?:[ \t]+\]|(?:[ \t]*([^\]\s])[ \t]*)?\](?![([]))(\\?\*(?=\s))?\s*/;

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
