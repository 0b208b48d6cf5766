import { LRUCache } from 'lru-cache';

/** Every criterion is held against every endpoint, so the same few texts are taken apart again and again. */
export function memoised<Result extends NonNullable<unknown>>(
  compute: (text: string) => Result,
): (text: string) => Result {
  const cache = new LRUCache<string, Result>({ max: 10_000, memoMethod: (text) => compute(text) });
  return (text) => cache.memo(text);
}

/** The words of prose or of an identifier in any case style, in lower case. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, ' ');
  return spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

export function singular(word: string): string {
  if (/(?:ss|us|is)$/.test(word) || word.length < 3) return word;
  return word
    .replace(/(?<!mov|cook)ies$/, 'y')
    .replace(/(?<=ss|x|ch|sh|tus)es$/, '_')
    .replace(/[s_]$/, '');
}

/** Rough, but the same for "create", "creates", "created" and "creation". */
export function stem(word: string): string {
  const base = singular(word).replace(/ied$/, 'y');
  return base.replace(/(?<=.{3})(?:ing|ed|ion|e)$/, '').replace(/(.)\1$/, '$1');
}

export const stemsOf: (text: string) => readonly string[] = memoised((text) => wordsOf(text).map(stem));

/** Equal for `due_date`, `dueDate` and "Due dates". */
export function nameKey(name: string): string {
  return wordsOf(name).map(singular).join('');
}

/** Whether the text has the name's words in a row, as "the due date" has `dueDate`. */
export function mentions(text: string, name: string): boolean {
  const [stems, wanted] = [stemsOf(text), stemsOf(name)];
  return stems.some(
    (first, at) => first === wanted[0] && wanted.every((word, offset) => stems[at + offset] === word),
  );
}

/** ASCII only, since it becomes a class, a function or a file in six languages. */
export function identifierWords(text: string): string[] {
  return wordsOf(text.normalize('NFKD').replace(/\p{M}/gu, '')).flatMap(
    (word) => word.match(/[a-z\d]+/g) ?? [],
  );
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function pascalCase(text: string): string {
  return identifierWords(text).map(capitalised).join('');
}

export function camelCase(text: string): string {
  return pascalCase(text).replace(/^./, (first) => first.toLowerCase());
}

export function snakeCase(text: string): string {
  return identifierWords(text).join('_');
}

/** Gives each name back, with a number added to one that it has seen before in any case style. */
export function distinctNames(separator = ''): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    for (let count = 1; ; count++) {
      const candidate = count === 1 ? name : `${name}${separator}${count}`;
      const key = identifierWords(candidate).join('');
      if (taken.has(key)) continue;
      taken.add(key);
      return candidate;
    }
  };
}
