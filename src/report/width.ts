import measure from 'fast-string-truncated-width';

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code must stay whole
const COLOUR_OR_CHARACTER = /\x1b\[\d+m|.\ufe0f?/gsu;
const RESET = '\x1b[0m';

/** In terminal cells. Colour takes none. */
export function widthOf(text: string): number {
  return measure(text).width;
}

export function cutEnd(text: string, cells: number): string {
  if (widthOf(text) <= cells) return text;
  const kept = fitting(text.match(COLOUR_OR_CHARACTER) ?? [], cells - 1).join('');
  return `${kept}…${kept.includes('\x1b') ? RESET : ''}`;
}

/** For a path, whose end says most. The text must hold no colour. */
export function cutStart(text: string, cells: number): string {
  if (widthOf(text) <= cells) return text;
  const backwards = (text.match(COLOUR_OR_CHARACTER) ?? []).reverse();
  return `…${fitting(backwards, cells - 1)
    .reverse()
    .join('')}`;
}

/** The library's own cut lands in the wrong place after a colour code or a symbol. */
function fitting(pieces: readonly string[], cells: number): string[] {
  let used = 0;
  const end = pieces.findIndex((piece) => {
    used += widthOf(piece);
    return used > cells;
  });
  return pieces.slice(0, end < 0 ? undefined : end);
}

export function pad(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}
