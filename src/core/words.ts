import { distance } from 'fastest-levenshtein';

export function collapseSpace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** Joins wrapped lines with one space, and leaves the spacing within a line as it is. */
export function unwrap(text: string): string {
  return text.replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space));
}

export function clip(text: string, length = 100): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A user's text as a message shows it: on one line, cut short, in quotes. */
export function quote(text: string): string {
  return `"${clip(collapseSpace(text))}"`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** The closest candidate, or none when more than the `tolerance` share of the word would have to change. */
export function nearest(word: string, candidates: Iterable<string>, tolerance = 0.4): string | undefined {
  const wanted = clip(word).toLowerCase();
  let best: string | undefined;
  let fewest = Math.max(2, Math.floor(wanted.length * tolerance)) + 1;
  for (const candidate of candidates) {
    const name = clip(candidate).toLowerCase();
    // Whoever wrote only the start of a name meant that name, and not a short one that looks a little like it.
    const edits = Math.min(distance(wanted, name), wanted.length > 4 && name.startsWith(wanted) ? 2 : fewest);
    if (edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}

/** A sentence to append to a message, or ''. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const match = nearest(word, candidates);
  return match === undefined ? '' : ` Did you mean "${match}"?`;
}

/** The first few names, and how many are left out. */
export function someOf(names: readonly string[], most = 6): string {
  const shown = names
    .slice(0, most)
    .map((name) => clip(collapseSpace(name)))
    .join(', ');
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}
