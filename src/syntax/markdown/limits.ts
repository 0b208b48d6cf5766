import { UnreadableFile } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { TextFile } from '../../core/text-file.ts';

const CONTAINER_MARK = /[ \t]{0,4}(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])/g;
const SEVERAL_MARKS = new RegExp(`^[ \\t]*(?![ \\t])(?:${CONTAINER_MARK.source}){2,${LIMITS.nesting}}`, 'gm');
// By marks on one line, unless the line is a rule of dashes or stars, or by the indentation of an item.
const TOO_DEEP = new RegExp(
  `^(?:(?![- ]*$|[* ]*$)[ \\t]*(?![ \\t])(?:${CONTAINER_MARK.source}){${LIMITS.nesting + 1}}` +
    `|(?: {4}| {0,3}[\\t>]){${LIMITS.nesting}}[ \\t>]*(?:[-+*]|\\d{1,9}[.)])[ \\t])`,
  'm',
);

/** Refuses what would take the parser too long or too deep. `text` is the file's text as it will be parsed. */
export function refuseOutsizeText(file: TextFile, text: string): void {
  if (text.length > LIMITS.markdownCharacters) {
    const message = `Found ${text.length} characters; the limit for Markdown is ${LIMITS.markdownCharacters}.`;
    throw new UnreadableFile(file.path, message);
  }
  const tooDeep = TOO_DEEP.exec(text);
  if (tooDeep) {
    const message = `Found lists or quotes nested past the limit of ${LIMITS.nesting} levels.`;
    throw new UnreadableFile(file.path, message, file.lineAt(tooDeep.index));
  }
  // Every line and every mark takes a character.
  if (text.length > LIMITS.markdownLines && weightOf(file, text) > LIMITS.markdownLines) {
    const message = `Found more lines and nested list items than the limit for Markdown, ${LIMITS.markdownLines}.`;
    throw new UnreadableFile(file.path, message);
  }
}

function weightOf(file: TextFile, text: string): number {
  const innerMarks = (text.match(SEVERAL_MARKS) ?? []).map(
    (marks) => (marks.match(CONTAINER_MARK)?.length ?? 1) - 1,
  );
  return innerMarks.reduce((sum, count) => sum + count, file.lineAt(text.length - 1));
}
