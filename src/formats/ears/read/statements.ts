import { clip, collapseSpace } from '../../../core/words.ts';
import { isEnglish } from '../../../english/language.ts';
import { type Fault, kiroFaults, strictFaults } from '../rules/diagnosis.ts';
import { shapeOf } from '../rules/patterns.ts';
import type { EarsCriterion } from './criteria.ts';
import { isContinuation } from './keywords.ts';
import type { EarsRequirement } from './requirements.ts';
import { readSentence, type Sentence } from './sentence.ts';

/** A criterion that demands something, with what is wrong with it. */
export interface Statement {
  requirement: EarsRequirement;
  criterion: EarsCriterion;
  sentence: Sentence;
  faults: Fault[];
}

const LONGEST_FIX = 2000;

export function statementsOf(requirements: readonly EarsRequirement[], isStrict: boolean): Statement[] {
  // The keywords stay English in any language, and one sentence is often too short to tell.
  const sample = requirements.flatMap(({ criteria }) => criteria.map(({ text }) => text)).slice(0, 20);
  const isInEnglish = isStrict || isEnglish(sample.join(' ').replace(/\b[A-Z]+\b/g, ''));
  return requirements.flatMap((requirement) =>
    requirement.criteria
      .filter((criterion) => !criterion.isInert)
      .map((criterion) => {
        const sentence = readSentence(criterion.text);
        const faults = isStrict ? strictFaults(sentence) : kiroFaults(sentence, criterion, isInEnglish);
        return { requirement, criterion, sentence, faults };
      }),
  );
}

export function mostHaveShall(statements: readonly Statement[]): boolean {
  const counted = statements.filter(({ criterion }) => !criterion.isLeadIn);
  return counted.filter(({ sentence }) => sentence.modal?.word === 'shall').length * 2 > counted.length;
}

/** The criterion with every fault mended, or the shape to follow where only its author can mend it. */
export function rewritten({ criterion, sentence, faults }: Statement): string {
  if (faults.some((fault) => fault.rewrites.length === 0)) return withGaps(criterion, sentence);
  const rewrites = faults
    .flatMap((fault) => fault.rewrites)
    .sort((a, b) => b.start - a.start || b.end - a.end);
  const text = rewrites.reduce(
    (whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end),
    criterion.text,
  );
  return clip(collapseSpace(text), LONGEST_FIX);
}

/** The pattern to follow, with the author's own words in the gaps that they belong to. */
function withGaps({ text, isLeadIn }: EarsCriterion, sentence: Sentence): string {
  const { stated, opening, then, article, isArticleSure, modal } = sentence;
  const own = (start: number, end?: number): string =>
    clip(collapseSpace(text.slice(start, end).replaceAll('**', '')), LONGEST_FIX).replace(/^[,.:]$/, '');
  const mainClause = then ?? (isArticleSure ? article : undefined);
  const isFragment = !opening && isContinuation(stated);
  const condition = opening && (mainClause || isLeadIn) ? own(opening.end, mainClause?.start) : '';
  const negation = /(?:not|n['’]t)$/i.test(modal?.written ?? '') ? 'NOT ' : '';
  const unplaced =
    modal || isLeadIn ? '' : own(then?.end ?? mainClause?.start ?? (opening ? text.length : 0));
  const response = modal && (opening || isFragment) ? negation + own(modal.end) : '';
  return shapeOf(isFragment ? 'when' : opening?.word).replace(/<(\w+)>/g, (gap, name) => {
    if (name === 'system') return (article && modal && isArticleSure && own(article.end, modal.start)) || gap;
    if (name !== 'response') return condition || gap;
    return response || (unplaced ? `<response: ${unplaced}>` : gap);
  });
}
