import type { Edit } from './finding.ts';

/**
 * Applies groups of edits to a text whose lines end in any mix of LF, CRLF and CR, and keeps each line's own end.
 * A group is applied whole or, if it overlaps an earlier one, not at all.
 */
export function applyEdits(text: string, groups: readonly (readonly Edit[])[]): string {
  const lineEnds = [...text.matchAll(/\r\n?|\n/g)];
  const offsetOf = (line: number, column: number): number => {
    const previous = lineEnds[line - 2];
    return (previous ? previous.index + previous[0].length : 0) + column - 1;
  };
  const taken = new Uint8Array(text.length + 1);
  const accepted = groups.flatMap((group) => {
    const splices = group.map((edit) => {
      const [start, end] = [offsetOf(edit.line, edit.column), offsetOf(edit.endLine, edit.endColumn)];
      let line = edit.line - 1;
      const ownEnd = (): string =>
        (lineEnds[Math.min(line++, edit.endLine - 1)] ?? lineEnds.at(-1))?.[0] ?? '\n';
      return { start, end, reach: Math.max(end, start + 1), text: edit.text.replace(/\n/g, ownEnd) };
    });
    if (splices.some(({ start, reach }) => taken.subarray(start, reach).includes(1))) return [];
    for (const { start, reach } of splices) taken.fill(1, start, reach);
    return splices;
  });

  let [result, copied] = ['', 0];
  for (const splice of accepted.sort((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(copied, splice.start) + splice.text;
    copied = splice.end;
  }
  return result + text.slice(copied);
}
