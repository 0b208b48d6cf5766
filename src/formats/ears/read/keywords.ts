export interface Keyword {
  /** In lower case. */
  word: string;
  written: string;
  start: number;
  end: number;
}

const WORD_PART = String.raw`\w\u00c0-\u024f/\-`;
const MODAL = /may|(?:shall|should|must|will)(?:\s+not)?|(?:should|must|wo)n['’]t/.source;
const KEYWORD = new RegExp(
  `(?<![${WORD_PART}])(?:when|while|where|if|then|the|${MODAL})(?![${WORD_PART}'’])`,
  'gi',
);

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

/** Whether it carries on the item before it, as "AND it SHALL …" does. */
export function isContinuation(stated: string): boolean {
  return /^\s*(?:and|then|but)\b/i.test(stated);
}

/** Tells a criterion from a note where no label does. */
export function looksLikeEars(text: string): boolean {
  return hasShall(text) || opensWithKeyword(text);
}
