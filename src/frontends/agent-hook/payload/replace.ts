/** Like the tools of Gemini CLI and VS Code, it settles for a match that differs only in white space. */
export function replaceText(
  text: string,
  old: string,
  wanted: string,
  isForAll: boolean,
): string | undefined {
  if (text.includes(old))
    return isForAll ? text.replaceAll(old, () => wanted) : text.replace(old, () => wanted);
  const spans = looseMatches(text, old).slice(0, isForAll ? undefined : 1);
  if (spans.length === 0) return undefined;
  return spans.reduceRight((result, [start, end]) => {
    const line = result.slice(result.lastIndexOf('\n', start) + 1, start);
    const moved = wanted.trim().replaceAll(`\n${indentOf(wanted)}`, `\n${indentOf(line)}`);
    return result.slice(0, start) + moved + result.slice(end);
  }, text);
}

function indentOf(text: string): string {
  return /^[ \t]*/.exec(text)?.[0] ?? '';
}

function looseMatches(text: string, old: string): [start: number, end: number][] {
  const offsets = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  const [dense, sought] = [text.replace(/\s/g, ''), old.replace(/\s/g, '')];
  const spans: [number, number][] = [];
  if (sought === '') return spans;
  for (let at = dense.indexOf(sought); at >= 0; at = dense.indexOf(sought, at + sought.length))
    spans.push([offsets[at] ?? 0, (offsets[at + sought.length - 1] ?? 0) + 1]);
  return spans;
}
