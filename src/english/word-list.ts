/**
 * Turns a list such as `deploy*, back-?ups?, at rest` into part of a pattern. Each entry ends at a comma
 * before a space or line end. `*` stands for any word characters, and the rest is pattern syntax.
 */
export function anyOf(list: string): string {
  // This runs at load, where compiling a pattern would cost more than the work. `{0,}` lets lists nest.
  const lines = list.split('\n').map((line) => line.trim());
  return `(?:${lines.join(' ').replaceAll(', ', '|').replaceAll('*', '\\w{0,}')})`;
}

/** Finds an entry as whole words, anywhere in a text. */
export const hasWord = (list: string, flags = 'i'): RegExp => new RegExp(`\\b${anyOf(list)}\\b`, flags);

/** Matches a text that is one entry and nothing else. */
export const isWord = (list: string, flags = 'i'): RegExp => new RegExp(`^${anyOf(list)}$`, flags);

/** Matches a text whose first words are an entry. */
export const opensWith = (list: string): RegExp => new RegExp(`^${anyOf(list)}\\b`, 'i');

export const wordSet = (words: string): Set<string> =>
  new Set(words.split('\n').flatMap((line) => line.trim().split(' ')));
