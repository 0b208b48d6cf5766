import { entriesOf } from './entries.ts';
import type { Passage } from './passage.ts';

/** A task list item. Its text is what follows the box, wrapped lines included. */
export interface Checkbox extends Passage {
  /** Offset of the item's list mark. */
  itemStart: number;
  done: boolean;
}

// Tools put `-` or `~` in a box, and `*` after it. `[x](url)` and `[x][label]` are links.
const BOX = /^\[(?:[ \t]+\]|(?:[ \t]*([^\]\s])[ \t]*)?\](?![([]))(?:\\?\*(?=\s))?\s*/;

/** The checkboxes at any depth of a passage, in order. For Markdown, pass a part of `document.prose`. */
export function checkboxesIn(passage: Passage): Checkbox[] {
  return entriesOf(passage).flatMap(({ start, text, marker }) => {
    const box = marker && BOX.exec(text);
    if (!box) return [];
    const done = box[1]?.toLowerCase() === 'x';
    return [{ start: start + box[0].length, text: text.slice(box[0].length), itemStart: marker.start, done }];
  });
}
