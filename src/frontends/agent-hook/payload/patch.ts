/** What a tool is about to do to a file. */
export interface FileEdit {
  path: string;
  /** From the present text, if any: the new text, null for a deletion, or undefined when it cannot be told. */
  apply(text: string | undefined): string | null | undefined;
}

/** The edits in a patch of Codex's apply_patch tool. None for any other text. */
export function readPatch(command: string): FileEdit[] {
  const patch = /^\*\*\* Begin Patch$/m.test(command) ? command.split(/^\*\*\* End Patch/m, 1)[0] : '';
  const sections = (patch ?? '').replaceAll('\r\n', '\n').split(/^\*\*\* (?=(?:Add|Update|Delete) File: )/m);
  return sections.slice(1).map((section): FileEdit => {
    const [header = '', ...lines] = section.replace(/\n$/, '').split('\n');
    const path = header.slice(header.indexOf(': ') + 2).trim();
    if (header.startsWith('Delete') || lines[0]?.startsWith('*** Move to: '))
      return { path, apply: () => null };
    if (header.startsWith('Add'))
      return { path, apply: () => lines.map((line) => `${line.slice(1)}\n`).join('') };
    return { path, apply: (text) => (text === undefined ? undefined : applyHunks(text, lines)) };
  });
}

/** Hunks carry no line numbers: each is found by its text, at or after the one before. */
function applyHunks(text: string, patchLines: readonly string[]): string | undefined {
  const lines = text.split('\n');
  const pieces: string[][] = [];
  let [copied, from] = [0, 0];
  for (const hunk of `\n${patchLines.join('\n')}`.split(/\n(?=@@)/).filter(Boolean)) {
    const [first = '', ...body] = hunk.split('\n').filter((line) => line !== '*** End of File');
    const anchor = first.slice(2).trim();
    if (anchor !== '') from = find(lines, [anchor], from) + 1;
    const side = (other: string): string[] =>
      body.filter((line) => line[0] !== other).map((line) => line.slice(1));
    const [old, wanted] = [side('+'), side('-')];
    if (anchor !== '' && from === 0) return undefined;
    if (body.length === 0) continue;
    const at = old.length === 0 ? lines.length : find(lines, old, from);
    if (at < 0) return undefined;
    pieces.push(lines.slice(copied, at), wanted);
    copied = from = at + old.length;
  }
  return [...pieces.flat(), ...lines.slice(copied)].join('\n');
}

/** Like the tool itself, it prefers an exact match and settles for one that differs in indentation. */
function find(lines: readonly string[], wanted: readonly string[], from: number): number {
  const search = (shape: (line?: string) => string | undefined): number =>
    lines.findIndex(
      (_line, at) => at >= from && wanted.every((line, offset) => shape(lines[at + offset]) === shape(line)),
    );
  const exact = search((line) => line);
  return exact >= 0 ? exact : search((line) => line?.trim());
}
