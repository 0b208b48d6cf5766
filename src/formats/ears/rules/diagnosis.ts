import type { Problem, Rewrite } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { isEnglish } from '../../../english/language.ts';
import type { EarsCriterion } from '../read/criteria.ts';
import { hasShall, isContinuation, isUpperCase, isWeakModal, type Keyword } from '../read/keywords.ts';
import type { Sentence } from '../read/sentence.ts';
import { matchesPattern, shapeOf } from './patterns.ts';
import { canMarkClause, canReplaceModal, subjectOf } from './safety.ts';

/** One thing wrong with a criterion. Offsets count from the criterion's start. */
export interface Fault extends Pick<Problem, 'message' | 'certainty' | 'isMinor'> {
  kind: 'modal' | 'keyword-case' | 'missing-then' | 'pattern';
  at?: Pick<Keyword, 'start' | 'end'>;
  rewrites: Rewrite[];
}

type Weight = Pick<Fault, 'certainty' | 'isMinor'>;

const NOT_CHECKED: Weight = { certainty: 'not-checked' };
const WARNING: Weight = { certainty: 'doubtful' };
const NOTE: Weight = { ...WARNING, isMinor: true };
const OTHER_LETTER = /(?![a-z])\p{L}/iu;

export function strictFaults(sentence: Sentence): Fault[] {
  if (matchesPattern(sentence.stated)) return strayModal(sentence);
  const faults = [
    modalFault(sentence, 'SHALL'),
    caseFault(sentence),
    thenFault(sentence),
    shapeFault(sentence),
  ];
  const found = faults.filter((fault) => fault !== undefined);
  const message = `Found a criterion that matches no EARS pattern; expected ${shapeOf(sentence.opening?.word)}, with a space on each side of a keyword.`;
  return found.length > 0 ? found : [{ kind: 'pattern', message, rewrites: [] }];
}

export function kiroFaults(sentence: Sentence, criterion: EarsCriterion, isInEnglish: boolean): Fault[] {
  const { stated, opening, modal } = sentence;
  if (criterion.isLeadIn || (criterion.isGherkin && !modal)) return [];

  const isShouted = /\b(?:WHEN|WHILE|WHERE|IF|THEN?|AND|FOR)\b/.test(stated);
  const isAllowed = modal?.word === 'may' || /\bMAY\b/.test(stated);
  const wrongModal = isAllowed ? undefined : modalFault(sentence, isShouted ? 'SHALL' : 'shall');
  // Another language has its own word for SHALL.
  const isForeign = !modal && (!isInEnglish || !isEnglish(stated) || OTHER_LETTER.test(stated));
  return [
    wrongModal && { ...wrongModal, ...(isForeign ? NOT_CHECKED : weightOfModal(sentence, criterion)) },
    ...strayModal(sentence).map((fault) => ({ ...fault, ...NOTE })),
    opening?.written === 'IF' ? thenFault(sentence) : undefined,
    criterion.details.length === 0 && isEnglish(stated) && !OTHER_LETTER.test(stated)
      ? responseFault(sentence)
      : undefined,
  ].filter((fault) => fault !== undefined);
}

/** Only an EARS sentence with another modal, or none, in the place of SHALL is surely broken. */
function weightOfModal({ stated, opening, modal }: Sentence, criterion: EarsCriterion): Weight {
  const isShouted = opening !== undefined && isUpperCase(opening);
  // "THEN I see" and "Then I should see" are Gherkin's voice, and a stray quote mark can hide a SHALL.
  const isOtherVoice =
    criterion.isGherkin || /\bthen,? +(?:I|we)\b/i.test(stated) || hasShall(criterion.text);
  if (modal && modal.word !== 'will') {
    // SHOULD and MUST in capitals are RFC 2119's words, and chosen.
    if (isOtherVoice || isUpperCase(modal)) return NOTE;
    return opening ? {} : WARNING;
  }
  // Plain prose among the criteria is most often a note, with its own use for "will".
  const hasCondition = opening !== undefined && opening.word !== 'the';
  if (!isShouted && !hasCondition && !isContinuation(stated)) return NOT_CHECKED;
  if (!isShouted || !hasCondition || isOtherVoice) return NOTE;
  // THE in capitals names the system that acts. Without it, "THEN the user can …" may demand nothing.
  return modal || /\bTHE\b/.test(stated) ? {} : WARNING;
}

function replace({ start, end }: Keyword, text: string, safe: boolean): Rewrite {
  return { start, end, text, safe };
}

function asShall(modal: Keyword, shall: string, safe: boolean): Rewrite {
  const not = shall === 'SHALL' ? ' NOT' : ' not';
  const gap = /\s+/.exec(modal.written)?.[0] ?? ' ';
  return replace(modal, /(?:not|n['’]t)$/i.test(modal.written) ? shall + not.replace(' ', gap) : shall, safe);
}

function modalFault(sentence: Sentence, shall: string): Fault | undefined {
  const { modal } = sentence;
  if (modal?.word === 'shall') return undefined;
  if (!modal) {
    const message = 'Found no SHALL; expected the criterion to say what the system SHALL do.';
    return { kind: 'modal', message, rewrites: [] };
  }
  // Making a permission an obligation is the author's decision.
  const rewrite = asShall(modal, shall, canReplaceModal(sentence));
  return {
    kind: 'modal',
    at: modal,
    message: `Found ${quote(modal.written)} where EARS needs SHALL.`,
    rewrites: [rewrite],
  };
}

/** "SHALL stop and should beep", or "should stop and SHALL beep". */
function strayModal({ stated, keywords, modal, article, then }: Sentence): Fault[] {
  if (modal?.word !== 'shall') return [];
  const clause = (then ?? article)?.start ?? 0;
  const isJoined = ({ start }: Keyword): boolean =>
    /\b(?:and|but)\s+$/i.test(stated.slice(Math.max(0, start - 20), start));
  const stray = keywords.find((keyword) =>
    keyword.start < modal.start
      ? isWeakModal(keyword) && keyword.start > clause && isJoined(modal)
      : keyword.word === 'should' && isJoined(keyword),
  );
  if (!stray) return [];
  const message = `Found ${quote(stray.written)} beside SHALL; expected SHALL for each thing that is demanded.`;
  const rewrites = [asShall(stray, isUpperCase(modal) ? 'SHALL' : 'shall', false)];
  return [{ kind: 'modal', at: stray, message, rewrites, certainty: 'doubtful' }];
}

function caseFault(sentence: Sentence): Fault | undefined {
  const { stated, opening, then, article, modal } = sentence;
  const shall = modal?.word === 'shall' ? modal : undefined;
  const wrong = [...new Set([opening, opening && then, opening && article, shall])].filter(
    (keyword): keyword is Keyword => keyword !== undefined && !isUpperCase(keyword),
  );
  if (wrong.length === 0) return undefined;
  // Capitals do not help a sentence that its author has to write anew.
  const canPass = shall !== undefined || canReplaceModal(sentence);
  const rewrites = wrong.map((keyword) => {
    const isGuess = (keyword === article || keyword === then) && !canMarkClause(sentence);
    // In "the system administrator", the word does not name the system.
    const isSystem = keyword === article && subjectOf(sentence) === 'system';
    const system = isSystem ? /^(\s+)system\b/.exec(stated.slice(keyword.end)) : null;
    const rewrite = replace(keyword, keyword.written.toUpperCase(), canPass && !isGuess);
    const isPlainGap = system && system[1]?.length === 1;
    return isPlainGap
      ? { ...rewrite, end: keyword.end + system[0].length, text: `THE${system[1]}System` }
      : rewrite;
  });
  const list = (words: string[]): string => words.map(quote).join(', ');
  const written = wrong.map((keyword) => keyword.written);
  const message = `Found ${list(written)} where EARS needs upper case: ${written.join(', ').toUpperCase()}.`;
  return { kind: 'keyword-case', at: wrong[0], message: message.replace(/\s+/g, ' '), rewrites };
}

function thenFault(sentence: Sentence): Fault | undefined {
  const { stated, opening, then, article, modal } = sentence;
  if (opening?.word !== 'if' || then || !modal) return undefined;
  const message = 'Found IF without THEN; expected IF <condition> THEN THE <system> SHALL <response>.';
  const hasOtherThen = /\bthen\b/i.test(stated.slice(0, modal.start));
  const safe = canMarkClause(sentence) && !hasOtherThen;
  const rewrites = article ? [{ start: article.start, end: article.start, text: 'THEN ', safe }] : [];
  return { kind: 'missing-then', at: article ?? opening, message, rewrites };
}

function shapeFault(sentence: Sentence): Fault | undefined {
  const { stated, opening, article, then, modal } = sentence;
  if (!opening) return modal && openingFault(sentence);
  if (!modal) return undefined;
  const fault = (found: string, at: Fault['at'], rewrites: Rewrite[] = []): Fault => ({
    kind: 'pattern',
    at,
    message: `Found ${found}; expected ${shapeOf(opening.word)}.`,
    rewrites,
  });
  if (!article) {
    const subject = then && /^([\s,]*)((?:it|an?)\s)?/i.exec(stated.slice(then.end, modal.start));
    const start = (then?.end ?? 0) + (subject?.[1]?.length ?? 0);
    const text = /^it/i.test(subject?.[2] ?? '') || start === modal.start ? 'THE System ' : 'THE ';
    const rewrites = subject ? [{ start, end: start + (subject[2]?.length ?? 0), text, safe: false }] : [];
    return fault('no THE in front of the system that acts', modal, rewrites);
  }
  if (stated.slice(article.end, modal.start).trim() === '') return fault('no system after THE', article);
  const condition = article === opening ? 'none' : stated.slice(opening.end, (then ?? article).start);
  if (!/[^\s,]/.test(condition)) return fault(`nothing after ${opening.word.toUpperCase()}`, opening);
  return responseFault(sentence);
}

function openingFault({ stated, modal, keywords }: Sentence): Fault {
  const { 0: word = '', index: start = 0 } = /\S+/.exec(stated) ?? {};
  const at = { start, end: start + word.length };
  if (isContinuation(stated)) {
    const message =
      'Found a clause that carries on the item before it; expected a whole criterion in each item.';
    return { kind: 'pattern', at, message, rewrites: [] };
  }
  const isBareSubject = /^(?!(?:it|an?|all|each|every|any|no|for)\b)[\w-]+(?:\s+[\w-]+){0,2}$/i.test(
    stated.slice(start, modal?.start).trim(),
  );
  // A title or tag in front of a whole criterion.
  const opening = keywords.find((keyword) => /^(?:WHEN|WHILE|WHERE|IF|THE|The)$/.test(keyword.written));
  const isPrefixed =
    opening &&
    opening.start < (modal?.start ?? 0) &&
    /[^\w,]$/.test(stated.slice(0, opening.start).trimEnd());
  const rewrites = [
    ...(isPrefixed ? [{ start: 0, end: opening.start, text: '', safe: false }] : []),
    ...(/^given$/i.test(word) ? [{ ...at, text: 'WHILE', safe: false }] : []),
    ...(/^(?:after|once|whenever|upon)$/i.test(word) ? [{ ...at, text: 'WHEN', safe: false }] : []),
    ...(isBareSubject ? [{ start, end: start, text: 'THE ', safe: false }] : []),
  ];
  const message = 'Found another opening where EARS needs WHEN, WHILE, WHERE, IF or THE.';
  return { kind: 'pattern', at, message, rewrites: rewrites.slice(0, 1) };
}

function responseFault({ stated, modal }: Sentence): Fault | undefined {
  if (!modal || /[^\s.:]/.test(stated.slice(modal.end))) return undefined;
  const message = 'Found no response after the modal; expected what the system does, in the same sentence.';
  return { kind: 'pattern', at: modal, message, rewrites: [] };
}
