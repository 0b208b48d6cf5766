/**
 * Turns a list such as `deploy*, back-?ups?, at rest` into part of a pattern. A comma and white space end each
 * entry, a `*` after a letter stands for any ending, and the rest is pattern syntax.
 */
export function anyOf(list: string): string {
  return `(?:${list.replace(/,\s+/g, '|').replace(/(?<=(?<!\\)[a-z_])\*/g, '\\w*')})`;
}

/** Finds an entry as whole words, anywhere in a text. */
export const hasWord = (list: string, flags = 'i'): RegExp => new RegExp(`\\b${anyOf(list)}\\b`, flags);

/** Matches a text that is one entry and nothing else. */
export const isWord = (list: string, flags = 'i'): RegExp => new RegExp(`^${anyOf(list)}$`, flags);

/** Matches a text whose first words are an entry. */
export const opensWith = (list: string): RegExp => new RegExp(`^${anyOf(list)}\\b`, 'i');

export const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));
