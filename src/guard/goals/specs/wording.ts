import { groupBy } from '../../../core/collections.ts';

const COMPARISON = /[≤≥]|[<>]=?(?=\s?\d)/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** A word, a comparison, or one character of a script that puts no space between words. */
const WORD = new RegExp(
  `${COMPARISON.source}|${UNSPACED.source}|(?:(?![\\u3040-\\u9fff])[\\p{L}\\p{N}])+`,
  'gu',
);
const LIST_MARKS = /^[\s>#]*(?:[-*+]|\d[\d.]*[.)]?(?=\s))?\s*(?:\[.?\])?[\s*~\\]*(?:\d+\.[\d.]*[a-z]?\s)?/gm;
/** Renumbering changes these: `FR-001`, `T012`, `[US1]`, `Requirement 2.1`. */
const CITATION = /\b(?:N?FR|SC|US|AC|T|req(?:uirement)?s?:?|user story|task)[- ]?\d+(?:\.\d+)*[a-z]?\b/gi;
const FILLER = new Set(
  'a an and are as at be by for from given if in is it of on or that the then to when with'.split(' '),
);
const MODALS = new Set(['shall', 'must', 'should', 'may', 'will']);

/** The share of a text's words that another must have to say the same. */
export const MOST = 0.8;

function tokensOf(text: string): string[] {
  const bare = text.replace(LIST_MARKS, ' ').replace(CITATION, ' ');
  return (bare.toLowerCase().match(WORD) ?? []).filter((word) => !MODALS.has(word) && word !== 'then');
}

/** What is left of a text without its numbering, layout, markup and modal verbs. */
export function keyOf(text: string): string {
  // Read as one line, so that a number which wrapping puts first on a line is kept.
  return tokensOf(text.replace(/\n\s*(?:[-*+]\s)?/g, ' ')).join(' ');
}

/** The stems of the words that carry a text's meaning. */
export function wordsOf(text: string): Set<string> {
  const words = tokensOf(text).filter((word) => !FILLER.has(word) && !/^\d+$/.test(word));
  return new Set(words.map((word) => word.replace(/(?<=.{3})(?:ing|ed|es|s|e)$/, '').slice(0, 6)));
}

/** Compares sets of words. A word counts for less the more texts have it, as "system" and "test" do. */
export class Scale {
  readonly #weights = new Map<string, number>();

  constructor(texts: readonly ReadonlySet<string>[]) {
    const uses = groupBy(
      texts.flatMap((words) => [...words]),
      (word) => word,
    );
    for (const [word, { length }] of uses) this.#weights.set(word, Math.log(1 + texts.length / length));
  }

  /** How much of `words` is found in `other`, from 0 to 1. */
  share(words: ReadonlySet<string>, other: ReadonlySet<string>): number {
    let [found, all] = [0, 0];
    for (const word of words) {
      const weight = this.#weights.get(word) ?? 1;
      all += weight;
      if (other.has(word)) found += weight;
    }
    return all === 0 ? 0 : found / all;
  }

  likeness(left: ReadonlySet<string>, right: ReadonlySet<string>): number {
    const share = this.share(left, right);
    return share === 0 ? 0 : 2 / (1 / share + 1 / this.share(right, left));
  }
}

/** The scale on which all words count alike. */
export const EVEN = new Scale([]);
