import { collapseSpace } from '../core/words.ts';

/** A statement's words without what `fix` or a formatter may change: case, markup, the modal and THEN. */
export function wordingKey(text: string): string {
  const words = text
    .toLowerCase()
    .replace(/[*_,]|\.$/g, ' ')
    .replace(/\b(?:should|must|wo)n['’]t\b/g, 'shall not')
    .replace(/\b(?:should|must|will)\b/g, 'shall')
    .replace(/\bthen\b/g, ' ');
  return collapseSpace(words);
}
