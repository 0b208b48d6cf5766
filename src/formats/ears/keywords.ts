import { blankEmphasis, maskQuotations } from '../../syntax/inline.ts';

export interface Keyword {
  /** In lower case. */
  word: string;
  written: string;
  start: number;
  end: number;
}

const KEYWORD =
  /(?<![\w\u00c0-\u024f/-])(?:when|while|where|if|then|the|may|(?:shall|should|must|will)(?:\s+not)?|(?:should|must|wo)n['’]t)(?![\w\u00c0-\u024f/'’-])/gi;

/** The same length of text with only the words that the author states: no markup, code or quotations. */
export function statedWords(text: string): string {
  return blankEmphasis(maskQuotations(text));
}

export function keywordsOf(stated: string): Keyword[] {
  return Array.from(stated.matchAll(KEYWORD), ({ 0: written, index: start }) => ({
    word: written.toLowerCase().replace(/\s+not$|n['’]t$/, ''),
    written,
    start,
    end: start + written.length,
  }));
}

export function isUpperCase({ word, written }: Keyword): boolean {
  return written.startsWith(word.toUpperCase());
}

export function isWeakModal({ word }: Keyword): boolean {
  return word === 'should' || word === 'must' || word === 'will' || word === 'wo';
}

export function hasShall(text: string): boolean {
  return /(?<![a-z])shall(?![a-z])/i.test(text);
}

export function opensWithKeyword(text: string): boolean {
  return /^[*_]{0,3}(?:WHEN|WHILE|WHERE|IF|THE|GIVEN)(?![A-Za-z])/.test(text);
}

/** Tells a criterion from a note where no label does. */
export function looksLikeEars(text: string): boolean {
  return hasShall(text) || opensWithKeyword(text);
}
