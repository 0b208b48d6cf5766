/** The words of prose or of an identifier in any case style, in lower case. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, ' ');
  return spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

export function singular(word: string): string {
  if (/(?:ss|us|is)$/.test(word) || word.length < 3) return word;
  return word.replace(/(?<!mov|cook)ies$/, 'y').replace(/(?<=ss|x|ch|sh|tus)es$|s$/, '');
}

/** Rough, but the same for "create", "creates", "created" and "creation". */
export function stem(word: string): string {
  const base = singular(word).replace(/ied$/, 'y');
  return base.replace(/(?<=.{3})(?:ing|ed|ion|e)$/, '').replace(/(.)\1$/, '$1');
}

/** ASCII only, since they become the name of a class, a function or a file in six languages. */
export function identifierWords(text: string): string[] {
  const unaccented = text.normalize('NFKD').replace(/\p{M}/gu, '');
  return wordsOf(unaccented).flatMap((word) => word.match(/[a-z\d]+/g) ?? []);
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
export const pascalCase = (text: string): string => identifierWords(text).map(capitalised).join('');
export const snakeCase = (text: string): string => identifierWords(text).join('_');

/** Pass `wordsOf` to keep letters beyond ASCII. */
export function camelCase(text: string, split = identifierWords): string {
  const [first = '', ...rest] = split(text);
  return first + rest.map(capitalised).join('');
}
