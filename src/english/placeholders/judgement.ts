import { collapseSpace } from '../../core/words.ts';
import type { Surroundings } from './surroundings.ts';
import {
  AWAITS_NOUN,
  EDITORIAL,
  HTML_TAGS,
  MARKER,
  namesSlot,
  OPENS_GAP,
  PROMPT,
  REMARK,
  SOUNDS_LIKE_SLOT,
} from './words.ts';

export type Judgement = 'sure' | 'doubtful' | undefined;

const PHRASE = /^\p{L}[\p{L}\d'’/-]*[,:]?(?: [\p{L}\d'’/&()%+-]+[,.?:]?)+$/u;
/** Letters in place of digits: `[NNNN]`, `[JIRA-XXX]`, `[x weeks]`. */
const STAND_IN = /^(?:[A-Z]+-)?(?:XX+|NN+)$|^[xnXN][ %][a-z ]*$/;
const CHOICE = /^[^/|]+(?:[/|][^/|]+)+$/;

/** Text in brackets of any kind. */
export function judgeEnclosed(
  match: string,
  place: Surroundings,
  definedLinks: ReadonlySet<string>,
): Judgement {
  const words = collapseSpace(match.replace(/^(?:\{\{|.)|(?:\}\}|.)$/g, ''));
  const isSquare = match.startsWith('[');
  if (place.isQuoted || place.isNamed || place.isInCode || isMarkup(match, words, place)) return undefined;
  if (isSquare && definedLinks.has(words.toLowerCase())) return undefined;
  if (/^(?:\.{3,}|…)$/.test(words)) return isSquare || place.isWholeValue ? 'sure' : undefined;
  // Without its question and in mid-sentence, this marker is being talked about.
  if (/^needs clarification$/i.test(words) && /^\s*\p{L}/u.test(place.after)) return undefined;
  if (MARKER.test(words)) return 'sure';
  if (/^[XYZN]$/.test(words) && !place.opensValue && /^(?:%| [a-z]+s\b)/.test(place.after)) return 'doubtful';
  if (isSquare && STAND_IN.test(words)) return 'doubtful';
  if ((isData(words) && !/^\{\{ ?\p{L}/u.test(match)) || EDITORIAL.test(words)) return undefined;
  if (PROMPT.test(words) && !/^\s*(?:→|->)/.test(place.after)) return 'sure';
  // Padded braces are how code writes an object: `{ status }`.
  if (isLabelledStatement(words) || /^\{ \w+ \}$/.test(match)) return undefined;
  if (place.isWholeValue) return judgeWholeValue(match, words);
  if (OPENS_GAP.test(place.before) && namesSlot(words)) return 'sure';
  return isSquare ? judgeInSentence(words, place) : judgeVariable(match, words);
}

/** `[ASSUMPTION: Each card loads alone.]` is the author's own remark. `[Goal: describe the goal.]` still asks for one. */
function isLabelledStatement(words: string): boolean {
  const [, label = '', rest = ''] = /^(\p{L}[\p{L}\d -]{0,30}): (\S+(?: \S+){2,})$/u.exec(words) ?? [];
  const isStated = rest.endsWith('.') || (label !== '' && label === label.toUpperCase());
  return isStated && !PROMPT.test(rest) && !MARKER.test(rest) && !/\be\.g\.|\.{3}/.test(rest);
}

function judgeInSentence(words: string, place: Surroundings): Judgement {
  if (isTag(place)) return undefined;
  if (place.opensValue && /^[A-Z][a-z]+ \d$/.test(words) && /^:? *(?:- )?\[/.test(place.after))
    return 'doubtful';
  if (namesSlot(words)) return 'sure';
  const isWords = PHRASE.test(words) && !/^\S+(?:, \S+)+$/.test(words);
  if (/^\p{Ll}/u.test(words) && (isWords || SOUNDS_LIKE_SLOT.test(words))) return 'doubtful';
  const isInHeading = /^#+ /.test(place.before);
  const isNeeded =
    isInHeading ||
    AWAITS_NOUN.test(place.before) ||
    OPENS_GAP.test(place.before) ||
    /^['’]s\b/.test(place.after);
  // A number makes it a citation: [RFC 2119].
  return isNeeded && ((isWords && !/\d/.test(words)) || isPlainWord(words)) ? 'doubtful' : undefined;
}

/** In running text, <name> and {name} stand for whatever a user will type. Variables have no spaces. */
function judgeVariable(match: string, words: string): Judgement {
  if (!match.startsWith('{') || !namesSlot(words)) return undefined;
  if (/\be\.g\./.test(words)) return 'sure';
  return match.startsWith('{{') || PHRASE.test(words) ? 'doubtful' : undefined;
}

function judgeWholeValue(match: string, words: string): Judgement {
  // After a label, one word in braces is more often a format string than a gap.
  if (/^\{\w+\}$/.test(match)) return namesSlot(words) ? 'doubtful' : undefined;
  if (namesSlot(words) || words.endsWith('?') || match.startsWith('{{')) return 'sure';
  // Any other single word in angle brackets is taken for a tag.
  if (/^<\S+>$/.test(match)) return undefined;
  if (CHOICE.test(words) && /^\p{L}/u.test(words)) {
    const isSeveral = words.split(/[/|]/).length > 2;
    if (/\p{Ll}/u.test(words)) return isSeveral && !/\.\w/.test(words) ? 'sure' : 'doubtful';
    return isSeveral ? 'doubtful' : undefined;
  }
  return PHRASE.test(words) || SOUNDS_LIKE_SLOT.test(words) || isPlainWord(words) ? 'doubtful' : undefined;
}

/** One ordinary word: not an abbreviation such as `PhD`, and not a remark such as `beta`. */
function isPlainWord(words: string): boolean {
  return /^\p{L}\p{Ll}{2,}(?:-\p{Ll}+)*$/u.test(words) && !REMARK.test(words);
}

/** An index, route, link, wiki link, escape, HTML tag or address, or two brackets that do not belong together. */
function isMarkup(match: string, words: string, { before, after, isWholeValue }: Surroundings): boolean {
  if (/[\w\]/\\[$=§]$/.test(before) || /^(?:[([\]/]|[.-][\w[])/.test(after) || /\n[ \t]*\n/.test(match))
    return true;
  return (
    !match.startsWith('[') &&
    ((match.startsWith('<') && HTML_TAGS.has(words) && !(isWholeValue && /:\s*$/.test(before))) ||
      /[=@]|^\/|\/$|:\/\/|^\w+ ?[:,]/.test(words))
  );
}

/** A footnote, alert, citation, array, number, identifier or class of characters. */
function isData(words: string): boolean {
  return (
    /^(?:a-[fz]|0-9)+[^a-z]*$/i.test(words) ||
    /^[,^!@"'{*]|^#(?!#)|^\P{L}*$|§\w|^[a-z]+(?:_[a-z]+)+$|\bet al\b|, \d{4}$/u.test(words)
  );
}

/** A bracket that opens its line and is followed by a sentence of its own, as in "[Risk] Caches go stale". */
function isTag({ opensValue, after }: Surroundings): boolean {
  return opensValue && /^\s*(?:→|->|[:–—-]\s+(?![\s[])|(?!SHALL|MUST)\p{Lu}|§)/u.test(after);
}

/** A match of STOCK_PHRASE. */
export function judgePhrase({ groups = {}, 0: phrase }: RegExpExecArray, place: Surroundings): Judgement {
  const { before, after } = place;
  const isLinkText = /^[^[]*\][([]/.test(after);
  if (place.isQuoted || place.isNamed || place.isInCode || isLinkText) return undefined;
  // Alone in its line, a row of underscores is a horizontal line.
  if (groups.blank) return /\p{L}/u.test(before) ? 'sure' : undefined;
  // A heading may name a list of things to do.
  if (groups.note && /^#+ $/.test(before) && after.trim() === '') return undefined;
  // These may be the true value of a status.
  if (/^(?:wip|work in|under con|not yet de)/i.test(phrase))
    return place.isWholeValue ? 'doubtful' : undefined;
  // In "shows TBD for an unknown date" and "a bare TBD", the word may be what the sentence is about.
  if (/^tbd$/i.test(phrase) && /\b(?:an?|bare|shows?|displays?) $/i.test(before)) return 'doubtful';
  if (place.isWholeValue || groups.anywhere) return 'sure';
  if (groups.clause) return judgeClause(phrase, place);
  const isNote =
    groups.note &&
    phrase === phrase.toUpperCase() &&
    /^\s*(?::|\(\w+\)|[-–—]\s|(?:add|write|fill|finish|describe|define|decide|check|confirm|update)\b)/.test(
      after,
    );
  return (isNote || groups.order) && opensClause(place) ? 'sure' : undefined;
}

function opensClause({ opensValue, before }: Surroundings): boolean {
  return opensValue || /[.,(–—-]$/.test(before.trimEnd());
}

/** "To be filled" is template text on its own, and ordinary in "allow the form to be filled". */
function judgeClause(phrase: string, place: Surroundings): Judgement {
  const { before, after, opensValue } = place;
  if (!/^\s*(?:$|[.,;)|(–—-]|later|soon)/.test(after)) {
    const isDeferred =
      opensValue && phrase.startsWith('To') && /^ (?:by|after|once|when|during|with|from|in)\b/.test(after);
    return isDeferred ? 'sure' : undefined;
  }
  if (opensClause(place) || /\b(?:still|yet|details) $/i.test(before)) return 'sure';
  return /\b(?:is|are) $/.test(before) ? 'doubtful' : undefined;
}
