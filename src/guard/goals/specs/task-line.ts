import { checkboxesIn } from '../../../syntax/markdown/checkboxes.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';

const TASK_ID = /^(?:task )?(T?\d{1,9}(?:\.\d{1,9}){0,4}[a-z]?)(?:\\?\*)?[.:)]?\s+/i;
/** Spec Kit's `[P] [US1]`. */
const TAGS = /^(?:\[[^[\]]{1,60}\]\s+)*/;

/** The id and title of the task with which a text starts. Events are named so with and without a parser. */
export function nameOfTask(text: string): { id?: string; title: string } | undefined {
  const [box] = checkboxesIn({ start: 0, text });
  if (!box || text.slice(0, box.itemStart).trim() !== '') return undefined;
  // A line such as `_Requirements: 1.1_` is no wrapped rest of the title.
  const plain = plainText(box.text.split(/\n\s*[*_]/, 1)[0] ?? '').replaceAll('~~', '');
  const [written = '', id] = TASK_ID.exec(plain) ?? [];
  return { id, title: plain.slice(written.length).replace(TAGS, '') };
}
