import { collapseSpace } from '../core/words.ts';
import { blankEmphasis, maskCodeSpans } from './inline.ts';
import { endOf, type Passage } from './passage.ts';
import { EDITORIAL, HTML_TAGS, MARKER, namesSlot, PROMPT, STOCK_PHRASE } from './placeholder-words.ts';
import { type Surroundings, surroundingsOf } from './surroundings.ts';

export interface Placeholder extends Passage {
  end: number;
  /** Set when it could also be meant as written. Pass it on as the problem's certainty. */
  certainty?: 'doubtful';
}

type Judgement = 'sure' | 'doubtful' | undefined;

const ENCLOSED = /\[[^[\]]+\]|\{\{[^{}]+\}\}|\{[^{}]+\}|<[^<>]+>/g;
const PHRASE = /^\p{L}[\p{L}\d'’/-]*(?: [\p{L}\d'’/&()-]+[,.?]?)+$/u;
const LINK_DEFINITION = /^ {0,3}\[([^[\]\n]+)\]:[ \t]*\S+(?:[ \t]+["'(].*)?$/gm;

/**
 * The template text that is left in a passage, in order. Code spans are skipped; for Markdown, pass a part of
 * `document.prose`, which has no code blocks or comments, and `linkLabels(document.prose)`.
 */
export function findPlaceholders(passage: Passage, links: ReadonlySet<string> = new Set()): Placeholder[] {
  const text = blankEmphasis(maskCodeSpans(passage.text, '§'));
  const found: Placeholder[] = [];
  const keep = ({ index, 0: match }: RegExpExecArray, judgement: Judgement): void => {
    if (!judgement) return;
    const [start, end] = [passage.start + index, index + match.length];
    const certainty = judgement === 'doubtful' ? { certainty: judgement } : {};
    found.push({ start, end: passage.start + end, text: passage.text.slice(index, end), ...certainty });
  };
  for (const match of text.matchAll(ENCLOSED))
    keep(match, judgeEnclosed(match[0], surroundingsOf(match), links));
  for (const match of text.matchAll(STOCK_PHRASE)) keep(match, judgePhrase(match, surroundingsOf(match)));

  let covered = 0;
  return found
    .sort((left, right) => left.start - right.start)
    .filter((each) => {
      const isOutermost = each.start >= covered;
      covered = Math.max(covered, endOf(each));
      return isOutermost;
    });
}

/** The labels that a document defines as links, which makes `[label]` a link wherever it stands. */
export function linkLabels(prose: string): Set<string> {
  return new Set(
    Array.from(prose.matchAll(LINK_DEFINITION), ([, label = '']) => collapseSpace(label).toLowerCase()),
  );
}

function judgeEnclosed(match: string, place: Surroundings, links: ReadonlySet<string>): Judgement {
  const words = collapseSpace(match.replace(/^(?:\{\{|.)|(?:\}\}|.)$/g, ''));
  const isSquare = match.startsWith('[');
  if (place.isQuoted || place.isNamed || place.isInCode || isMarkup(match, words, place)) return undefined;
  if (isSquare && links.has(words.toLowerCase())) return undefined;
  if (/^(?:\.{3,}|…)$/.test(words)) return isSquare || place.isWholeValue ? 'sure' : undefined;
  // Without its question and in mid-sentence, this marker is being talked about.
  if (/^needs clarification$/i.test(words) && /^\s*\p{L}/u.test(place.after)) return undefined;
  if (MARKER.test(words)) return 'sure';
  if (isData(words) || EDITORIAL.test(words)) return undefined;
  if (PROMPT.test(words) && !/^\s*(?:→|->)/.test(place.after)) return 'sure';
  if (place.isWholeValue) return judgeWholeValue(match, words);
  // In running text, <name> and {name} stand for whatever a user will type.
  if (!isSquare) return match.startsWith('{{') && namesSlot(words) ? 'doubtful' : undefined;
  if (isTag(place)) return undefined;
  if (namesSlot(words)) return 'sure';
  return PHRASE.test(words) && /^\p{Ll}/u.test(words) ? 'doubtful' : undefined;
}

function judgeWholeValue(match: string, words: string): Judgement {
  // After a label, one word in braces is more often a format string than a gap.
  if (/^\{\w+\}$/.test(match)) return namesSlot(words) ? 'doubtful' : undefined;
  if (namesSlot(words) || words.endsWith('?') || match.startsWith('{{')) return 'sure';
  return PHRASE.test(words) ? 'doubtful' : undefined;
}

/** An index, route, link, wiki link, escape, HTML tag or address, or brackets that are no pair. */
function isMarkup(match: string, words: string, { before, after }: Surroundings): boolean {
  if (/[\w\]/\\[$=§]$/.test(before) || /^(?:[([\]/]|[.-]\w)/.test(after) || /\n[ \t]*\n/.test(match))
    return true;
  return (
    !match.startsWith('[') &&
    ((match.startsWith('<') && HTML_TAGS.has(words)) || /[=@]|^\/|:\/\/|^\w+ ?[:,]/.test(words))
  );
}

/** A footnote, alert, citation, array, number or identifier. */
function isData(words: string): boolean {
  return /^[\^!@"'#{*]|^\P{L}*$|§\w|^[a-z]+(?:_[a-z]+)+$|\bet al\b|, \d{4}$/u.test(words);
}

/** A bracket that opens its line and is followed by a sentence of its own, as in "[Risk] Caches go stale". */
function isTag({ opensValue, after }: Surroundings): boolean {
  return opensValue && /^\s*(?:→|->|[:–—-]\s+(?![\s[])|(?!SHALL|MUST)\p{Lu}|§)/u.test(after);
}

function judgePhrase({ groups = {}, 0: phrase }: RegExpExecArray, place: Surroundings): Judgement {
  const { before, after, opensValue } = place;
  const isLinkText = /^[^[]*\][([]/.test(after);
  if (place.isQuoted || place.isNamed || place.isInCode || isLinkText) return undefined;
  if (place.isWholeValue || groups.anywhere) return 'sure';
  const opensClause = opensValue || /[.,(–—-]\s*$/.test(before);
  if (groups.note) {
    return opensClause && phrase === phrase.toUpperCase() && /^\s*(?::|\(\w+\)|[-–—]\s)/.test(after)
      ? 'sure'
      : undefined;
  }
  if (!groups.clause) return undefined;
  const endsClause = /^\s*(?:$|[.,;)|(–—-]|later|soon)/.test(after);
  const isOpen = endsClause
    ? opensClause || /\b(?:still|yet|details)\s+$/i.test(before)
    : opensValue && /^To/.test(phrase) && /^ (?:by|after|once|when|during|with|from)\b/.test(after);
  if (isOpen) return 'sure';
  return endsClause && /\b(?:is|are)\s+$/.test(before) ? 'doubtful' : undefined;
}
