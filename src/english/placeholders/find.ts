import { collapseSpace } from '../../core/words.ts';
import { blankEmphasis, blankStruck, maskCodeSpans } from '../../syntax/markdown/inline.ts';
import { endOf, type Passage } from '../../syntax/passage.ts';
import { type Judgement, judgeEnclosed, judgePhrase } from './judgement.ts';
import { surroundingsOf } from './surroundings.ts';
import { HINT_OF_PHRASE, MARKER, OPENS_GAP, PROMPT, STOCK_PHRASE } from './words.ts';

export interface Placeholder extends Passage {
  end: number;
  /** Set when it could also be meant as written. Pass it on as the problem's certainty. */
  certainty?: 'doubtful';
}

/** Each kind is searched alone, so that the signs of "< 5 ms" and "> 99%" hide nothing between them. */
const ENCLOSED = [/\[[^[\]]+\]/g, /\{\{[^{}]+\}\}|\{[^{}]+\}/g, /<[^<>]+>/g];
const LINK_DEFINITION = /^ {0,3}\[([^[\]\n]+)\]:[ \t]*\S+(?:[ \t]+["'(].*)?$/gm;

/**
 * The template text that is left in a passage, in order. Code spans and struck text are skipped; for Markdown, pass a part of
 * `document.prose`, which has no code blocks or comments, and `linkLabels(document.prose)`.
 */
export function findPlaceholders(
  passage: Passage,
  definedLinks: ReadonlySet<string> = new Set(),
): Placeholder[] {
  const mayHoldPhrase = HINT_OF_PHRASE.test(passage.text);
  if (!mayHoldPhrase && !/[[{<]/.test(passage.text)) return [];
  // A code span ends with its paragraph, so that one stray backtick hides nothing further on.
  const paragraphs = passage.text.split(/(?=\n[ \t]*(?:\n|[-+*#|] |\d+[.)] ))/);
  const text = blankEmphasis(blankStruck(paragraphs.map((each) => maskCodeSpans(each, '§')).join('')));
  const found: Placeholder[] = [];
  const keep = ({ index, 0: match }: RegExpExecArray, judgement: Judgement): void => {
    if (!judgement) return;
    const [start, end] = [passage.start + index, index + match.length];
    const certainty = judgement === 'doubtful' ? { certainty: judgement } : {};
    found.push({ start, end: passage.start + end, text: passage.text.slice(index, end), ...certainty });
  };
  for (const match of ENCLOSED.flatMap((brackets) => [...text.matchAll(brackets)]))
    if (!isPartOfName(passage.text, match))
      keep(match, judgeEnclosed(match[0], surroundingsOf(match), definedLinks));
  for (const match of mayHoldPhrase ? text.matchAll(STOCK_PHRASE) : [])
    keep(match, judgePhrase(match, surroundingsOf(match)));

  let covered = 0;
  return found
    .sort((left, right) => left.start - right.start)
    .filter((each) => {
      const isOutermost = each.start >= covered;
      covered = Math.max(covered, endOf(each));
      return isOutermost;
    });
}

/** In `log_[name]_[date].csv` the brackets describe a name. Read as written, since `_` may pass for emphasis. */
function isPartOfName(written: string, { index, 0: { length } }: RegExpExecArray): boolean {
  const before = written.slice(Math.max(0, index - 2), index);
  return (
    /[a-z\d\]}>]_$/i.test(before) || /^_[a-z\d[{<]/i.test(written.slice(index + length, index + length + 2))
  );
}

/** A stock phrase that is also the name of many a page or feature. */
export function mayBeAName(text: string): boolean {
  return /^(?:to ?do|coming soon|placeholder(?: text)?|fill in)$/i.test(text) && text !== text.toUpperCase();
}

/** The labels that a document defines as links, which makes `[label]` a link wherever it stands. */
export function linkLabels(prose: string): Set<string> {
  return new Set(
    Array.from(prose.matchAll(LINK_DEFINITION), ([, label = '']) => collapseSpace(label).toLowerCase()),
  );
}

/** A file in a folder of templates is meant to have gaps. */
export function isKeptAsTemplate(path: string): boolean {
  return /(?:^|\/)[._]?(?:spec-)?templates?\/[^/]+$/i.test(path);
}

/** Whether what follows these words is in brackets, after a dash, or past the first sentence. */
export function isInAside(before: string): boolean {
  return (
    before.lastIndexOf('(') > before.lastIndexOf(')') || /[\p{Ll})](?: ?[–—]| --? |; |\. )/u.test(before)
  );
}

/** The text before a placeholder on its line. */
export function lineBefore({ start }: Placeholder, prose: string): string {
  const reached = prose.slice(Math.max(0, start - 200), start);
  return reached.slice(reached.lastIndexOf('\n') + 1);
}

/** Whether it is all of its line, its table cell, or what follows a label. */
export function isWholeValue(found: Placeholder, prose: string): boolean {
  const opensValue = /(?:^[\s>#*\d.-]*(?:\[.\] )?|[:：|][*\s]*)$/.test(lineBefore(found, prose));
  return opensValue && /^[ .*]*(?:\n|\||$)/.test(prose.slice(found.end, found.end + 9));
}

/** Specs put data, buttons and parts of messages in brackets too. A gap says so, or stands where templates have theirs. */
export function isPlainGap(found: Placeholder, prose: string): boolean {
  if (!/^[[{<]/.test(found.text)) return true;
  const words = found.text.slice(1, -1);
  if (MARKER.test(words) || PROMPT.test(words)) return true;
  return (
    !/["(]/.test(words) &&
    (isWholeValue(found, prose) || OPENS_GAP.test(blankEmphasis(lineBefore(found, prose))))
  );
}
